//! One side's monsters, with the sets of them that the rules ask for most.

use super::{Entity, Positions, Slot};
use crate::catalog::{Flag, Step, limits};

/// `living` and `active` stand apart. Side by side they are written as one vector, and the next move waits for that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Line {
    pub slots: [Slot; limits::PLACES],
    /// The positions that are taken.
    pub all: Positions,
    pub living: Positions,
    /// Those that have run the `death` step in this move.
    pub mourned: Positions,
    pub active: Positions,
    pub guards: Positions,
    pub stunned: Positions,
    pub stealthy: Positions,
    /// Those with a `turn_end` rule.
    pub ticking: Positions,
}

impl Line {
    pub(super) const EMPTY: Line = {
        let none = Positions::NONE;
        Line {
            slots: [Slot::NONE; _],
            all: none,
            living: none,
            active: none,
            guards: none,
            stunned: none,
            stealthy: none,
            ticking: none,
            mourned: none,
        }
    };

    #[inline]
    pub fn at(&self, position: usize) -> Slot {
        self.slots[position % limits::PLACES]
    }

    #[inline]
    pub fn among(&self, positions: Positions) -> impl Iterator<Item = Slot> + Clone {
        positions.places().map(move |position| self.at(position))
    }

    /// Adds a monster to the sets that follow from its flags and rules.
    #[inline(always)]
    pub(super) fn mark(&mut self, monster: &Entity) {
        let only = |is_member: bool| Positions((u64::from(is_member) << monster.position) as u32);
        self.guards = self.guards | only(monster.has_flag(Flag::Guard));
        self.stunned = self.stunned | only(monster.has_flag(Flag::Stunned));
        self.stealthy = self.stealthy | only(monster.has_flag(Flag::Stealth));
        self.ticking = self.ticking | only(monster.has_rules_in(Step::TurnEnd));
    }

    /// Those of one lane that must be attacked first.
    #[inline]
    pub fn on_guard(&self, lane: Positions) -> Positions {
        (self.active & self.guards & lane).without(self.stealthy)
    }

    /// Those of one lane that an attack may aim at.
    #[inline]
    pub fn exposed_in(&self, lane: Positions) -> Positions {
        let guards = self.on_guard(lane);
        std::hint::select_unpredictable(guards.is_empty(), (self.active & lane).without(self.stealthy), guards)
    }

    /// The same where there is only one.
    #[inline]
    pub fn exposed(&self) -> Positions {
        self.exposed_in(self.active)
    }
}
