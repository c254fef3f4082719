//! The commands that write cards, and the tutorial.

mod doubts;
mod files;
mod first_import;
mod forms;
mod import;
mod labels;
mod language;
mod new;
mod old_exports;
mod remove;
mod rename;
mod siege;
mod tutorial;

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::sandbox::Sandbox;

const CLASH_CARDS: &str = "cards/ref-clash/cards.toml";
const MINI_FILE: &str = "cards/mini/set.toml";
const MINI: &str = r#"
set.mode = "field"
rules = { monsters = 1, magic = 1 }
[element.plain]
[card]
moss-troll = { name = "Moss Troll", kind = "monster", element = "plain", hp = 100, attack = 20 }
ember-dart = { name = "Ember Dart", kind = "magic", target = "foe", amount = 25, code = "target.add_hp(-amount);" }
"#;

/// A field set of two cards, with `table` in a file of that name.
fn mini(table: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write(MINI_FILE, MINI);
    sandbox.write("table", table);
    sandbox
}

/// A card after `table` was imported with `flags`.
#[track_caller]
fn after(sandbox: &Sandbox, flags: &str, card: &str) -> serde_json::Value {
    sandbox.run(&format!("card import table {flags}")).succeeds();
    sandbox.json(&format!("card show {card}"))
}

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
