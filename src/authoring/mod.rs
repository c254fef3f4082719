//! Writes card files: new cards, a spreadsheet's edits, tuned numbers.
//!
//! Every change is first made in memory, as a [`Revision`], and checked. Only then are files replaced, all or none.

mod cell;
mod import;
mod key;
mod new_card;
mod new_test;
mod numbers;
mod revision;
mod rows;
mod rule_toml;
mod save;
mod spreadsheet;
mod surgery;
mod value;

pub use import::{CardChange, Import};
pub use key::Key;
pub use new_card::NewCard;
pub use new_test::{NewTest, patch_lines};
pub use numbers::{Number, write_numbers};
pub use revision::Revision;
pub use spreadsheet::Spreadsheet;
pub use value::Value;

/// Why nothing was written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    fn new(message: impl ToString) -> Refusal {
        Refusal(message.to_string())
    }
}

/// Takes any bytes as a spreadsheet of a set in `folder`, as far as `card import --dry-run` does.
#[cfg(fuzzing)]
pub fn try_import(folder: &crate::content::Folder, set_id: &str, bytes: &[u8]) -> Result<Import, Refusal> {
    Import::of(&Spreadsheet::parse(bytes, None)?, &mut Revision::open(folder, set_id)?, None)
}
