use std::path::Path;

use super::{club, each};
use crate::sandbox::{REPOSITORY, Sandbox, copy_folder};

#[test]
fn a_file_that_is_not_ours_is_refused() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.refuses("db check", "there is no database at");
    sandbox.write("test.db", "Dear diary,\n".repeat(50));
    for command in ["user add ann", "scoreboard", "db check", "db backup copy.db", "replay 1"] {
        sandbox.refuses(command, "is not a duelsmith database");
    }
    sandbox.refuses("user list --db cards", "it is a folder");
}

#[test]
fn a_database_from_a_newer_release_is_refused() {
    let sandbox = club();
    let mut file = std::fs::read(sandbox.path("test.db")).unwrap();
    // SQLite keeps `user_version` at this offset.
    file[60..64].copy_from_slice(&99u32.to_be_bytes());
    sandbox.write("test.db", file);
    sandbox.refuses("user add cy", "from a newer duelsmith (format 99");
}

#[test]
fn a_backup_is_a_database_and_replaces_nothing() {
    let sandbox = club();
    sandbox.run("battle ann bob").succeeds();
    sandbox.run("db backup copy.db").succeeds().prints("2 users, 0 offers and 1 battle");
    assert_eq!(sandbox.json("replay 1 --db copy.db"), sandbox.json("replay 1"));
    sandbox.refuses("db backup test.db", "a backup replaces nothing");
    sandbox.refuses("db backup no/such/copy.db", "its folder does not exist");
}

#[test]
fn the_check_reports_damage() {
    let sandbox = club();
    sandbox.run("battle ann bob --seed 1").succeeds();
    sandbox.run("db check").succeeds().prints("is sound");
    let mut file = std::fs::read(sandbox.path("test.db")).unwrap();
    let events = file.windows(8).position(|bytes| bytes == b"\"events\"").unwrap();
    file[events] = b'?';
    sandbox.write("test.db", &file);
    sandbox.run("db check").exits(1).prints("battle 1: ");
    sandbox.write("test.db", &file[..file.len() / 2]);
    sandbox.run("db check").exits(1).says("is damaged");
}

/// The files were saved by the release that brought each format, and never change.
#[test]
fn format_1_still_reads() {
    let sandbox = Sandbox::with_set("ref-clash");
    copy_folder(&Path::new(REPOSITORY).join("tests/formats/1"), &sandbox.path(""));
    std::fs::rename(sandbox.path("league.db"), sandbox.path("test.db")).unwrap();
    sandbox.run("db check").succeeds().prints("3 users, 2 offers and 4 battles");
    assert_eq!(each(&sandbox.json("user list")["users"], "name"), ["ann", "bob", "Zoë"]);
    assert_eq!(sandbox.card_ids("deck show ann"), sandbox.card_ids("deck show tricks"));
    assert_eq!(each(&sandbox.json("trade list")["offers"], "card"), ["smith", "moss-dragon"]);
    for (id, file) in [(1, "clash.json"), (4, "field.json")] {
        let saved: serde_json::Value = serde_json::from_str(&sandbox.read(file)).unwrap();
        assert_eq!(sandbox.json(&format!("replay {id}")), saved);
        assert_eq!(sandbox.json(&format!("replay {file}")), saved);
        let told = sandbox.run(&format!("replay {file}")).succeeds().stdout;
        let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(each(&saved["events"], "text").into_iter().all(|text| words(&told).contains(&words(text))));
    }
    sandbox.run("trade accept Zoë 1").succeeds();
    assert_eq!(sandbox.json("battle ann bob")["id"], 5);
}
