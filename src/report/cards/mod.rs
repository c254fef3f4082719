//! Cards and sets as people and programs see them.

mod board;
mod color;
mod drawn;
mod face;
mod info;
mod list;
mod reminders;
mod rulebook;
pub mod sheet;

use crate::wording::{english, grants, rules_text};
pub use board::board;
pub use drawn::draw_card;
pub use info::{CardDetails, CardInfo, CardList};
pub use list::{card_spreadsheet, card_table};
pub use rulebook::Rulebook;
pub use rules_text::{card_text, choice_text, effect_label, effect_text, race_text, text_and_aim};
