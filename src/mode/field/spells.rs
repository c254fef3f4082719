//! One player's unused magic cards.

use crate::battle::{Aim, Slot, Zone};
use crate::catalog::limits;
use crate::rng::Rng;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(4))]
pub struct Spell {
    pub slot: Slot,
    pub aim: Aim,
}

/// The hand comes first. The rest is in no order that matters: a card is chosen when it is drawn.
#[derive(Clone)]
pub struct Spells {
    cards: [Spell; limits::DECK_CARDS],
    count: usize,
    hand_size: usize,
}

impl Default for Spells {
    fn default() -> Spells {
        Spells { cards: [Spell::default(); limits::DECK_CARDS], count: 0, hand_size: 0 }
    }
}

impl Spells {
    #[inline]
    pub fn clear(&mut self, hand_size: usize) {
        (self.count, self.hand_size) = (0, hand_size);
    }

    #[inline]
    pub fn push(&mut self, slot: Slot, aim: Aim) {
        self.cards[self.count] = Spell { slot, aim };
        self.count += 1;
    }

    #[inline]
    pub fn hand(&self) -> &[Spell] {
        &self.cards[..self.count.min(self.hand_size)]
    }

    #[inline]
    pub fn draw_hand(&mut self, rng: &mut Rng) {
        if self.count > self.hand_size {
            for place in 0..self.hand_size {
                self.cards.swap(place, place + rng.below(self.count - place));
            }
        }
    }

    /// Uses up a card of the hand, and returns the one drawn in its place, if any was left.
    #[inline(always)]
    pub fn spend(&mut self, slot: Slot, rng: &mut Rng) -> Option<Slot> {
        let places = self.hand().iter().enumerate();
        let place =
            places.fold(0, |found, (place, spell)| std::hint::select_unpredictable(spell.slot == slot, place, found));
        let undrawn = self.count.saturating_sub(self.hand_size);
        self.count -= 1;
        // With nothing to draw this is the hand's last card, which closes the gap.
        let next = self.count - rng.below(undrawn);
        self.cards[place] = self.cards[next];
        self.cards[next] = self.cards[self.count];
        (undrawn > 0).then_some(self.cards[place].slot)
    }

    #[inline]
    pub fn forget_order(&mut self) {
        self.cards[..self.count].sort_unstable_by_key(|spell| spell.slot.index());
    }

    #[inline]
    pub fn forget_order_behind_hand(&mut self) {
        let hand = self.hand().len();
        self.cards[hand..self.count].sort_unstable_by_key(|spell| spell.slot.index());
    }

    pub fn zone(&self, slot: Slot) -> Zone {
        match self.cards[..self.count].iter().position(|spell| spell.slot == slot) {
            Some(place) if place < self.hand_size => Zone::Hand,
            Some(_) => Zone::Deck,
            None => Zone::Used,
        }
    }

    /// Drops the used cards and puts the hand first.
    pub fn arrange(&mut self, zone_of: &dyn Fn(Slot) -> Zone) {
        let cards = &mut self.cards[..self.count];
        cards.sort_by_key(|spell| (zone_of(spell.slot) == Zone::Used, zone_of(spell.slot) != Zone::Hand, spell.slot));
        self.count = cards.iter().filter(|spell| zone_of(spell.slot) != Zone::Used).count();
    }
}
