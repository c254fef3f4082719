//! Users, their cards and their battles, for people and for programs.

mod battle;
mod cards;
mod curve;
mod tables;

pub use battle::{account, outcome, rewards};
pub use cards::{WithCards, card_csv, card_rows};
pub use curve::mana_curve;
pub use tables::{decks, history, offers, scoreboard, users};
