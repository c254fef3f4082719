//! How a command ends when it does not succeed.

use std::fmt::Display;

/// What every command returns.
pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub struct Failure {
    pub exit_code: u8,
    /// `None` when the command's own report has said it all.
    pub message: Option<String>,
}

impl Failure {
    /// Exit 1: refused or failed, with nothing changed.
    pub fn refused(message: impl Display) -> Failure {
        Failure { exit_code: 1, message: Some(message.to_string()) }
    }

    /// Exit 1, after a report that says why.
    pub fn reported() -> Failure {
        Failure { exit_code: 1, message: None }
    }

    /// Exit 2: wrong usage.
    pub fn usage(message: impl Display) -> Failure {
        Failure { exit_code: 2, message: Some(message.to_string()) }
    }

    /// Exit 3: a balance gate failed, after its report.
    pub fn gate(message: impl Display) -> Failure {
        Failure { exit_code: 3, message: Some(message.to_string()) }
    }

    /// Exit 130, as shells report Ctrl-C.
    pub fn interrupted(message: impl Display) -> Failure {
        Failure { exit_code: 130, message: Some(message.to_string()) }
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure::refused(error)
    }
}
