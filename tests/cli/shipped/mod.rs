//! The sets that the binary embeds, and the examples in the card designer's manual.

mod contents;
mod decks;
mod manual;
mod markdown;
mod sets;
mod siege;

use std::path::Path;

use serde_json::Value;

use crate::sandbox::{REPOSITORY, Sandbox, copy_folder};

const SETS: [&str; 3] = ["clash", "field", "siege"];

/// The shipped cards and scripts on disk, where a test may edit them.
fn shipped_copy() -> Sandbox {
    let sandbox = Sandbox::empty();
    for folder in ["cards", "scripts"] {
        copy_folder(&Path::new(REPOSITORY).join(folder), &sandbox.path(folder));
    }
    sandbox
}

#[track_caller]
fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

#[track_caller]
fn ids(list: &Value) -> Vec<&str> {
    items(list).iter().map(|item| item["id"].as_str().unwrap()).collect()
}
