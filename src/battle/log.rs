//! What the engine reports as a battle runs. `game` turns it into events with words.

use super::{BySeat, Ending, Move, Seat, Slot, Source};
use crate::catalog::{CardId, Change, ElementId, Factor, Step};

/// Where happenings go. [`Unlogged`] compiles to nothing, so a batch pays for none.
pub trait Log {
    const IS_KEPT: bool;
    /// False in the copy of the engine that is compiled for sets without events, which then looks for none.
    const HAS_EVENTS: bool = true;
    fn note(&mut self, happening: impl FnOnce() -> Happening);
}

pub struct Unlogged;

impl Log for Unlogged {
    const IS_KEPT: bool = false;

    #[inline(always)]
    fn note(&mut self, _: impl FnOnce() -> Happening) {}
}

/// [`Unlogged`], for a set that [is eventless](super::Rulebook::is_eventless).
pub struct Eventless;

impl Log for Eventless {
    const IS_KEPT: bool = false;
    const HAS_EVENTS: bool = false;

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
    /// The card in each slot as the battle begins.
    Seated(Vec<(Slot, CardId)>),
    /// A slot is new, or holds another card from now on.
    Became {
        card: Slot,
        id: CardId,
    },
    /// It would give away a card that only this seat knows.
    Private(Seat, Box<Happening>),
    /// A hidden card's rule has changed something.
    Shown {
        card: Slot,
        is_trap: bool,
    },
    /// A move has shown a seat's hand.
    HandShown {
        seat: Seat,
        cards: Vec<Slot>,
    },
    /// An aura or a change that lasts no longer holds.
    Undone {
        origin: Origin,
        target: Slot,
        change: Change,
        before: Option<i32>,
        after: Option<i32>,
    },
    /// Only `seat` may know.
    Drew {
        seat: Seat,
        cards: Vec<Slot>,
    },
    /// A card found no room in its holder's hand.
    Overflowed {
        seat: Seat,
        card: Slot,
    },
    /// `seat` had to draw, and had no card left.
    RanOut {
        seat: Seat,
    },
    /// A turn of several moves has begun.
    TurnBegan {
        round: u32,
        seat: Seat,
        mana: i32,
    },
    Revealed {
        round: u32,
        cards: BySeat<Slot>,
    },
    Moved {
        round: u32,
        seat: Seat,
        made: Move,
        is_face_down: bool,
    },
    /// `before` and `after` are of whatever the verb changes; an absent effect has no amount.
    Changed {
        origin: Origin,
        target: Slot,
        holder: Seat,
        change: Change,
        before: Option<i32>,
        after: Option<i32>,
        /// In turns; 0 is for good.
        lasts: u16,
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
    /// `is_marked` tells that a card was marked to lose, or in a line fell to 0 hp.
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
    /// Whose event the rule ran for.
    pub it: Slot,
    pub source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DropReason {
    MagicImmune,
    Dead,
    /// The verb is for another sort of card.
    Unfit,
    /// Of a `strike`: one of the two is not an enemy on the field, or the attacker is stunned.
    CannotFight,
}

/// How a card's attack became its damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strike {
    pub card: Slot,
    pub attack: i32,
    pub carry: i32,
    pub carried: i32,
    pub element: Option<ElementId>,
    pub against: Option<ElementId>,
    pub factor: Factor,
    pub scaled: i32,
    pub defense: i32,
    pub damage: i32,
}
