//! The cards of one player whose whereabouts the other may not know.

use super::Slot;

/// A list of cards that never allocates.
#[derive(Clone)]
#[repr(C)]
pub struct Cards {
    /// No byte is out of range, so nothing is checked.
    count: u8,
    slots: [Slot; Slot::CAPACITY],
}

impl Default for Cards {
    fn default() -> Cards {
        Cards { count: 0, slots: [Slot::NONE; Slot::CAPACITY] }
    }
}

impl Cards {
    /// Most lists are short, and a copy of a fixed size needs no call.
    #[inline]
    fn copy(&mut self, other: &Cards) {
        const SHORT: usize = 16;
        self.count = other.count;
        if other.len() <= SHORT {
            self.slots[..SHORT].copy_from_slice(&other.slots[..SHORT]);
        } else {
            self.slots = other.slots;
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.count = 0;
    }

    #[inline]
    pub fn push(&mut self, card: Slot) {
        self.slots[usize::from(self.count)] = card;
        self.count += 1;
    }

    /// The last card takes its place.
    #[inline]
    pub fn take(&mut self, index: usize) -> Slot {
        let card = self.slots[index % Slot::CAPACITY];
        self.count -= 1;
        self.slots[index % Slot::CAPACITY] = self.slots[usize::from(self.count)];
        card
    }

    /// Of a card that is in the list. Where it is cannot be predicted, so a short list is compared all at once.
    #[inline]
    pub fn index_of(&self, card: Slot) -> usize {
        const ONES: u64 = u64::MAX / 0xFF;
        let first = u64::from_le_bytes(std::array::from_fn(|index| self.slots[index].index() as u8));
        let differences = first ^ (ONES * card.index() as u64);
        // The lowest bit of this is in the first byte that is 0.
        match differences.wrapping_sub(ONES) & !differences & ONES << 7 {
            0 => self.iter().position(|&held| held == card).unwrap_or(0),
            found => found.trailing_zeros() as usize / 8,
        }
    }

    /// Those past the end are any cards.
    #[inline(always)]
    pub fn first_few<const N: usize>(&self) -> [Slot; N] {
        std::array::from_fn(|index| self.slots[index])
    }

    /// Keeps the order of the rest. Tells whether the card was there.
    pub fn remove(&mut self, card: Slot) -> bool {
        let Some(index) = self.iter().position(|&held| held == card) else { return false };
        self.copy_within(index + 1.., index);
        self.count -= 1;
        true
    }

    #[inline]
    pub fn remove_first(&mut self, count: usize) {
        self.count -= count as u8;
        (0..self.len())
            .for_each(|index| self.slots[index % Slot::CAPACITY] = self.slots[(index + count) % Slot::CAPACITY]);
    }
}

impl std::ops::Deref for Cards {
    type Target = [Slot];

    #[inline]
    fn deref(&self) -> &[Slot] {
        &self.slots[..self.count.into()]
    }
}

impl std::ops::DerefMut for Cards {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Slot] {
        &mut self.slots[..self.count.into()]
    }
}

/// A deck has no order to find out: a card is chosen when it is drawn.
#[derive(Clone, Default)]
pub struct Stock {
    /// Where hands are dealt anew each round, the cards of the hand stay in it.
    pub deck: Cards,
    pub hand: Cards,
    pub traps: Cards,
    /// A sealed pick.
    pub pick: Option<Slot>,
}

impl Stock {
    #[inline]
    pub(super) fn copy(&mut self, other: &Stock) {
        self.deck.copy(&other.deck);
        self.hand.copy(&other.hand);
        self.traps.copy(&other.traps);
        self.pick = other.pick;
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        [&mut self.deck, &mut self.hand, &mut self.traps].into_iter().for_each(Cards::clear);
        self.pick = None;
    }
}
