//! What a spreadsheet's rows do to a set.

use std::path::Path;

use serde_json::json;

use super::{CLASH_CARDS, assert_refused, card_files};
use crate::sandbox::{REPOSITORY, Sandbox, copy_folder};

/// The fixtures and the shipped sets, each set with its id.
fn every_set() -> (Sandbox, Vec<String>) {
    let sandbox = Sandbox::with_fixtures();
    for folder in ["cards", "scripts"] {
        copy_folder(&Path::new(REPOSITORY).join(folder), &sandbox.path(folder));
    }
    copy_folder(&Path::new(crate::sandbox::FIXTURES).join("scripts"), &sandbox.path("scripts"));
    let sets = sandbox.json("sets")["sets"]
        .as_array()
        .unwrap()
        .iter()
        .map(|set| set["id"].as_str().unwrap().to_owned())
        .collect();
    (sandbox, sets)
}

#[test]
fn export_then_import_changes_nothing() {
    let (sandbox, sets) = every_set();
    let before = card_files(&sandbox);
    for set in sets {
        sandbox.write("cards.csv", sandbox.run(&format!("card list --csv --set {set}")).succeeds().stdout);
        let imported = sandbox.json(&format!("card import cards.csv --set {set}"));
        assert_eq!(imported["changes"], json!([]), "{set}");
        assert_eq!(
            imported["unchanged"],
            sandbox.json(&format!("card list --set {set}"))["cards"].as_array().unwrap().len()
        );
    }
    assert!(card_files(&sandbox) == before);
}

#[test]
fn a_row_holds_all_of_its_card() {
    let (sandbox, sets) = every_set();
    for set in sets {
        let export = || sandbox.run(&format!("card list --csv --set {set}")).succeeds().stdout;
        let rows = |csv: &str| {
            let without_fingerprint =
                |row: csv::StringRecord| csv::StringRecord::from_iter(row.iter().take(row.len() - 1));
            let rows = csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap);
            rows.map(without_fingerprint).collect::<Vec<_>>()
        };
        let original = export();
        let mut copies = csv::Writer::from_writer(original.clone().into_bytes());
        for row in rows(&original) {
            let id = format!("zz-{}", &row[0]);
            copies.write_record([id.as_str()].into_iter().chain(row.iter().skip(1)).chain([""])).unwrap();
        }
        let copies = String::from_utf8(copies.into_inner().unwrap()).unwrap();
        sandbox.run_with_input(&format!("card import - --set {set}"), &copies).succeeds();
        assert_eq!(rows(&export()), rows(&copies), "{set}");
    }
}

#[test]
fn a_dry_run_lists_what_an_import_then_writes() {
    let sandbox = Sandbox::with_set("ref-clash");
    let before = sandbox.read(CLASH_CARDS);
    sandbox.write(
        "edits.csv",
        "id,kind,element,race,attack,effects,notes\n\
         Smith,Monster,Fire,,26,silence; Buff=15,hot\n\
         diver,monster,water,human,28,,\n\
         frost-wyrm,monster,water,dragon,41,,\n",
    );
    let dry = sandbox.run("card import edits.csv --dry-run").succeeds().says("column `notes`");
    dry.prints("race: human → (none)").prints("attack: 25 → 26").prints("1 changed, 1 new, 1 unchanged");
    assert_eq!(sandbox.read(CLASH_CARDS), before);

    assert_eq!(sandbox.json("card import edits.csv")["files"], json!([CLASH_CARDS]));
    let expected = before.replace(
        r#"race = "human", element = "fire", attack = 25 }"#,
        r#"element = "fire", attack = 26, effects = ["silence", { buff = 15 }] }"#,
    ) + "frost-wyrm = { kind = \"monster\", element = \"water\", race = \"dragon\", attack = 41 }\n";
    assert_eq!(sandbox.read(CLASH_CARDS), expected);
    sandbox.run("card import edits.csv").succeeds().prints("No changes");
}

#[test]
fn awkward_text_rules_and_code_survive_the_trip() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.write(
        "patch.toml",
        r#"[card.smith]
        name = "=SUM(A1), \"Big\" 鍛冶"
        description = "'+{amount}; two\nlines"
        amount = -5
        rules = [
          { on = "after", if.foe.race = ["elf", "ork"], unless.result = "tie", to = "foe", stack = { buff = "-amount" } },
          { on = "damage", scale_damage = 1.25 },
          { on = "reveal", code = "print(\"a, b\");" },
        ]
        [card.tidal-wave]
        on = "after"
        code = "// Grows.\nme.add_attack(1);""#,
    );
    let export = sandbox.run("card list --csv --patch patch.toml").succeeds().prints("\"'=SUM(A1)").stdout;
    let patched = sandbox.json("card list --patch patch.toml");
    sandbox.run_with_input("card import -", &export).succeeds().prints("2 changed");
    assert_eq!(sandbox.json("card list"), patched);
    sandbox.run_with_input("card import -", &export).succeeds().prints("agrees with");
}

#[test]
fn rows_without_an_id_go_by_name() {
    let sandbox = Sandbox::with_set("ref-clash");
    let rows = "Name,Kind,Element,Damage\nEmber Whelp,monster,fire,21\nKing's Guard,monster,normal,9\n";
    sandbox.run_with_input("card import - --into more/new.toml", rows).succeeds();
    assert_eq!(sandbox.json("card show ember-whelp")["attack"], 21);
    assert_eq!(
        sandbox.read("cards/ref-clash/more/new.toml"),
        "[card.kings-guard]\nname = \"King's Guard\"\nkind = \"monster\"\nelement = \"normal\"\nattack = 9\n"
    );
}

#[test]
fn a_new_id_that_looks_like_a_slip_gets_a_warning() {
    let rows = "id,kind,element,attack\nsmtih,monster,fire,25\ndiver,monster,water,28\ndivers,monster,water,29";
    let run = Sandbox::with_set("ref-clash").run_with_input("card import -", rows).succeeds().prints("2 new");
    assert_eq!(run.says("row 2 is a new card `smtih`, and no row is `smith`").stderr.lines().count(), 1);
}

#[test]
fn every_bad_row_is_named_with_its_cause() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.write(
        "bad.csv",
        "Draft\n\nid,element,attack,effects\nmilitia,normal,31,\nsmith,fier,2.5,\n\ndivr,water,3,\nranger,grass,1,200,x\n\
         Smith,fire,#REF!,slience\nwar-drum,normal,18\n,fire,9,\n",
    );
    assert_refused(
        &sandbox,
        "card import bad.csv",
        &[
            "row 5 (smith): `element`: there is no element `fier`; did you mean `fire`?",
            "row 5 (smith): `attack`: `2.5` is not a whole number",
            "row 7: there is no card `divr`, and a new card needs a `kind`; did you mean `diver`?",
            "row 8: it has more cells than the header",
            "row 9 (smith): row 5 is the same card",
            "the spreadsheet error `#REF!`",
            "did you mean `silence`?",
            "row 10 (war-drum): `effects`: the row ends before this cell",
            "row 11: it has neither an id nor a name",
        ],
    );
}

#[test]
fn an_import_that_would_not_pass_check_changes_no_file() {
    let sandbox = Sandbox::with_set("ref-clash");
    for (rows, cause) in [
        ("id,attack\nmilitia,31\nsmith,-1", "row 3 (smith)"),
        ("id,attack\nsmith,", "row 2 (smith)"),
        ("id,on\nsmith,after", "row 2 (smith)"),
        ("id,script\nleech,../../outside.rhai", "row 2 (leech)"),
        ("id,code\ntidal-wave,foe.add_atack(5);", "add_attack"),
    ] {
        sandbox.write("bad.csv", rows);
        assert_refused(&sandbox, "card import bad.csv", &["would not pass `check`", cause]);
    }
    assert_refused(&sandbox, "card import bad.csv --patch card.smith.attack=1", &["--patch"]);
    assert_refused(&sandbox, "card import gone.csv", &["`gone.csv` does not exist"]);
    Sandbox::empty().run("card import -").exits(1).says("no game folder");
}
