//! A change that a rule has made, and who made it.

use super::rulebook::BookId;
use super::{DropReason, Fault, Happening, Origin, Rulebook, Seat, Slot, Source, Table};
use crate::catalog::{Change, Keyword, Step};
use crate::order::Order;

/// The card and the rules that are making changes. It is copied into each change just after it is made, and a
/// processor stalls on reading as one word what it has written as several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Author(u64);

impl Author {
    const CAST: u8 = u8::MAX;

    /// `step` is `None` in a cast.
    #[inline(always)]
    pub fn new(step: Option<Step>, maker: Slot, it: Slot, book: BookId) -> Author {
        let step = u64::from(step.map_or(Author::CAST, |step| step as u8));
        Author(maker.index() as u64 | (it.index() as u64) << 8 | u64::from(book.0) << 16 | step << 32)
    }

    pub fn of_no_rule(maker: Slot) -> Author {
        Author::new(None, maker, maker, BookId::EMPTY)
    }

    #[inline(always)]
    pub fn maker(self) -> Slot {
        Slot::from_index(self.0 as u8)
    }

    #[inline(always)]
    pub fn book(self) -> BookId {
        BookId((self.0 >> 16) as u16)
    }

    #[inline(always)]
    pub fn is_in_a_step(self) -> bool {
        (self.0 >> 32) as u8 != Author::CAST
    }

    #[inline]
    pub fn step(self) -> Option<Step> {
        Step::ALL.get((self.0 >> 32) as usize).copied()
    }

    pub fn origin(self, rulebook: &Rulebook) -> Origin {
        let (it, source) = (Slot::from_index((self.0 >> 8) as u8), rulebook.book(self.book()).source);
        Origin { step: self.step(), maker: self.maker(), it, source }
    }

    /// "card `leech`", "effect `poison` of player a"
    pub fn name(self, rulebook: &Rulebook, table: &Table) -> String {
        let catalog = rulebook.catalog();
        let card = match self.maker().is_player() {
            true => format!("player {}", self.maker()),
            false => format!("card `{}`", catalog.spelling(table[self.maker()].card)),
        };
        match rulebook.book(self.book()).source {
            Source::Race(race) => format!("race `{}` of {card}", catalog.races.spelling(race)),
            Source::Effect(effect) => format!("effect `{}` of {card}", catalog.effects.spelling(effect)),
            Source::Card => card,
        }
    }

    #[cold]
    pub fn fault(self, rulebook: &Rulebook, table: &Table, place: Option<(String, u32)>, reason: String) -> Fault {
        Fault::new(self.name(rulebook, table), place, reason)
    }
}

/// A change that waits until every rule of its step has seen the battle as the step found it, or that lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pending {
    pub change: Change,
    pub target: Slot,
    /// In turns; 0 is for good, as is any change that cannot be undone.
    pub lasts: u16,
    pub(super) by: Author,
    /// Those of the target and of the maker when the change was made.
    pub(super) side: Seat,
    pub(super) own_side: Seat,
}

impl Pending {
    /// 0 for a change that a card makes to itself, 1 to its own side, 2 to the other side.
    #[inline(always)]
    fn group(&self) -> u8 {
        u8::from(self.by.maker() != self.target) + u8::from(self.own_side != self.side)
    }

    /// By group, and within each as they were made.
    #[inline(never)]
    pub(super) fn sort(changes: &mut [Pending]) {
        match changes {
            [first, second] if first.group() > second.group() => std::mem::swap(first, second),
            [_, _] => {}
            _ if changes.is_sorted_by_key(Pending::group) => {}
            _ => changes.order_by_key(Pending::group),
        }
    }

    /// Of a `strike`: the attacker and the defender.
    pub fn fighters(&self) -> [Slot; 2] {
        [self.target, Slot::from_index(self.change.subject as u8)]
    }

    pub fn dropped(&self, rulebook: &Rulebook, reason: DropReason) -> Happening {
        Happening::Dropped { origin: self.by.origin(rulebook), target: self.target, change: self.change, reason }
    }

    /// A change that lasts, for a battle that is taken up from a saved state, which does not say whose it was.
    pub fn resumed(table: &Table, target: Slot, change: Change, lasts: u16) -> Pending {
        let (by, side) = (Author::of_no_rule(target), table[target].holder);
        Pending { change, target, lasts, by, side, own_side: side }
    }
}
