//! Why a use case did nothing.

use crate::catalog::Unknown;
use crate::{save, store};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{reason}{}", command.as_ref().map_or(String::new(), |command| format!("\n  try: duelsmith {command}")))]
    Refused {
        kind: Refusal,
        /// Reads well alone, for someone who is not at this machine's command line.
        reason: String,
        /// The arguments of a command that helps.
        command: Option<String>,
    },
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error(transparent)]
    Save(#[from] save::Error),
    #[error("the operating system gave no random bytes: {0}")]
    NoRandomness(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// Wrong whoever asks: a bad name, an unknown card, a deck of the wrong size.
    Invalid,
    /// A wrong name, password or token.
    Unauthenticated,
    /// No such user, offer or battle.
    NotFound,
    /// Not theirs to do: a card that they lack or that is tied up, a trade against the rules.
    Forbidden,
    /// Already so: a taken name, a card that they have.
    Conflict,
    TooFewCredits,
    NoCardsLeft,
}

impl Refusal {
    pub(super) fn because(self, reason: impl Into<String>) -> Error {
        Error::Refused { kind: self, reason: reason.into(), command: None }
    }

    pub(super) fn with_help(self, reason: impl Into<String>, command: impl Into<String>) -> Error {
        Error::Refused { kind: self, reason: reason.into(), command: Some(command.into()) }
    }
}

impl From<Unknown> for Error {
    fn from(unknown: Unknown) -> Error {
        Refusal::Invalid.because(unknown.to_string())
    }
}
