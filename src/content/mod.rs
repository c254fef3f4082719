//! Card files and patches in; a [`Catalog`], or every problem, out. The only reader of TOML.
//!
//! A [`Folder`] gives text. A [`Draft`] is one set's files, parsed and merged, in which every value
//! knows its [`Place`]. A [`Patch`] turns a draft into another, and reading a draft checks it.

mod decode;
mod delimited;
mod draft;
mod excerpt;
mod folder;
pub mod format;
mod hash;
mod identity;
mod mentions;
mod patch;
mod problem;
mod read;
mod render;
mod schema;
mod script_origin;
mod source;
mod syntax;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod tree;

pub use decode::{Encoding, ReadError, decode, read_bytes, read_text};
pub use delimited::{DELIMITERS, Delimited, Record};
pub use draft::Draft;
pub use folder::Folder;
pub use format::Section;
pub use hash::play_hash;
pub use identity::Identity;
pub use mentions::{Form, Mention};
pub use patch::Patch;
pub use problem::{Problem, Problems, Severity};
pub use read::{Expectation, Inspection, PlacedCard, Position, Side, TestCase, flag_meant};
pub use schema::json_schema;
pub use script_origin::ScriptOrigin;
pub use source::Place;
pub use tree::Node;

use crate::catalog::Catalog;

/// One set of `folder`, with `patches` laid over it. To load it many times, keep a [`Draft`].
pub fn load(folder: &Folder, set_id: &str, patches: &[Patch]) -> Result<Catalog, Problems> {
    Draft::read(folder, set_id).patched(patches).catalog()
}
