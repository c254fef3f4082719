//! A spreadsheet that could mean two things is refused, and a flag settles it.

use serde_json::json;

use super::{after, assert_refused, mini};

#[test]
fn a_delimiter_proves_nothing_about_the_decimal_mark() {
    for table in
        ["id\tattack\nmoss-troll\t27,333\n", "id;attack\nmoss-troll;27.333\n", "id,attack\nmoss-troll,\"1,200\""]
    {
        assert_refused(&mini(table), "card import table", &["thousands or decimals", "--decimal-mark"]);
    }
    let sandbox = mini("id\tattack\nmoss-troll\t27,333\n");
    assert_refused(&sandbox, "card import table --decimal-mark comma", &["`27,333` is not a whole number"]);
    assert_eq!(after(&sandbox, "--decimal-mark .", "moss-troll")["attack"], 27_333);
}

#[test]
fn another_encoding_is_refused_and_the_flag_reads_it() {
    let table = "id,name\nmoss-troll,Тролль\n";
    let wide = table.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, name) in [(encoding_rs::WINDOWS_1251.encode(table).0.into_owned(), "windows-1251"), (wide, "utf-16le")]
    {
        let sandbox = mini(bytes);
        sandbox
            .write("cards/mini/more.toml", "card.ember-dart-2 = { name = 'Été', kind = 'spell', unfinished = true }");
        assert_refused(&sandbox, "card import table", &["--encoding"]);
        assert_eq!(after(&sandbox, &format!("--encoding {name}"), "moss-troll")["name"], "Тролль");
        assert_eq!(sandbox.json(&format!("card show ember-dart-2 --encoding {name}"))["name"], "Été");
    }
}

#[test]
fn the_flag_reads_a_patch_wherever_one_is_taken() {
    let sandbox = mini(b"card.moss-troll.name = 'Caf\xe9'");
    sandbox.run("card show moss-troll --patch table").exits(1).says("--encoding");
    assert_eq!(sandbox.json("card show moss-troll --patch table --encoding latin1")["name"], "Café");
    sandbox.run("compare table random random --players random --games 20 --encoding latin1").succeeds();
    mini("").run("card list --patch table").succeeds().says("`table` changes nothing");
    sandbox.run("card list --encoding klingon").exits(2).says("such as windows-1252");
}

#[test]
fn a_name_that_differs_only_in_its_marks_is_a_new_card() {
    let sandbox =
        mini("name,kind,element,hp,attack\nMoss Troll+,monster,plain,140,28\nMoss Troll*,monster,plain,9,9\n");
    assert_eq!(after(&sandbox, "", "moss-troll")["hp"], 100);
    assert_eq!(sandbox.json("card show moss-troll-plus")["hp"], 140);
    assert_eq!(sandbox.json("card show moss-troll-2")["name"], "Moss Troll*");
    assert_eq!(sandbox.json("card import table")["changes"], json!([]));
    sandbox.write("table", "name,kind,hp,attack\nMoss Troll 2,monster,1,1");
    assert_eq!(after(&sandbox, "", "moss-troll-2")["hp"], 9);
}

#[test]
fn a_rows_number_makes_no_second_card_of_a_name() {
    let sandbox = mini("id,name,kind,element,hp,attack\n1,Moss Troll,monster,plain,100,26\n");
    assert_refused(&sandbox, "card import table", &["the name `Moss Troll` is another card's", "--column 'id='"]);
    assert_eq!(after(&sandbox, "--column id=", "moss-troll")["attack"], 26);
}

#[test]
fn a_second_numbered_sheet_does_not_replace_the_first() {
    let sandbox = mini("id,name,hp,attack\n1,Peat Hound,40,12");
    assert_eq!(after(&sandbox, "", "1")["name"], "Peat Hound");
    sandbox.write("table", "id,name,hp,attack\n1,Fen Heron,30,15");
    assert_refused(&sandbox, "card import table", &["is called `Peat Hound`", "--column 'id='"]);
    assert_eq!(after(&sandbox, "--overwrite", "1")["name"], "Fen Heron");
}

#[test]
fn a_row_that_is_longer_than_the_header_is_refused() {
    assert_refused(
        &mini("id,attack,hp,price\nmoss-troll,1,200,3,\n"),
        "card import table",
        &["row 2: it has more cells than the header"],
    );
}

#[test]
fn a_formulas_error_is_refused_with_its_cell() {
    assert_refused(&mini(include_bytes!("saved/error-cell.xlsx")), "card import table", &["`#CALC!`; see B2"]);
    for error in ["#REF!", "#BEZUG!", "#N/A", "Err:502"] {
        let sandbox = mini(format!("id,name,kind,element,hp,attack\n{error},Peat Hound,monster,plain,40,12\n"));
        assert_refused(&sandbox, "card import table", &[&format!("`{error}`; see A2")]);
    }
}

#[test]
fn a_formulas_stand_in_value_is_refused() {
    let sandbox = mini(include_bytes!("saved/uncalculated.xlsx"));
    assert_refused(&sandbox, "card import table", &["see B2", "asks to be recalculated"]);
}

#[test]
fn a_merged_cell_counts_for_each_of_its_rows() {
    let sandbox = mini(include_bytes!("saved/merged.ods"));
    assert_eq!(after(&sandbox, "", "ember-dart")["description"], "From the bog.");
    assert_eq!(sandbox.json("card show moss-troll")["description"], "From the bog.");
}

#[test]
fn two_sheets_of_names_need_a_choice_and_an_empty_one_does_not() {
    let sandbox = mini(include_bytes!("saved/two-sheets.xlsx"));
    assert_refused(&sandbox, "card import table", &["`Cards`, `Print run`", "--sheet"]);
    assert_eq!(after(&sandbox, "--sheet cards", "moss-troll")["hp"], 90);
    let run = mini(include_bytes!("saved/empty-second-sheet.xlsx")).run("card import table").succeeds();
    run.prints("attack: 20 → 22").says("`Power` as attack").says("column `Class` is not imported");
}

#[test]
fn two_columns_for_one_key_need_a_choice() {
    let sandbox = mini("Name,ATK,Power\nMoss Troll,1,2");
    assert_refused(&sandbox, "card import table", &["columns B and C are both `attack`", "--column 'Power='"]);
    assert_eq!(after(&sandbox, "--column Power=", "moss-troll")["attack"], 1);
    assert_eq!(after(&mini("Name,Power,attack\nMoss Troll,1,2"), "", "moss-troll")["attack"], 2);
}
