//! Sheets that were not written for this format.

use serde_json::json;

use super::{after, assert_refused, mini};
use crate::sandbox::Sandbox;

#[test]
fn common_titles_and_kinds_are_understood() {
    let hound = after(&mini("Name,Type,Element,ATK,Health\nPeat Hound,Creature,plain,12,40\n"), "", "peat-hound");
    assert_eq!(json!([hound["kind"], hound["attack"], hound["hp"]]), json!(["monster", 12, 40]));
    let troll = after(&mini("Name,ATK,DEF,Health\nMoss Troll,99,9,10\n"), "", "moss-troll");
    assert_eq!(json!([troll["attack"], troll["defense"], troll["hp"]]), json!([99, 9, 10]));
}

#[test]
fn flags_name_a_designers_own_columns_and_kinds() {
    let sandbox =
        mini("Card Name,Card Type,Card HP,Card Strength\nPeat Hound,Minion,40,12\nBog,Land,,\nElk,Huge Beast,9,9");
    assert_refused(
        &sandbox,
        "card import table",
        &["`Card Strength` is not imported", "--kind 'Land=monster'", "`Huge Beast`"],
    );
    assert_refused(&sandbox, "card import table --column Card_Strenght=attack", &["did you mean `Card Strength`?"]);
    let flags = "--column 'Card Strength=attack' --column 'Card HP=hp' --kind *=skip --kind Beast=monster";
    assert_eq!(after(&sandbox, flags, "peat-hound")["attack"], 12);
    assert_eq!(sandbox.json("card list")["cards"].as_array().unwrap().len(), 4);

    let sandbox = mini("Karta,Moc\nMoss Troll,7");
    assert_refused(&sandbox, "card import table", &["`Karta`, `Moc`", "--column 'Karta=name'"]);
    assert_eq!(after(&sandbox, "--column Karta=name --column B=attack", "moss-troll")["attack"], 7);
}

#[test]
fn placeholders_comments_and_spare_rows_are_passed_over() {
    let sandbox = mini(
        "id,name,kind,element,race,hp,attack,defense,effects\n# attack is per hit\n\
         1,Peat Hound,monster,plain,N/A,40,12,~,-\n2,,,,,,,,\n3,,,,,0,0,,\n,SPELLS,,,,,,,\n,Total,,,,40,12,,\n",
    );
    let imported = sandbox.json("card import table");
    assert_eq!(imported["skipped_rows"], json!([2, 4, 5, 6, 7]));
    let keys: Vec<_> = imported["changes"][0]["keys"].as_array().unwrap().iter().map(|key| &key["key"]).collect();
    assert_eq!(json!(keys), json!(["name", "kind", "element", "attack", "hp"]));
}

#[test]
fn a_spells_zero_hp_is_skipped_and_any_other_is_not() {
    let table = "name,kind,hp,attack,target,code\nSting,spell,0,0,foe,target.add_hp(-5);\n";
    assert_eq!(after(&mini(table), "", "sting")["collectible"], true);
    assert_refused(&mini(table.replace("0,0", "3,0")), "card import table", &["`hp` is only for monsters"]);
}

#[test]
fn translated_switches_are_read() {
    for (word, meant) in [("ЛОЖЬ", false), ("FAŁSZ", false), ("Sí", true), ("✓", true)] {
        assert_eq!(after(&mini(format!("id,collectible\nmoss-troll,{word}")), "", "moss-troll")["collectible"], meant);
    }
}

#[test]
fn it_offers_to_make_elements_and_races() {
    let sandbox = mini(
        "name,kind,element,tribe,hp,attack\nPeat Hound,creature,Marsh,Bog Folk,40,12\nFen Heron,creature,marsh,,30,15\n",
    );
    sandbox.run("card import table --dry-run").succeeds().prints("+ element marsh\n+ race bog-folk\n").says("--create");
    assert_refused(&sandbox, "card import table", &["no element `Marsh`, race `Bog Folk`", "--create"]);
    assert_eq!(after(&sandbox, "--create", "fen-heron")["element"], "marsh");
    assert_eq!(sandbox.json("card import table")["changes"], json!([]));
}

#[test]
fn a_card_without_an_element_gets_none() {
    let sandbox = Sandbox::with_set("ref-field");
    sandbox.write("table", "Name,Element,Attack,Health\nPeat Hound,,12,40\n");
    assert_eq!(after(&sandbox, "--create", "peat-hound")["element"], json!(null));
    assert_eq!(sandbox.json("card import table")["changes"], json!([]));
}

#[test]
fn a_spell_with_only_text_is_kept_unfinished_until_it_gets_code() {
    let sandbox = mini("name,kind,hp,attack,description\nPeat Hound,monster,40,12,\nSting,spell,,,Deal 5 damage.\n");
    assert_eq!(after(&sandbox, "", "sting")["description"], "Deal 5 damage.");
    sandbox.run("check").succeeds().prints("card `sting` is unfinished").prints("and 1 warning.");
    let is_ever_drawn =
        || (0..12).any(|seed| sandbox.run(&format!("deck show random --seed {seed}")).stdout.contains("sting"));
    assert!(!is_ever_drawn());
    sandbox.run("balance sting --players random").exits(1).says("`sting` is unfinished");
    let state = sandbox.json("explain moss-troll,sting moss-troll,ember-dart 'summon a1' 'summon b1' 'cast a2'");
    assert_eq!(state["state"]["cards"]["b1"]["hp"], 100, "{state}");

    assert_eq!(sandbox.json("card import table")["changes"], json!([]));
    let export = sandbox.run("card list --csv").stdout;
    sandbox.run_with_input("card import -", &export).succeeds().prints("No changes");
    sandbox.run_with_input("card import -", "id,target,code\nsting,foe,target.add_hp(-5);").succeeds();
    assert!(is_ever_drawn());
}

#[test]
fn a_number_that_is_left_open_makes_a_new_card_unfinished() {
    let sandbox = mini("name,kind,attack,hp\nOoze,creature,X,1+*");
    assert_eq!(after(&sandbox, "", "ooze")["unfinished"], true);
    assert_eq!(sandbox.json("card import table")["changes"], json!([]));
    assert_refused(&mini("name,attack\nMoss Troll,X"), "card import table", &["`X` is not a number"]);
}

#[test]
fn a_synonym_counts_only_if_its_cells_bear_it_out() {
    let sandbox = mini("Name,Health,ATK,Art,Keywords\nMoss Troll,90,,A troll: mossy,Charge");
    let keys = &sandbox.json("card import table")["changes"][0]["keys"];
    assert_eq!(*keys, json!([{ "key": "hp", "before": "100", "after": "90" }]));
}

#[test]
fn letters_alone_make_no_header_of_the_first_card() {
    assert_refused(
        &mini("Moss Troll,7\nEmber Dart,"),
        "card import table --column A=name --column B=attack",
        &["no header row"],
    );
}

#[test]
fn a_column_of_abilities_is_effects_or_text_as_its_cells_show() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.run_with_input("card import -", "id,Ability\nsmith,Buff 5").succeeds().prints("effects: (none) → buff=5");
    sandbox.run_with_input("card import -", "id,Ability\nsmith,Hits hard.").succeeds().prints("description: (none)");
}

#[test]
fn mistakes_are_told_once_for_each_cause() {
    let rows: String = (0..200).map(|number| format!("Elk {number},monster,{number}.5,\n")).collect();
    let sandbox = mini(format!("name,kind,attack,hp\n{rows}Bog,land,1,1"));
    let run = sandbox.run("card import table").exits(1).says("and 187 more").says("`land` is no kind");
    assert_eq!(run.stderr.matches("is not a whole number").count(), 1);

    sandbox.write("table", format!("name,kind,attack,hp\n{}", rows.replace(".5", "")));
    let run = sandbox.run("card import table").exits(1).says("--default hp=");
    assert_eq!(run.stderr.matches("has no `hp`").count(), 1);
    assert_eq!(after(&sandbox, "--default hp=30", "elk-7")["hp"], 30);
}

#[test]
fn an_import_that_understood_no_column_fails() {
    for table in ["Name,Might,Grit\nMoss Troll,1,2", "id,name,Might\nmoss-troll,Moss Troll,1"] {
        assert_refused(&mini(table), "card import table", &["no column was understood", "--column 'Might=attack'"]);
    }
}
