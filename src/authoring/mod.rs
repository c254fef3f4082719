//! Writes card files: new, renamed and removed cards, a spreadsheet's edits, tuned numbers.
//!
//! Every change is first made in memory, as a [`Revision`], and checked. Only then are files replaced, all or none.

mod cell;
mod columns;
mod completion;
mod fingerprint;
mod identity;
mod import;
mod key;
pub mod meta;
mod mistakes;
mod new_card;
mod new_test;
pub mod number_columns;
mod numbers;
mod removal;
mod renaming;
mod revision;
mod rows;
mod rule_toml;
mod spreadsheet;
mod surgery;
mod value;
mod vocabulary;

pub use columns::Columns;
pub use completion::Definition;
pub use fingerprint::Fingerprint;
pub use import::{CardChange, Choices, Import, Side};
pub use key::Key;
pub use mistakes::some_of;
pub use new_card::NewCard;
pub use new_test::{NewTest, patch_lines};
pub use numbers::{Number, write_numbers};
pub use removal::{Fixes, Removal};
pub use renaming::Renaming;
pub use revision::Revision;
pub use rule_toml::{frame_toml, rule_toml, targets_toml};
pub use spreadsheet::{Layout, Meaning, Notation, Spreadsheet};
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
    let sheet = Spreadsheet::parse("cards.xlsx".as_ref(), bytes, &Layout::default())?;
    let mut revision = Revision::open(folder, set_id)?;
    Import::of(&sheet, &Columns::of(&sheet, &revision.catalog, false)?, &mut revision, &Choices::default())
}
