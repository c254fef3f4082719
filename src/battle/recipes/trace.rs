//! A log of half a round that keeps what a recipe is made from.

use super::Half;
use super::index::{ATTACK, EXCESS, EXTRA, Question, ROUND, SECOND_SIDE_SHIFT};
use crate::battle::table::Spent;
use crate::battle::{BySeat, Happening, Log, Peeks, Piece, Slot, Table};
use crate::catalog::{Change, Factor, Step, Verb};
use crate::rng::Rng;

pub struct Applied {
    pub step: Step,
    pub side: usize,
    pub change: Change,
    pub per_excess: i8,
}

pub struct Trace {
    pub(super) question: Question,
    pub(super) dice: [Rng; 2],
    pub(super) spent: Spent,
    /// By side, with their signatures at the start.
    cards: [(Slot, u64); 2],

    /// Which of the inputs the outcome depends on, other than through a recipe's own sums.
    pub(super) used_inputs: u8,
    /// The side and the die's sides, in order.
    pub(super) rolls: Vec<(usize, u32)>,
    pub(super) factors: [Factor; 2],
    changes: Vec<Applied>,
    pub(super) reaches_elsewhere: bool,
}

impl Trace {
    pub(super) fn begin(table: &Table, cards: BySeat<Slot>, question: Question) -> Trace {
        Trace {
            question,
            dice: table.peek_dice().0.clone(),
            spent: table.spent,
            cards: [0, 1]
                .map(|side| cards.0[side ^ usize::from(question.is_swapped())])
                .map(|card| (card, table[card].signature)),
            used_inputs: 0,
            rolls: Vec::new(),
            factors: [Factor::ONE; 2],
            changes: Vec::new(),
            reaches_elsewhere: false,
        }
    }

    pub(super) fn reshaped<'a>(&self, side: usize, table: &'a Table) -> Option<&'a Piece> {
        let (card, signature) = self.cards[side];
        Some(&table[card]).filter(|piece| piece.signature != signature)
    }

    pub(super) fn changes_to(&self, side: usize) -> impl Iterator<Item = &Applied> {
        self.changes.iter().filter(move |applied| applied.side == side)
    }

    pub(super) fn depends_on_excess(&self) -> bool {
        self.used_inputs & EXCESS != 0
    }

    fn side(&self, card: Slot) -> usize {
        usize::from(card != self.cards[0].0)
    }
}

impl Log for Trace {
    const IS_KEPT: bool = false;

    fn note(&mut self, _: impl FnOnce() -> Happening) {}

    fn struck(&mut self, card: Slot, factor: Factor) {
        self.factors[self.side(card)] = factor;
    }

    fn applied(&mut self, step: Option<Step>, target: Slot, change: Change, per_excess: i8) {
        let side = self.side(target);
        // A recipe can only add the excess to a carry, and only last.
        let follows_excess = || self.changes_to(side).any(|earlier| earlier.per_excess != 0);
        let needs_excess = if change.verb == Verb::Carry { follows_excess() } else { per_excess != 0 };
        if needs_excess {
            self.used_inputs |= EXCESS;
        }
        self.changes.extend(step.map(|step| Applied { step, side, change, per_excess }));
    }

    fn ran_script(&mut self, me: Slot, peeks: Peeks) {
        let own = self.side(me);
        for (peeked, side) in [own, own ^ 1].into_iter().enumerate() {
            // In the contest a damage is worked out from the attack, and from the carry in its place.
            let is_from_attack = peeks.damage[peeked] && matches!(self.question.half, Half::Contest);
            let used =
                (ATTACK * u8::from(peeks.attack[peeked] || is_from_attack)) | (EXTRA * u8::from(peeks.damage[peeked]));
            self.used_inputs |= used << (side * SECOND_SIDE_SHIFT);
        }
        self.used_inputs |= (ROUND * u8::from(peeks.round)) | (EXCESS * u8::from(peeks.excess));
        self.rolls.extend((0..peeks.rolls).map(|_| (own, peeks.sides)));
        self.reaches_elsewhere |= peeks.elsewhere;
    }
}
