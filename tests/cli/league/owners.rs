//! `card rename` and `card remove` in a set with a league.

use super::club;

#[test]
fn owners_keep_a_renamed_card_in_their_decks_and_on_offer() {
    let sandbox = club();
    sandbox.extend_set("rules.copies = 2");
    sandbox.run("deck set bob smith diver smith ranger").succeeds();
    sandbox.run("user grant ann smith").succeeds();
    sandbox.run("trade offer ann smith --credits 1").succeeds();
    sandbox.run("card rename smith farrier --dry-run").succeeds().prints("2 users");
    assert_eq!(sandbox.card_ids("deck show bob")[0], "smith");
    sandbox.run("card rename smith farrier").succeeds().prints("2 users");
    assert_eq!(sandbox.card_ids("deck show bob"), ["farrier", "diver", "farrier", "ranger"]);
    sandbox.run("trade list").succeeds().prints("farrier");
    sandbox.run("db check").succeeds();
}

#[test]
fn owners_can_follow_files_that_were_renamed_elsewhere() {
    let sandbox = club();
    sandbox.run("--db other.db card rename smith farrier").succeeds();
    assert_eq!(sandbox.json("deck show bob")["legal"], false);
    sandbox.run("card rename smith farrier").succeeds().prints("1 user");
    assert_eq!(sandbox.json("deck show bob")["legal"], true);
}

#[cfg(unix)]
#[test]
fn owners_stay_as_they_are_if_a_file_cannot_be_written() {
    let sandbox = club();
    let path = sandbox.path("cards/ref-clash/set.toml");
    std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o444)).unwrap();
    sandbox.refuses("card rename smith farrier", "no file was changed");
    assert_eq!(sandbox.json("deck show bob")["legal"], true);
}

#[test]
fn a_removed_card_leaves_decks_and_offers_but_not_collections() {
    let sandbox = club();
    sandbox.extend_set("card.imp = { kind = 'monster', element = 'fire', attack = 1 }");
    for command in [
        "user grant ann imp",
        "user grant bob imp",
        "trade offer ann imp --credits 1",
        "deck set bob imp smith diver ranger",
    ] {
        sandbox.run(command).succeeds();
    }
    sandbox.run("card remove imp").succeeds().prints("unavailable: ann, bob").prints("short: bob").prints("end: ann");
    assert_eq!(sandbox.card_ids("deck show bob"), ["smith", "diver", "ranger"]);
    assert_eq!(sandbox.json("trade list")["offers"], serde_json::json!([]));
    assert!(sandbox.card_ids("collection ann").contains(&"imp".to_owned()));
    sandbox.refuses("card rename smith imp", "still owned by ann, bob");
}
