//! What the engine reports as a battle runs. `game` turns it into events with words.

use super::scripting::{Term, TermId};
use super::{BySeat, Ending, Move, Seat, Slot, Source};
use crate::catalog::{Change, ElementId, Factor, Step};

/// Where happenings go. [`Unlogged`] compiles to nothing, so a batch pays for none.
pub trait Log {
    const IS_KEPT: bool;
    fn note(&mut self, happening: impl FnOnce() -> Happening);

    // The rest is what a recipe is made from.

    /// Whether scripts should tell how they work their numbers out.
    const WANTS_FORMULAS: bool = false;

    #[inline(always)]
    fn struck(&mut self, _card: Slot, _factor: Factor) {}

    #[inline(always)]
    fn ran_script(&mut self, _me: Slot, _formula: &[Term]) {}

    /// For a change whose number is this term of the latest script's formula.
    #[inline(always)]
    fn tag_term(&mut self, _term: TermId) -> Tag {
        Tag::FIXED
    }

    /// For a change whose number is the round's excess.
    #[inline(always)]
    fn tag_excess(&mut self, _is_negated: bool) -> Tag {
        Tag::FIXED
    }

    #[inline(always)]
    fn applied(&mut self, _target: Slot, _change: Change, _tag: Tag) {}
}

/// Follows a change through the queue, so that a log can tell where its number came from.
#[derive(Clone, Copy, Debug)]
pub struct Tag(pub(super) u8);

impl Tag {
    pub const FIXED: Tag = Tag(0);
}

pub struct Unlogged;

impl Log for Unlogged {
    const IS_KEPT: bool = false;

    #[inline(always)]
    fn note(&mut self, _: impl FnOnce() -> Happening) {}
}

impl Log for Vec<Happening> {
    const IS_KEPT: bool = true;

    fn note(&mut self, happening: impl FnOnce() -> Happening) {
        self.push(happening());
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Happening {
    /// Only `seat` may know.
    Drew {
        seat: Seat,
        cards: Vec<Slot>,
    },
    Revealed {
        round: u32,
        cards: BySeat<Slot>,
    },
    Moved {
        round: u32,
        seat: Seat,
        made: Move,
    },
    /// `before` and `after` are of whatever the verb changes; an absent effect has no amount.
    Changed {
        origin: Origin,
        target: Slot,
        holder: Seat,
        change: Change,
        before: Option<i32>,
        after: Option<i32>,
    },
    Dropped {
        origin: Origin,
        target: Slot,
        change: Change,
        reason: DropReason,
    },
    Rolled {
        origin: Origin,
        sides: i32,
        value: i32,
    },
    Printed {
        origin: Origin,
        line: String,
    },
    Struck(Strike),
    Hurt {
        card: Slot,
        before: i32,
        after: i32,
    },
    /// `is_marked` tells that a card was marked to lose, or in field fell to 0 hp.
    Decided {
        cards: BySeat<Slot>,
        winner: Option<Seat>,
        damage: BySeat<i32>,
        excess: i32,
        is_marked: bool,
    },
    Captured {
        card: Slot,
        by: Seat,
    },
    Left {
        card: Slot,
    },
    Died {
        card: Slot,
    },
    Ended(Ending),
}

/// The rule behind something. A field cast has no step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub step: Option<Step>,
    pub maker: Slot,
    pub source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DropReason {
    MagicImmune,
    Dead,
}

/// How a card's attack became its damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strike {
    pub card: Slot,
    pub attack: i32,
    pub carry: i32,
    pub carried: i32,
    pub element: ElementId,
    pub against: ElementId,
    pub factor: Factor,
    pub scaled: i32,
    pub defense: i32,
    pub damage: i32,
}
