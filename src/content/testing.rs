//! Sets for unit tests.

use std::path::Path;
use std::sync::Arc;

use super::{Folder, Patch, load};
use crate::catalog::Catalog;

/// The folder of the frozen sets `ref-clash` and `ref-field`.
pub fn fixtures() -> Folder {
    Folder::on_disk(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures"))).unwrap()
}

#[track_caller]
pub fn fixture(set_id: &str) -> Arc<Catalog> {
    patched_fixture(set_id, "")
}

/// A frozen set with a patch, given as TOML.
#[track_caller]
pub fn patched_fixture(set_id: &str, patch: &str) -> Arc<Catalog> {
    let loaded = Patch::parse("patch", patch).and_then(|patch| load(&fixtures(), set_id, &[patch]));
    Arc::new(loaded.unwrap_or_else(|problems| panic!("\n{problems}")))
}

/// A set of one file, with the id `test`. It may use the fixtures' scripts.
#[track_caller]
pub fn from_toml(text: &str) -> Arc<Catalog> {
    let folder = fixtures().with_files([("cards/test/set.toml".to_owned(), text.to_owned())]);
    Arc::new(load(&folder, "test", &[]).unwrap_or_else(|problems| panic!("\n{problems}")))
}
