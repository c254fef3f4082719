//! Which accounts are whose set's.

use std::path::Path;

use super::each;
use crate::sandbox::{FIXTURES, REPOSITORY, Sandbox, copy_folder};

impl Sandbox {
    fn rename(&self, from: &str, to: &str) {
        std::fs::rename(self.path(from), self.path(to)).unwrap();
    }

    /// A game folder as release 0.1.0 made them, without uids.
    fn old_game(&self, folder: &str) {
        copy_folder(Path::new(FIXTURES), &self.path(folder));
        for set in ["ref-clash", "ref-field"] {
            std::fs::remove_file(self.path(&format!("{folder}/cards/{set}/set.uid"))).unwrap();
        }
    }

    fn old_database(&self, file: &str) {
        self.write(file, std::fs::read(Path::new(REPOSITORY).join("tests/formats/1/league.db")).unwrap());
    }

    /// `flags` select the set.
    fn enrich_ann(&self, flags: &str) {
        self.run(&format!("user add ann --if-missing {flags}")).succeeds();
        self.run(&format!("user grant ann --credits 90 {flags}")).succeeds();
    }

    fn anns_credits(&self, flags: &str) -> i64 {
        self.figure(&format!("ann {flags}"), "credits")
    }

    fn league(&self, flags: &str) -> [serde_json::Value; 5] {
        ["scoreboard", "history", "history ann --limit 2", "collection ann", "trade list"].map(|command| {
            let mut result = self.json(&format!("{command} {flags}"));
            result.as_object_mut().unwrap().remove("set");
            result
        })
    }
}

#[test]
fn games_of_one_name_share_no_account() {
    let sandbox = Sandbox::empty();
    for folder in ["one/my-game", "two/my-game"] {
        sandbox.run(&format!("init {folder}")).succeeds();
    }
    sandbox.run("init three/my-game --dir one/my-game --from my-game --id my-game").succeeds();
    sandbox.old_game("four");
    sandbox.old_game("five");
    sandbox.enrich_ann("--dir one/my-game");
    sandbox.enrich_ann("--dir four --set ref-clash");
    let games = ["one/my-game", "two/my-game", "three/my-game", "four --set ref-clash", "five --set ref-clash"];
    assert_eq!(games.map(|game| sandbox.anns_credits(&format!("--dir {game}"))), [100, 10, 10, 100, 10]);
    assert_eq!(sandbox.json("scoreboard --dir two/my-game")["users"], serde_json::json!([]));
}

#[test]
fn accounts_follow_a_set_that_is_renamed_moved_or_cloned() {
    let sandbox = Sandbox::empty();
    sandbox.run("init game").succeeds();
    sandbox.enrich_ann("--dir game");
    sandbox.rename("game/cards/game", "game/cards/saga");
    assert_eq!(sandbox.anns_credits("--dir game"), 100);
    sandbox.rename("game/cards/saga", "game/cards/epic");
    sandbox.rename("game", "moved");
    assert_eq!(sandbox.anns_credits("--dir moved"), 100);
    copy_folder(&sandbox.path("moved"), &sandbox.path("clone"));
    assert_eq!(["--dir clone", "--dir moved"].map(|flags| sandbox.anns_credits(flags)), [100; 2]);

    sandbox.run("init game").succeeds();
    assert_eq!(sandbox.anns_credits("--dir game"), 10);
}

#[test]
fn a_copy_under_another_name_is_another_set() {
    let sandbox = Sandbox::empty();
    sandbox.run("init game").succeeds();
    sandbox.enrich_ann("--dir game");
    copy_folder(&sandbox.path("game"), &sandbox.path("sequel"));
    sandbox.rename("sequel/cards/game", "sequel/cards/sequel");
    copy_folder(&sandbox.path("game/cards/game"), &sandbox.path("game/cards/variant"));
    let sets = ["--dir sequel", "--dir game --set variant", "--dir game --set game"];
    assert_eq!(sets.map(|flags| sandbox.anns_credits(flags)), [10, 10, 100]);
}

#[test]
fn a_uid_is_no_part_of_the_content() {
    let sandbox = Sandbox::empty();
    sandbox.old_game(".");
    let played = || sandbox.json("play --players random --seed 1 --set ref-clash");
    let before = played();
    sandbox.run("user add ann --set ref-clash").succeeds().says("Wrote cards/ref-clash/set.uid");
    assert_eq!(played(), before);
}

#[test]
fn commands_that_start_together_agree_on_a_uid() {
    let sandbox = Sandbox::empty();
    sandbox.old_game(".");
    let running =
        ["a", "b", "c", "d"].map(|name| sandbox.command(&format!("user add {name} -q --set ref-clash")).spawn());
    assert_eq!(running.map(|child| child.unwrap().wait().unwrap().success()), [true; 4]);
    assert_eq!(each(&sandbox.json("scoreboard --set ref-clash")["users"], "name").len(), 4);
}

#[test]
fn a_damaged_uid_is_not_replaced() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.run("user add ann").succeeds();
    for damaged in ["", "<<<<<<< HEAD", "uid = 'refclash'\nid = 'ref-clash'"] {
        sandbox.write("cards/ref-clash/set.uid", damaged);
        sandbox.refuses("user show ann", "`cards/ref-clash/set.uid` is damaged");
        assert_eq!(sandbox.read("cards/ref-clash/set.uid"), damaged);
    }
}

#[cfg(unix)]
#[test]
fn a_set_that_cannot_be_given_a_uid_has_accounts_and_keeps_them_once_it_can() {
    let sandbox = Sandbox::empty();
    sandbox.old_game(".");
    // Unlike missing rights, this stops root too.
    std::os::unix::fs::symlink("nowhere", sandbox.path("cards/ref-clash/set.uid")).unwrap();
    sandbox.enrich_ann("--set ref-clash");
    std::fs::remove_file(sandbox.path("cards/ref-clash/set.uid")).unwrap();
    assert_eq!(sandbox.anns_credits("--set ref-clash"), 100);
    sandbox.rename("cards/ref-clash", "cards/saga");
    assert_eq!(sandbox.anns_credits("--set saga"), 100);
}

/// `results.json` is what the release that saved the database printed from it.
/// `now` without the keys that were added since `saved`.
fn with_keys_of(saved: &serde_json::Value, now: &serde_json::Value) -> serde_json::Value {
    use serde_json::Value::{Array, Object};
    match (saved, now) {
        (Object(saved), _) => saved.iter().map(|(key, old)| (key.clone(), with_keys_of(old, &now[key]))).collect(),
        (Array(_), Array(now)) => now.iter().enumerate().map(|(at, item)| with_keys_of(&saved[at], item)).collect(),
        _ => now.clone(),
    }
}

#[test]
fn accounts_of_format_1_stay_with_their_set_in_every_database() {
    let saved: serde_json::Value = serde_json::from_str(include_str!("../../formats/1/results.json")).unwrap();
    let sandbox = Sandbox::empty();
    sandbox.old_game(".");
    ["test.db", "backup.db"].into_iter().for_each(|file| sandbox.old_database(file));

    // A new game of the same name gets nothing, and takes nothing away.
    sandbox.run("init new --id ref-clash").succeeds();
    assert_eq!(sandbox.json("history --dir new")["battles"], serde_json::json!([]));
    for set in ["ref-clash", "ref-field"] {
        assert_eq!(with_keys_of(&saved[set], &sandbox.league(&format!("--set {set}"))[..].into()), saved[set]);
    }
    sandbox.rename("cards/ref-clash", "cards/saga");
    for database in ["test.db", "backup.db"] {
        let flags = format!("--set saga --db {database}");
        assert_eq!(with_keys_of(&saved["ref-clash"], &sandbox.league(&flags)[..].into()), saved["ref-clash"]);
        sandbox.run(&format!("battle ann bob --players random {flags}")).succeeds();
        let history = sandbox.json(&format!("history --limit 2 {flags}"));
        assert_eq!([&history["battles"][0]["id"], &history["battles"][1]["id"]], [5, 3]);
        assert_eq!(sandbox.json(&format!("db check {flags}"))["format"], 2);
    }
}

#[test]
fn games_that_shared_accounts_in_format_1_each_keep_them_and_then_part() {
    let sandbox = Sandbox::empty();
    sandbox.old_database("test.db");
    let [one, two] = ["one", "two"].map(|folder| {
        sandbox.old_game(folder);
        format!("--dir {folder} --set ref-clash")
    });
    let (credits, cards) = (sandbox.anns_credits(&one), sandbox.card_ids(&format!("collection ann {one}")));
    sandbox.run(&format!("trade accept Zoë 1 {one}")).succeeds();
    sandbox.run(&format!("battle ann bob --players random {one}")).succeeds();
    assert_eq!((sandbox.anns_credits(&two), sandbox.card_ids(&format!("collection ann {two}"))), (credits, cards));
    assert_eq!(sandbox.json(&format!("history {two}"))["battles"][0]["id"], 3);
    sandbox.run("db check").succeeds();
}

#[test]
fn accounts_of_format_1_stay_with_a_built_in_set() {
    let sandbox = Sandbox::empty();
    sandbox.old_database("test.db");
    let rekey = "UPDATE accounts SET set_key = 'clash', credits = 77 WHERE set_key = 'refclash';
                 UPDATE battles SET set_key = 'clash' WHERE set_key = 'refclash'";
    rusqlite::Connection::open(sandbox.path("test.db")).unwrap().execute_batch(rekey).unwrap();
    sandbox.run("init mine --from clash --id clash").succeeds();
    assert_eq!(["--dir mine", ""].map(|flags| sandbox.anns_credits(flags)), [10, 77]);
}
