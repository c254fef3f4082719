//! An export that is imported after the set has moved on.

use serde_json::json;

use super::{MINI_FILE, after, assert_refused, mini};
use crate::sandbox::Sandbox;

/// With its export in `table`.
fn exported() -> Sandbox {
    let sandbox = mini("");
    sandbox.write("table", sandbox.run("card list --csv").succeeds().stdout);
    sandbox
}

#[test]
fn later_edits_stay_and_the_sheets_own_come_in() {
    let sandbox = exported();
    sandbox.edit(MINI_FILE, "attack = 20", "attack = 31, price = 4");
    sandbox
        .run("card import table")
        .succeeds()
        .prints("No changes")
        .says("`attack` of moss-troll, `price` of moss-troll");
    sandbox.edit("table", ",100,", ",120,");
    let troll = after(&sandbox, "", "moss-troll");
    assert_eq!(json!([troll["attack"], troll["price"], troll["hp"]]), json!([31, 4, 120]));
    assert_eq!(after(&sandbox, "--overwrite", "moss-troll")["attack"], 20);
}

#[test]
fn a_value_that_both_changed_needs_a_choice() {
    for (side, attack) in [("set", 31), ("sheet", 26)] {
        let sandbox = exported();
        sandbox.edit(MINI_FILE, "attack = 20", "attack = 31");
        sandbox.edit("table", ",20,", ",26,");
        assert_refused(&sandbox, "card import table", &["row 3 (moss-troll): `attack`", "has `31`", "--prefer sheet"]);
        assert_eq!(after(&sandbox, &format!("--prefer {side}"), "moss-troll")["attack"], attack);
    }
}

#[test]
fn one_file_can_be_edited_and_imported_again_and_again() {
    let sandbox = exported();
    let untouched = sandbox.read("table");
    for (old, new) in [(20, 26), (26, 20), (20, 27), (27, 28)] {
        sandbox.edit("table", &format!(",{old},"), &format!(",{new},"));
        assert_eq!(after(&sandbox, "", "moss-troll")["attack"], new);
    }
    sandbox.write("copy.csv", untouched);
    assert_eq!(
        sandbox.json("card import copy.csv")["kept"],
        json!([{ "row": 3, "card": "moss-troll", "key": "attack" }])
    );
    sandbox.edit(MINI_FILE, "attack = 28", "attack = 31");
    assert_eq!(after(&sandbox, "", "moss-troll")["attack"], 31);
}

#[test]
fn a_removed_card_stays_removed_and_a_copied_row_is_a_new_one() {
    let sandbox = exported();
    let row = sandbox.read("table").lines().last().unwrap().replace("moss-troll,Moss Troll", "elk,Elk");
    sandbox.write("table", sandbox.read("table") + row.as_str());
    sandbox.edit(MINI_FILE, "ember-dart =", "# ember-dart =");
    sandbox.run("card import table").succeeds().prints("+ elk").prints("1 new").says("the removal of ember-dart");
}

#[test]
fn an_untouched_cell_need_not_be_a_value_any_more() {
    let sandbox = exported();
    sandbox.write(MINI_FILE, sandbox.read(MINI_FILE).replace("plain", "plains"));
    assert_eq!(after(&sandbox, "", "moss-troll")["element"], "plains");
}

#[test]
fn saved_exports_keep_their_meaning() {
    let sandbox = mini("id,attack,hp,fingerprint\nmoss-troll,20,120,a05e438ff5ca38gad5736");
    sandbox.edit(MINI_FILE, "attack = 20", "attack = 31");
    assert_eq!(after(&sandbox, "", "moss-troll")["attack"], 31);
}
