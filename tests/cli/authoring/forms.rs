//! The ways in which one table gets saved.

use serde_json::{Value, json};

use super::assert_refused;
use crate::sandbox::Sandbox;

const CLEAN: &str = "id,name,attack,effects\nsmith,Forgeron d’été,1200,\"silence; buff=15\"\ndiver,diver,30,\n";

fn changes(sandbox: &Sandbox, bytes: &[u8], flags: &str) -> Value {
    sandbox.write("table", bytes);
    let mut changes = sandbox.json(&format!("card import table --dry-run {flags}"))["changes"].take();
    changes.as_array_mut().unwrap().iter_mut().for_each(|change| change["row"] = Value::Null);
    changes
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_form_gives_the_same_changes() {
    let sandbox = Sandbox::with_set("ref-clash");
    let expected = changes(&sandbox, CLEAN.as_bytes(), "");
    assert_eq!(expected[0]["keys"][1], json!({ "key": "attack", "before": "25", "after": "1200" }));
    let (semicolons, tabs) = (CLEAN.replace(',', ";"), CLEAN.replace(',', "\t").replace('\n', "\r\n"));
    let texts = [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace("1200", "\"1,200\"").replace("30", "30.0"),
        CLEAN.replace(',', " , "),
        CLEAN.replace("1200", "１２００").replace("silence", "ｓｉｌｅｎｃｅ"),
        format!("sep=;\n{}", semicolons.replace("1200", "1.200").replace("30", "30,00")),
        format!("\"My cards, v2\",,,\nName,,,\n,,,\n\n{},,,\n{}", CLEAN, CLEAN.lines().next().unwrap()),
        ", EFFECTS ,Damage,Name, Id\n,\"Silence, Buff 15\",1 200,Forgeron d’été,Smith\n,,30,,diver".to_owned(),
    ];
    let encoded = [
        utf16(&format!("\u{feff}{tabs}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{CLEAN}"), u16::to_be_bytes),
        include_bytes!("saved/libreoffice.xlsx").to_vec(),
        include_bytes!("saved/libreoffice.ods").to_vec(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain(encoded) {
        assert_eq!(changes(&sandbox, &bytes, ""), expected, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_workbook_with_several_tables_needs_a_choice() {
    let sandbox = Sandbox::with_set("ref-clash");
    let merged = changes(&sandbox, include_bytes!("saved/sheets.xlsx"), "--sheet merged");
    assert_eq!([&merged[0]["keys"][0]["after"], &merged[1]["keys"][0]["after"]], ["elf", "elf"]);
    assert_refused(&sandbox, "card import table", &["`Merged`, `Mangled` may all hold cards; pick one with --sheet"]);
    assert_refused(&sandbox, "card import table --sheet mreged", &["did you mean `Merged`?"]);
    assert_refused(
        &sandbox,
        "card import table --sheet mangled",
        &[
            "row 2 (smith): `attack`: `1.234` is not a whole number",
            "row 3 (diver): `attack`: the cell holds a date",
            "row 4 (ranger): `attack`: the cell holds a formula that was never calculated",
        ],
    );
}

#[test]
fn damage_and_doubt_are_named() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.run_with_input("card import -", "id,name\nsmith,Éclair\ndiver,Łódź").succeeds();
    assert_eq!(changes(&sandbox, "id,name\nsmith,Ã‰clair".as_bytes(), ""), json!([]));
    sandbox.run_with_input("card import -", "id,name\nmilitia,Town Guard").succeeds();
    assert_eq!(changes(&sandbox, "id,name\nmilitia,Town\u{a0}Guard".as_bytes(), ""), json!([]));
    let files: [(&[u8], &str); 7] = [
        ("id,name\nranger,CafÃ©".as_bytes(), "looks like `Café` opened in the wrong encoding"),
        ("id,name\ndiver,?ód?".as_bytes(), "turned letters of `Łódź` into `?`"),
        (
            b"id,description\nsmith,\"open\ndiver,shut\n",
            "row 2 (smith): `description`: the cell holds a quotation mark",
        ),
        (b"id,attack\nsmith,30.000", "could be for thousands or decimals"),
        (b"id,attack,Damage\nsmith,1,2", "columns B and C are both `attack`"),
        (b"smith,30\n", "no header row"),
        (b"", "no header row"),
    ];
    for (bytes, cause) in files {
        sandbox.write("table", bytes);
        assert_refused(&sandbox, "card import table", &[cause]);
    }
    for name in ["cut.xlsx", "cut.ods", "cut.xls"] {
        sandbox.write(name, &include_bytes!("saved/sheets.xlsx")[..900]);
        assert_refused(&sandbox, &format!("card import {name}"), &["not a readable workbook"]);
    }
}

#[test]
fn repeated_headers_push_no_row_out() {
    let sandbox = Sandbox::with_set("ref-clash");
    assert_eq!(changes(&sandbox, ("id,attack\n".repeat(60_000) + "smith,7").as_bytes(), "")[0]["card"], "smith");
    sandbox.write("table", "id,attack\n".to_owned() + &"smith,1\n".repeat(50_001));
    assert_refused(&sandbox, "card import table", &["limit of 50,000 cards"]);
}

#[test]
fn columns_that_are_passed_over_are_named_even_when_quiet() {
    let run =
        Sandbox::with_set("ref-clash").run_with_input("card import - -q", "id,,atack,price\nsmith,x,9,1").succeeds();
    run.says("column `atack` is not imported; did you mean `attack`?").says("`B (no title)`");
}
