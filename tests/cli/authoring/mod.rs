//! `card new`, `card import` and the tutorial.

mod files;
mod forms;
mod import;
mod new;
mod tutorial;

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::sandbox::Sandbox;

const CLASH_CARDS: &str = "cards/ref-clash/cards.toml";

/// Every file under `cards/`, hidden ones too.
fn card_files(sandbox: &Sandbox) -> BTreeMap<PathBuf, Vec<u8>> {
    let (mut files, mut pending) = (BTreeMap::new(), vec![sandbox.path("cards")]);
    while let Some(path) = pending.pop() {
        match std::fs::read_dir(&path) {
            Ok(entries) => pending.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => drop(files.insert(path.clone(), std::fs::read(path).unwrap())),
        }
    }
    files
}

/// Asserts that `arguments` are refused with each of `causes`, and change no file.
#[track_caller]
fn assert_refused(sandbox: &Sandbox, arguments: &str, causes: &[&str]) {
    let before = card_files(sandbox);
    causes.iter().fold(sandbox.run(arguments).exits(1), |run, cause| run.says(cause));
    assert!(card_files(sandbox) == before, "`{arguments}` changed a file");
}
