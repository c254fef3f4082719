//! Cards and sets as people and programs see them.

mod english;
mod info;
mod list;
mod rules_text;

pub use info::{CardInfo, CardList};
pub use list::card_table;
pub use rules_text::{card_text, effect_label, effect_text, race_text};
