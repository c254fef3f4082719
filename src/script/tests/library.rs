//! The functions that a set's scripts share.

use crate::catalog::Catalog;
use crate::content::{Folder, Problems, load, play_hash};

fn set(library: &str, callers: usize) -> Result<Catalog, Problems> {
    let card = |number| format!("card.c{number} = {{ kind = 'magic', attack = 1, code = 'me.carry(two());' }}\n");
    let set =
        format!("set = {{ mode = 'clash', library = 'lib.rhai' }}\n{}", String::from_iter((0..callers).map(card)));
    let files = [("cards/test/set.toml".to_owned(), set), ("scripts/lib.rhai".to_owned(), library.to_owned())];
    load(&Folder::in_memory(files), "test", &[])
}

#[test]
fn a_script_borrows_just_what_it_calls() {
    let library = "fn two() {\n  `${one()}`.len + 1\n} // }\nfn one(n) { n }\n\nprivate fn one() { 1 }";
    let script = &set(library, 1).unwrap().scripts[0];
    assert_eq!(script.as_written(), "me.carry(two());");
    assert_eq!(script.source, "me.carry(two());\n;\nfn two() {\n  `${one()}`.len + 1\n}\nfn one() { 1 }");
    let place = |file: &str, line| (file.to_owned(), line);
    let places = [place("cards/test/set.toml", 2), place("scripts/lib.rhai", 2), place("scripts/lib.rhai", 6)];
    assert_eq!([1, 4, 6].map(|line| script.place(line)), places);
}

#[test]
fn the_library_counts_in_both_fingerprints() {
    let sets = ["fn two() { 2 }", "fn two() { 3 }", "fn two() { 2 } fn spare() {}"].map(|text| set(text, 1).unwrap());
    for other in &sets[1..] {
        assert!(sets[0].content_hash != other.content_hash && play_hash(&sets[0]) != play_hash(other));
    }
}

#[test]
fn what_all_scripts_borrow_together_is_bounded() {
    let library = format!("fn two() {{ {} 2 }}", " ".repeat(60_000));
    assert!(set(&library, 250).is_ok());
    assert!(set(&library, 300).unwrap_err().to_string().contains("16 MiB"));
}

#[test]
fn a_missing_library_is_one_error() {
    let set =
        "set = { mode = 'clash', library = 'lib.rhai' }\ncard.c = { kind = 'magic', attack = 1, code = 'two();' }";
    let problems =
        load(&Folder::in_memory([("cards/test/set.toml".to_owned(), set.to_owned())]), "test", &[]).unwrap_err();
    assert!(matches!(&problems[..], [one] if one.message.contains("does not exist")), "{problems}");
}
