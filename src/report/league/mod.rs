//! Users, their cards and their battles, for people and for programs.

mod cards;
mod tables;

pub use cards::{WithCards, card_csv, card_rows};
pub use tables::{decks, offers, scoreboard, users};
