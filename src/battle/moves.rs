//! What a player can do.

use super::Slot;
use crate::catalog::{Step, keywords, limits};

keywords! {
    MoveKind {
        Play = "play",
        Summon = "summon",
        Attack = "attack",
        Cast = "cast",
        Use = "use",
        /// Names the target of a move that has shown the opponent's hand.
        Choose = "choose",
        Pass = "pass",
        End = "end",
        /// Always accepted, and never listed.
        Concede = "concede",
    }
}

/// Moves sort in the order in which people see them listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(align(8))]
pub struct Move {
    pub kind: MoveKind,
    /// This and each target may be [`Slot::NONE`].
    pub card: Slot,
    /// From 1; 0 where there are not several.
    pub lane: u8,
    /// The option or ability, from 1; 0 where there are not several.
    pub choice: u8,
    pub targets: [Slot; limits::TARGETS],
}

impl Move {
    pub const PASS: Move = Move::new(MoveKind::Pass, Slot::NONE);
    pub const END: Move = Move::new(MoveKind::End, Slot::NONE);
    pub const CONCEDE: Move = Move::new(MoveKind::Concede, Slot::NONE);

    #[inline]
    pub const fn new(kind: MoveKind, card: Slot) -> Move {
        Move { kind, card, lane: 0, choice: 0, targets: [Slot::NONE; limits::TARGETS] }
    }

    #[inline]
    pub fn play(card: Slot) -> Move {
        Move::new(MoveKind::Play, card)
    }

    /// With this for its first target.
    #[inline]
    pub fn at(mut self, target: Slot) -> Move {
        self.targets[0] = target;
        self
    }

    /// The player's own card that the move uses.
    pub fn card(self) -> Option<Slot> {
        self.card.present()
    }

    pub fn target(self) -> Option<Slot> {
        self.targets[0].present()
    }

    pub fn targets(self) -> impl Iterator<Item = Slot> {
        self.targets.into_iter().filter_map(Slot::present)
    }

    /// The step that it starts with its choice and its targets, if it does.
    pub fn step(self) -> Option<Step> {
        match self.kind {
            MoveKind::Summon => Some(Step::Summon),
            MoveKind::Cast => Some(Step::Cast),
            MoveKind::Use => Some(Step::Use),
            MoveKind::Play
            | MoveKind::Attack
            | MoveKind::Choose
            | MoveKind::Pass
            | MoveKind::End
            | MoveKind::Concede => None,
        }
    }

    /// The index of its option or ability, should the card have any.
    pub fn choice_index(self) -> u8 {
        self.choice.saturating_sub(1)
    }
}

impl std::fmt::Display for Move {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut words = vec![self.kind.to_string()];
        words.extend(self.card().map(|card| card.to_string()));
        words.extend([self.lane, self.choice].iter().filter(|&&number| number > 0).map(u8::to_string));
        words.extend(self.targets().map(|target| target.to_string()));
        f.pad(&words.join(" "))
    }
}

impl serde::Serialize for Move {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
