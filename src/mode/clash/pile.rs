//! A clash player's cards, hand and pick.

use std::hint::select_unpredictable;

use crate::battle::{Seat, Slot};
use crate::rng::{Rng, mix};

/// The cards that one player holds. Drawing never reorders them, so their order gives nothing away.
#[derive(Clone)]
pub struct Pile {
    pub cards: [Slot; Slot::CAPACITY],
    pub count: usize,
    /// The hand, as indices into `cards`.
    pub hand: [u8; Slot::CAPACITY],
    pub hand_count: usize,
    /// An index into `cards`.
    pub pick: Option<u8>,
}

impl Default for Pile {
    fn default() -> Pile {
        Pile {
            cards: [Slot::default(); Slot::CAPACITY],
            count: 0,
            hand: [0; Slot::CAPACITY],
            hand_count: 0,
            pick: None,
        }
    }
}

impl Pile {
    #[inline]
    pub fn card(&self, index: usize) -> Slot {
        self.cards[index % Slot::CAPACITY]
    }

    #[inline]
    pub fn hand(&self) -> impl Iterator<Item = Slot> {
        self.hand[..self.hand_count].iter().map(|&index| self.card(index.into()))
    }

    #[inline]
    pub fn push(&mut self, card: Slot) {
        self.cards[self.count % Slot::CAPACITY] = card;
        self.count += 1;
    }

    #[inline]
    pub fn take(&mut self, index: usize) -> Slot {
        let card = self.card(index);
        self.count -= 1;
        self.cards[index % Slot::CAPACITY] = self.card(self.count);
        card
    }

    /// Draws the cards with the highest lots. A card's lot owes nothing to the rest of the pile.
    #[inline]
    pub fn draw_by_lot(&mut self, size: usize, holder: Seat, lottery: u64) {
        const INDEX: u64 = Slot::CAPACITY as u64 - 1;
        let ticket = |card: Slot| (card.relative_to(holder).index() as u64).wrapping_mul(0xD1B5_4A32_D192_ED03);
        let lots =
            (0..).zip(&self.cards[..self.count]).map(|(index, &card)| mix(lottery, ticket(card)) & !INDEX | index);
        let mut last = u64::MAX;
        self.hand_count = size.min(self.count);
        for drawn in &mut self.hand[..self.hand_count] {
            last = lots.clone().map(|lot| select_unpredictable(lot < last, lot, 0)).fold(0, u64::max);
            *drawn = (last & INDEX) as u8;
        }
        self.pick = None;
    }

    /// Floyd's way to draw distinct indices: one roll for each, and no retries.
    #[inline]
    pub fn draw(&mut self, size: Option<usize>, rng: &mut Rng) {
        self.hand_count = size.map_or(self.count, |size| size.min(self.count));
        for drawn in 0..self.hand_count {
            let highest = self.count - self.hand_count + drawn;
            let index = rng.below(highest + 1) as u8;
            let is_taken = self.hand[..drawn].iter().fold(false, |is_taken, &earlier| is_taken | (earlier == index));
            self.hand[drawn] = select_unpredictable(is_taken, highest as u8, index);
        }
        self.pick = None;
    }
}
