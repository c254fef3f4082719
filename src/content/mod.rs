//! Card files and patches in; a [`Catalog`], or every problem, out. The only reader of TOML.
//!
//! A [`Folder`] gives text. A [`Draft`] is one set's files, parsed and merged, in which every value
//! knows its [`Place`]. A [`Patch`] turns a draft into another, and reading a draft checks it.

mod decode;
mod draft;
mod folder;
pub mod format;
mod hash;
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

pub use decode::{ReadError, decode, read_bytes, read_text};
pub use draft::Draft;
pub use folder::Folder;
pub use format::Section;
pub use patch::Patch;
pub use problem::{Problem, Problems, Severity};
pub use read::{Expectation, Inspection, TestCase};
pub use schema::json_schema;
pub use script_origin::ScriptOrigin;
pub use source::Place;

use crate::catalog::Catalog;

/// One set of `folder`, with `patches` laid over it. To load it many times, keep a [`Draft`].
pub fn load(folder: &Folder, set_id: &str, patches: &[Patch]) -> Result<Catalog, Problems> {
    Draft::read(folder, set_id).patched(patches).catalog()
}
