//! `card new`.

use serde_json::json;

use super::{CLASH_CARDS, assert_refused, card_files};
use crate::sandbox::Sandbox;

#[test]
fn a_card_is_added_in_the_style_of_its_file() {
    let sandbox = Sandbox::with_set("ref-clash");
    let before = sandbox.read(CLASH_CARDS);
    let flags = "--kind monster --element Water --attack 40 --effects silence --effects buff=-5";
    sandbox.run(&format!("card new 'Frost Wyrm' {flags}")).succeeds().prints("Added `frost-wyrm`");
    let line = r#"frost-wyrm = { name = "Frost Wyrm", kind = "monster", element = "water", attack = 40, effects = ["silence", { buff = -5 }] }"#;
    assert_eq!(sandbox.read(CLASH_CARDS), format!("{before}{line}\n"));
}

#[test]
fn a_bare_name_makes_a_valid_card_and_names_its_placeholders() {
    let sandbox = Sandbox::with_fixtures();
    for (arguments, placeholders) in [
        ("imp --set ref-clash", json!(["kind", "attack"])),
        ("ox --set ref-field --hp 90", json!(["kind", "attack", "defense"])),
        ("salve --set ref-field --kind magic", json!(["target", "amount", "code"])),
        ("omen --set ref-field --target none", json!(["kind", "amount", "code"])),
    ] {
        assert_eq!(sandbox.json(&format!("card new {arguments}"))["placeholders"], placeholders);
    }
    assert_eq!(sandbox.json("card show ox --set ref-field")["hp"], 90);
}

#[test]
fn a_copy_takes_every_key_that_is_not_given() {
    let sandbox = Sandbox::with_set("ref-field");
    let before = card_files(&sandbox);
    let added = sandbox.json("card new drain --like sap --amount -30 --position '' --dry-run");
    assert_eq!(
        added["toml"],
        "[card.drain]\nkind = \"magic\"\namount = -30\ntarget = \"foe\"\nscript = \"sharpen.rhai\"\n"
    );
    assert!(card_files(&sandbox) == before);
}

#[test]
fn a_bad_card_is_refused() {
    let sandbox = Sandbox::with_set("ref-clash");
    for (arguments, cause) in [
        ("Ember_Whelp", "has a card `ember-whelp` already"),
        ("'!?'", "no letter or digit"),
        ("imp --element watr", "--element: there is no element `watr`; did you mean `water`?"),
        ("imp --attack lots", "--attack: `lots` is not a number"),
        ("imp --rules '{ on = '", "--rules: "),
        ("imp --hp 5", "The card was not added"),
        ("imp --script gone.rhai", "gone.rhai"),
        ("imp --into ../ref-field/cards.toml", "--into"),
        ("imp --into notes.txt", "--into"),
    ] {
        assert_refused(&sandbox, &format!("card new {arguments}"), &[cause]);
    }
}
