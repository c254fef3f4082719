//! What a player can do.

use super::Slot;

/// Moves sort in the order in which people see them listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    Play(Slot),
    Summon(Slot),
    Attack(Slot, Slot),
    Cast(Slot, Option<Slot>),
    Pass,
    /// Always accepted, and never listed.
    Concede,
}

impl Move {
    /// The player's own card that the move uses.
    pub fn card(self) -> Option<Slot> {
        match self {
            Move::Play(card) | Move::Summon(card) | Move::Attack(card, _) | Move::Cast(card, _) => Some(card),
            Move::Pass | Move::Concede => None,
        }
    }

    pub fn target(self) -> Option<Slot> {
        match self {
            Move::Attack(_, target) => Some(target),
            Move::Cast(_, target) => target,
            _ => None,
        }
    }

    pub fn verb(self) -> &'static str {
        match self {
            Move::Play(_) => "play",
            Move::Summon(_) => "summon",
            Move::Attack(..) => "attack",
            Move::Cast(..) => "cast",
            Move::Pass => "pass",
            Move::Concede => "concede",
        }
    }
}

impl std::fmt::Display for Move {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let slots: String = self.card().into_iter().chain(self.target()).map(|slot| format!(" {slot}")).collect();
        f.pad(&format!("{}{slots}", self.verb()))
    }
}

impl serde::Serialize for Move {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
