//! Tags, numbers, targets, options and the like, through a spreadsheet and `card new`.

use serde_json::json;

use super::{MINI_FILE, after, assert_refused, card_files, mini};
use crate::sandbox::Sandbox;

const SETTINGS: &str = "set.mode = 'field'\nrules = { monsters = 1, magic = 1 }\n";
const CARDS: &str = r#"
[card.wolf]
kind = "monster"
attack = 5
hp = 9
tags = ["beast", "pack leader"]
flags = ["guard"]
target = { side = "foe", position = 2 }
rules = [{ on = "summon", to = "target", add_hp = "-bite", if.count = { of = "allies", where.tag = "beast", at_least = 2 } }]

[card.wolf.numbers]
turns = 2 # long enough
bite = 3 # sharp

[card.wolf.abilities.howl]
name = "Howl"
rules = [{ to = "allies", add_attack = "bite", lasts = "turns" }]

[card.fork]
kind = "magic"
target = "foe"
numbers.bite = 7
options.burn.rules = [{ to = "target", add_hp = "-bite" }]
options.rest = { target = "none", code = """
// Draws.
me.draw(1);""" }

[card]
pit = { kind = "magic", trap = true, rules = [{ on = "before_attack", of = "foe", cancel = true }] }
swap = { kind = "magic", target = ["ally", { side = "ally", zone = "reserve" }], code = "target.withdraw(); target2.summon();" }
dart = { kind = "magic", target = { side = "foe", position = 1 }, numbers.a = 1, numbers.b = 2, code = "target.add_hp(-1);" }
"#;

fn rich(table: &str) -> Sandbox {
    let sandbox = mini(table);
    sandbox.write(MINI_FILE, format!("{SETTINGS}{CARDS}"));
    sandbox
}

fn export(sandbox: &Sandbox) -> String {
    sandbox.run("card list --csv").succeeds().stdout.clone()
}

#[test]
fn an_export_changes_nothing_and_rebuilds_every_card() {
    let sandbox = rich("");
    let (table, before) = (export(&sandbox), card_files(&sandbox));
    assert!(table.contains(",numbers.a,numbers.b,numbers.bite,numbers.turns,"), "{table}");
    sandbox.write("table", &table);
    sandbox.run("card import table --overwrite").succeeds().prints("No changes");
    assert!(card_files(&sandbox) == before);

    sandbox.write(MINI_FILE, format!("{SETTINGS}card.zz = {{ kind = 'monster', attack = 1, hp = 1 }}"));
    sandbox.run("card import table --overwrite").succeeds();
    assert!(export(&sandbox).starts_with(&table), "{}", sandbox.read(MINI_FILE));
}

#[test]
fn a_number_is_changed_added_or_removed_where_it_stands() {
    let sandbox = rich("id,numbers.bite,numbers.a,numbers.more\nwolf,4,,\nfork,7,,1\ndart,,,");
    assert_eq!(after(&sandbox, "", "wolf")["numbers"], json!({ "bite": 4, "turns": 2 }));
    let cards = CARDS.replace("3 # sharp", "4 # sharp").replace("= 7\n", "= 7\nnumbers.more = 1\n");
    assert_eq!(sandbox.read(MINI_FILE), format!("{SETTINGS}{}", cards.replace("numbers.a = 1, ", "")));
}

#[test]
fn keys_that_a_file_has_in_another_form_are_replaced_whole() {
    let sandbox = rich("id,position\ndart,3");
    assert_eq!(after(&sandbox, "", "dart")["targets"][0]["text"], "the foe at position 3");
    sandbox.write("table", "id;options\nfork;\"up.rules = [{ draw = 1 }], down = { rules = [{ draw = 2 }] }\"");
    let options = &after(&sandbox, "", "fork")["options"];
    assert_eq!(options[1], json!({ "id": "down", "name": "down", "targets": [], "text": "You draw 2 cards." }));
    sandbox.write("table", "id,abilities,tags,flags,fingerprint\nwolf,,Beast; old,stealth,");
    let wolf = after(&sandbox, "", "wolf");
    assert_eq!(json!([wolf["abilities"], wolf["tags"], wolf["flags"]]), json!([[], ["beast", "old"], ["stealth"]]));
}

#[test]
fn a_wrong_cell_is_refused_with_its_column() {
    for (table, cause) in [
        ("id,numbers.bite\nwolf,lots", "in `numbers.bite`, `lots`"),
        ("id,numbers.bite\nwolf,", "row 2 (wolf)"),
        ("id,numbers.bite,numbers.bite\nwolf,1,2", "columns B and C"),
        ("id,numbers.two words\nwolf,1", "a script could not write"),
        ("id,options\nfork,burn = { rules", "each is written like"),
        ("id,target\nswap,{ side", "a target is written like"),
    ] {
        assert_refused(&rich(table), "card import table", &[cause]);
    }
}

#[test]
fn a_designers_own_columns_of_these_names_are_not_taken_for_keys() {
    let sandbox = mini("name,hp,attack,Abilities,Flags,Options\nImp,3,4,Flies by night.,todo,foil");
    let imp = after(&sandbox, "", "imp");
    assert_eq!(json!([imp["description"], imp["flags"]]), json!(["Flies by night.", []]));
}

#[test]
fn a_new_card_gets_an_element_only_while_all_others_have_one() {
    let sandbox = mini("name,hp,attack\nImp,3,4");
    sandbox.run("card new ox --element ''").succeeds();
    sandbox.run("card new elk").succeeds();
    assert_eq!(after(&sandbox, "", "imp")["element"], json!(null));
    for card in ["ox", "elk"] {
        let shown = sandbox.json(&format!("card show {card}"));
        assert_eq!(json!([shown["element"], shown["attack"]]), json!([null, 20]));
    }
}

#[test]
fn card_new_takes_the_keys_and_copies_them() {
    let sandbox = rich("");
    let flags = "--tags old --numbers n=2 --trap true --rule '{ on = \"cast\", of = \"foe\", draw = \"n\" }'";
    assert_eq!(sandbox.json(&format!("card new spy {flags}"))["placeholders"], json!(["kind"]));
    assert_eq!(sandbox.json("card show spy")["text"], "Trap: When the opponent casts a magic card, you draw 2 cards.");
    for card in ["wolf", "fork", "swap"] {
        sandbox.run(&format!("card new {card}-2 --like {card}")).succeeds();
        let [old, new] = [card.to_owned(), format!("{card}-2")].map(|id| sandbox.json(&format!("card show {id}")));
        assert_eq!(old["text"], new["text"]);
    }
}
