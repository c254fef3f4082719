//! The legal moves of a turn. Most are sets of positions, from which one can be picked without listing them all.

use std::hint::select_unpredictable;

use crate::battle::{Aim, Battle, Cards, Line, Move, MoveKind, Positions, Seat, Slot};
use crate::mode::turns;
use crate::rng::Rng;

/// No field line is longer. Where the compiler knows that, counting is one look into a table.
const LINE: Positions = Positions(u8::MAX as u32);

/// The casts of a hand's first cards, as one word: how many cards a hand has is hard to predict, so no loop goes over them.
#[derive(Clone, Copy)]
struct Casts {
    /// Two bytes for each card: the positions of the allies and of the foes that it can be cast at.
    targets: u64,
    /// In each byte, how many there are up to its end.
    totals: u64,
}

impl Casts {
    const CARDS: usize = 4;
    const ONES: u64 = u64::MAX / 0xFF;

    #[inline(always)]
    fn new(targets: u64) -> Casts {
        let by_pair = targets - (targets >> 1 & (0x55 * Casts::ONES));
        let by_nibble = (by_pair & (0x33 * Casts::ONES)) + (by_pair >> 2 & (0x33 * Casts::ONES));
        let by_byte = (by_nibble + (by_nibble >> 4)) & (0x0F * Casts::ONES);
        Casts { targets, totals: by_byte.wrapping_mul(Casts::ONES) }
    }

    #[inline(always)]
    fn len(self) -> usize {
        (self.totals >> 56) as usize
    }

    /// The card's place in the hand, whether it is cast at a foe, and the target's position.
    #[inline(always)]
    fn nth(self, rank: usize) -> (usize, bool, usize) {
        // A byte's top bit is set if its total is above the rank.
        let are_above = (self.totals + (0x7F - rank as u64) * Casts::ONES) & (0x80 * Casts::ONES);
        let byte = are_above.trailing_zeros() as usize / 8 % 8;
        let [targets, before] = [self.targets, self.totals << 8].map(|word| (word >> (8 * byte)) as u8);
        (byte / 2, byte % 2 == 1, Positions(targets.into()).nth_member(rank - usize::from(before)))
    }
}

#[derive(Clone, Copy)]
pub struct Choices<'a> {
    battle: &'a Battle,
    own: &'a Line,
    other: &'a Line,
    summonable: Positions,
    attackers: Positions,
    defenders: Positions,
    hand: &'a Cards,
    /// Where magic may be cast: nowhere with no active monster, since the player must then summon.
    allies: Positions,
    foes: Positions,
}

impl<'a> Choices<'a> {
    #[inline(always)]
    pub fn new(battle: &'a Battle, seat: Seat) -> Choices<'a> {
        let (own, other) = (&battle.lines[seat], &battle.lines[seat.other()]);
        let if_casting = |positions| select_unpredictable(own.active.is_empty(), Positions::NONE, positions);
        Choices {
            battle,
            own,
            other,
            summonable: own.living.without(own.active) & LINE,
            attackers: own.active.without(own.stunned) & LINE,
            defenders: other.exposed() & LINE,
            hand: &battle.stocks[seat].hand,
            allies: if_casting(own.active | Positions::only(Aim::NOWHERE)),
            foes: if_casting(other.active),
        }
    }

    #[inline(always)]
    fn targets(&self, aim: Aim) -> Positions {
        let [allies, foes] = [aim.allies, aim.foes].map(|places| Positions(places.into()));
        allies & self.allies | foes & self.foes
    }

    #[inline(always)]
    fn first_casts(&self) -> Casts {
        let pair = |allies: u32, foes: u32| u64::from(allies as u8) | u64::from(foes as u8) << 8;
        let aims = self.hand.first_few::<{ Casts::CARDS }>().into_iter().rev().fold(0, |aims, card| {
            let Aim { allies, foes } = self.battle[card].aim;
            aims << 16 | pair(allies.into(), foes.into())
        });
        const HELD: [u64; Casts::CARDS + 1] = [0, 1, 0x1_0001, 0x1_0001_0001, 0x1_0001_0001_0001];
        Casts::new(aims & (pair(self.allies.0, self.foes.0) * HELD[self.hand.len().min(Casts::CARDS)]))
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
        for &card in self.hand.iter().filter(|_| !self.own.active.is_empty()) {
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
        let first_casts = self.first_casts();
        let mut casts = first_casts.len();
        if self.hand.len() > Casts::CARDS {
            std::hint::cold_path();
            casts += later_casts(self.battle).count();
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
        let (card, target) = if rank < first_casts.len() {
            let (place, is_at_foe, position) = first_casts.nth(rank);
            let line = select_unpredictable(is_at_foe, self.other, self.own);
            (self.hand.first_few::<{ Casts::CARDS }>()[place], line.at(position))
        } else {
            std::hint::cold_path();
            let Some(made) = later_casts(self.battle).nth(rank - first_casts.len()) else { return Move::PASS };
            (made.card, made.targets[0])
        };
        Move::new(MoveKind::Cast, card).at(target)
    }
}

/// Those of the mover's cards that [`Casts`] has no room for.
#[inline(never)]
fn later_casts(battle: &Battle) -> impl Iterator<Item = Move> {
    let choices = Choices::new(battle, battle.mover);
    choices.hand.iter().skip(Casts::CARDS).flat_map(move |&card| {
        let aim = battle[card].aim;
        choices.targets(aim).places().map(move |position| choices.cast(card, aim, position))
    })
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
