//! Users and what they own and play for. Each public function is one use case and one transaction, and
//! the command line and the server call the same ones.

mod account;
pub mod battles;
pub mod cards;
mod chance;
pub mod deck_list;
pub mod deck_search;
pub mod decks;
mod error;
pub mod name;
pub mod owners;
pub mod password;
pub mod replay;
pub mod sessions;
pub mod sets;
pub mod trades;
pub mod upkeep;
pub mod users;

pub use account::{Cards, Item, Profile};
pub use chance::fresh_seed;
pub use error::{Error, Refusal, Result};

#[cfg(test)]
mod tests;
