//! Users and what they own and play for. Each public function is one use case and one transaction, and
//! the command line and the server call the same ones.

mod account;
pub mod cards;
pub mod deck_list;
pub mod decks;
mod error;
mod name;
pub mod password;
pub mod sessions;
pub mod trades;
pub mod users;

pub use account::{Cards, Item, Profile};
pub use error::{Error, Refusal, Result};
