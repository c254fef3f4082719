//! The legal moves of a turn, as sets of positions.

use std::hint::select_unpredictable;

use super::spells::Spell;
use crate::battle::{Aim, Move, Positions, Seat, Slot, Table, Zone};
use crate::catalog::{Catalog, MagicAction, TargetSide};
use crate::rng::Rng;

/// 2^16 over each number of defenders, rounded up. Multiplying is quicker than dividing, and exact for so few.
const RECIPROCALS: [usize; 8] = [0, 65_536, 32_768, 21_846, 16_384, 13_108, 10_923, 9_363];

pub struct Choices<'a> {
    seat: Seat,
    summonable: Positions,
    attackers: Positions,
    defenders: Positions,
    /// Where magic can go now. With no active monster that is nowhere, as the player must summon.
    castable: Aim,
    hand: &'a [Spell],
}

impl<'a> Choices<'a> {
    #[inline(always)]
    pub fn new(table: &Table, seat: Seat, hand: &'a [Spell]) -> Choices<'a> {
        let (own, other) = (&table.lines[seat], &table.lines[seat.other()]);
        let guards = other.guards & other.active;
        let castable = Aim { allies: own.active | Positions::only(Aim::NOWHERE), foes: other.active };
        Choices {
            seat,
            summonable: own.living.without(own.active),
            attackers: own.active.without(own.stunned),
            defenders: select_unpredictable(guards.is_empty(), other.active, guards),
            castable: select_unpredictable(own.active.is_empty(), Aim::default(), castable),
            hand,
        }
    }

    #[inline(always)]
    fn targets(&self, spell: Spell) -> Positions {
        spell.aim.allies & self.castable.allies | spell.aim.foes & self.castable.foes
    }

    #[inline(always)]
    fn cast(&self, spell: Spell, place: usize) -> Move {
        let side = select_unpredictable(spell.aim.foes.is_empty(), self.seat, self.seat.other());
        Move::Cast(spell.slot, (place != Aim::NOWHERE).then_some(Slot::new(side, place)))
    }

    #[inline(always)]
    fn attack(&self, from: usize, to: usize) -> Move {
        Move::Attack(Slot::new(self.seat, from), Slot::new(self.seat.other(), to))
    }

    #[inline(always)]
    pub fn list(&self, moves: &mut Vec<Move>) {
        let before = moves.len();
        for place in self.summonable.places() {
            moves.push(Move::Summon(Slot::new(self.seat, place)));
        }
        for from in self.attackers.places() {
            for to in self.defenders.places() {
                moves.push(self.attack(from, to));
            }
        }
        for &spell in self.hand {
            for place in self.targets(spell).places() {
                moves.push(self.cast(spell, place));
            }
        }
        if moves.len() == before {
            moves.push(Move::Pass);
        }
    }

    /// One of the moves that `list` gives, found by counting.
    #[inline(always)]
    pub fn pick(&self, rng: &mut Rng) -> Move {
        let (summons, attacks) = (self.summonable.len(), self.attackers.len() * self.defenders.len());
        let casts: usize = self.hand.iter().map(|&spell| self.targets(spell).len()).sum();
        let mut rank = rng.below(attacks + summons + casts);
        if rank < attacks {
            let from = (rank * RECIPROCALS[self.defenders.len() % RECIPROCALS.len()]) >> 16;
            let to = rank - from * self.defenders.len();
            return self.attack(self.attackers.nth_member(from), self.defenders.nth_member(to));
        }
        rank -= attacks;
        if rank < summons {
            return Move::Summon(Slot::new(self.seat, self.summonable.nth_member(rank)));
        }
        rank -= summons;
        for &spell in self.hand {
            let targets = self.targets(spell);
            if rank < targets.len() {
                return self.cast(spell, targets.nth_member(rank));
            }
            rank -= targets.len();
        }
        Move::Pass
    }
}

/// Why a move is not legal. `own_zone` is that of its card, if the card is the mover's; an opponent's
/// card must not be told apart by where it is.
pub fn objection(
    table: &Table,
    catalog: &Catalog,
    seat: Seat,
    tried: Move,
    own_zone: Option<Zone>,
    is_at_hand: bool,
) -> String {
    let Some(card) = tried.card() else { return "a player may only pass with no other legal move".to_owned() };
    let not_active = |slot: Slot| match table[slot].zone {
        _ if table.is_spell(slot) => Some(format!("{slot} is a magic card, not a monster")),
        Zone::Dead => Some(format!("{slot} is dead")),
        Zone::Reserve => Some(format!("{slot} is in reserve, not on the field")),
        _ => None,
    };
    let line = &table.lines[seat];
    match tried {
        Move::Play(_) => "`play` is a move of clash mode; in field you `summon`, `attack` or `cast`".to_owned(),
        _ if own_zone.is_none() => format!("{card} is {}'s card, and it is {seat}'s move", seat.other()),
        Move::Summon(_) => not_active(card).unwrap_or_else(|| format!("{card} is already on the field")),
        _ if line.active.is_empty() => format!("{seat} has no monster on the field, and must summon one"),
        Move::Attack(_, target) => not_active(card).or_else(|| not_active(target)).unwrap_or_else(|| match () {
            () if target.origin() == seat => format!("{target} is {seat}'s own monster"),
            () if line.stunned.contains(card.place()) => format!("{card} is stunned"),
            () => format!("{} has a guard on the field, which must be attacked first", seat.other()),
        }),
        _ => match catalog.cards[table[card].card()].action {
            _ if own_zone == Some(Zone::Used) => format!("{card} is used up"),
            Some(MagicAction::Field { target, position, .. }) if is_at_hand => {
                let side = if target == TargetSide::Ally { seat } else { seat.other() };
                match (tried.target(), position) {
                    _ if target == TargetSide::None => format!("{card} takes no target"),
                    (None, _) => format!("{card} needs a target: one of {side}'s monsters on the field"),
                    (Some(at), Some(position)) if at != Slot::new(side, usize::from(position) - 1) => {
                        format!("{card} can only be cast on {side}{position}")
                    }
                    (Some(at), _) => not_active(at)
                        .filter(|_| at.origin() == side)
                        .unwrap_or_else(|| format!("{card} must be cast on one of {side}'s monsters")),
                }
            }
            Some(_) => format!("{card} is not in {seat}'s hand"),
            None => format!("{card} is a monster, not a magic card"),
        },
    }
}
