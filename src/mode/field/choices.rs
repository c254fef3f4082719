//! The legal moves of a turn. Most are sets of positions, from which one can be picked without listing them all.

use std::hint::select_unpredictable;

use crate::battle::{Aim, Battle, Line, Move, MoveKind, Positions, Seat, Slot};
use crate::mode::turns;
use crate::rng::Rng;

/// No field line is longer. Where the compiler knows that, counting is one look into a table.
const LINE: Positions = Positions(u8::MAX as u32);

pub struct Choices<'a> {
    battle: &'a Battle,
    own: &'a Line,
    other: &'a Line,
    summonable: Positions,
    attackers: Positions,
    defenders: Positions,
    /// With no active monster the player must summon, and cannot cast.
    hand: &'a [Slot],
}

impl<'a> Choices<'a> {
    #[inline(always)]
    pub fn new(battle: &'a Battle, seat: Seat) -> Choices<'a> {
        let (own, other) = (&battle.lines[seat], &battle.lines[seat.other()]);
        Choices {
            battle,
            own,
            other,
            summonable: own.living.without(own.active) & LINE,
            attackers: own.active.without(own.stunned) & LINE,
            defenders: other.exposed() & LINE,
            hand: if own.active.is_empty() { &[] } else { &battle.stocks[seat].hand },
        }
    }

    #[inline(always)]
    fn targets(&self, aim: Aim) -> Positions {
        let [allies, foes] = [aim.allies, aim.foes].map(|places| Positions(places.into()));
        allies & (self.own.active | Positions::only(Aim::NOWHERE)) | foes & self.other.active
    }

    /// No monster is at [`Aim::NOWHERE`], so that gives no target.
    #[inline(always)]
    fn cast(&self, card: Slot, aim: Aim, position: usize) -> Move {
        Move::new(MoveKind::Cast, card).at(select_unpredictable(aim.foes == 0, self.own, self.other).at(position))
    }

    #[inline(always)]
    fn attack(&self, from: usize, to: usize) -> Move {
        Move::new(MoveKind::Attack, self.own.at(from)).at(self.other.at(to))
    }

    #[inline(always)]
    pub fn list(&self, moves: &mut Vec<Move>) {
        let (before, may_have_choices) = (moves.len(), self.battle.may_have_choices());
        if let Some(waiting) = self.battle.choosing {
            return turns::list_choices(self.battle, waiting, &mut |made| moves.push(made));
        }
        for monster in self.own.among(self.summonable) {
            if may_have_choices {
                self.list_ways(MoveKind::Summon, monster, moves);
            } else {
                moves.push(Move::new(MoveKind::Summon, monster));
            }
        }
        for from in self.attackers.places() {
            for to in self.defenders.places() {
                moves.push(self.attack(from, to));
            }
        }
        for &card in self.hand {
            let aim = self.battle[card].aim;
            if self.battle[card].has_choices() {
                self.list_ways(MoveKind::Cast, card, moves);
            } else {
                self.targets(aim).places().for_each(|position| moves.push(self.cast(card, aim, position)));
            }
        }
        if may_have_choices && !self.own.active.is_empty() {
            let users = self.own.among(self.own.active).chain([Slot::player(self.battle.mover)]);
            users.for_each(|user| self.list_ways(MoveKind::Use, user, moves));
        }
        if moves.len() == before {
            moves.push(Move::PASS);
        }
    }

    /// A move for each option or ability and each set of its targets.
    #[inline(never)]
    fn list_ways(&self, kind: MoveKind, card: Slot, moves: &mut Vec<Move>) {
        turns::list_ways(self.battle, Move::new(kind, card), 0, &mut |made| moves.push(made));
    }

    /// One of the moves that `list` gives, in a battle in which no card has choices.
    #[inline(always)]
    pub fn pick(&self, rng: &mut Rng) -> Move {
        let (summons, attacks) = (self.summonable.len(), self.attackers.len() * self.defenders.len());
        let spells = self.hand.iter().map(|&card| (card, self.battle[card].aim));
        let mut casts = 0;
        for (_, aim) in spells.clone() {
            casts += self.targets(aim).len();
        }
        let mut rank = rng.below(attacks + summons + casts);
        if rank < attacks {
            let (rank, defenders) = (rank as u8, self.defenders.len() as u8);
            return self.attack(
                self.attackers.nth_member((rank / defenders).into()),
                self.defenders.nth_member((rank % defenders).into()),
            );
        }
        rank -= attacks;
        if rank < summons {
            return Move::new(MoveKind::Summon, self.own.at(self.summonable.nth_member(rank)));
        }
        rank -= summons;
        for (card, aim) in spells {
            let targets = self.targets(aim);
            if rank < targets.len() {
                return self.cast(card, aim, targets.nth_member(rank));
            }
            rank -= targets.len();
        }
        Move::PASS
    }
}

#[inline(always)]
pub fn random_move(battle: &Battle, seat: Seat, rng: &mut Rng) -> Move {
    if battle.may_have_choices() { pick_from_list(battle, seat, rng) } else { Choices::new(battle, seat).pick(rng) }
}

#[inline(never)]
pub fn pick_from_list(battle: &Battle, seat: Seat, rng: &mut Rng) -> Move {
    let mut moves = Vec::with_capacity(32);
    Choices::new(battle, seat).list(&mut moves);
    moves[rng.below(moves.len())]
}
