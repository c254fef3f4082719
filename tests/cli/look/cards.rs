use serde_json::json;
use unicode_width::UnicodeWidthStr;

use crate::sandbox::Sandbox;

fn listed(sandbox: &Sandbox, flags: &str) -> Vec<String> {
    let list = sandbox.json(&format!("card list {flags}"));
    list["cards"].as_array().unwrap().iter().map(|card| card["id"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn filters_combine_and_cards_sort() {
    let sandbox = Sandbox::with_set("ref-clash");
    assert_eq!(listed(&sandbox, "").len(), 24);
    assert_eq!(
        listed(&sandbox, "--kind Spell --element fire,grass --min-attack 14 --sort attack"),
        ["thorn-cannon", "fire-arrows", "late-bloom"]
    );
    assert_eq!(listed(&sandbox, "--race knight --effect Overwhelm"), ["reef-knight"]);
    assert_eq!(listed(&sandbox, "--deck plain --max-attack 27 --reverse"), ["smith", "ranger"]);
    assert_eq!(listed(&sandbox, "--search 'half damage'"), ["hush-wizard", "shield-knight"]);
    assert_eq!(listed(&sandbox, "--max-price 3 --patch card.smith.price=3 --patch card.diver.price=4"), ["smith"]);
    sandbox.run("card list --element watr").exits(1).says("--element").says("did you mean `water`?");
    sandbox.run("card list --sort atack").exits(2).says("did you mean `attack`?");
}

#[test]
fn a_card_tells_what_its_race_effects_and_script_do() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox
        .write("scripts/mirror.rhai", "// Copies\n// the foe.\n\n// A note for modders.\nme.set_element(foe.element);");
    assert_eq!(sandbox.json("card show mirror-image")["text"], "Copies the foe.");
    let show = |card| sandbox.run(&format!("card show {card}")).succeeds();
    show("Goblin Raider").prints("Goblin: Afraid of dragons.").prints("Buff 20: Your next card").prints("attack 25");
    show("leech").prints("Takes up to 6 attack").prints("scripts/leech.rhai:1").prints("me.add_attack(taken);");
    sandbox.run("card show smth").exits(1).says("did you mean `smith`?");
}

#[test]
fn keys_that_a_card_lacks_are_null() {
    let card = Sandbox::with_set("ref-field").json("card show sap");
    let values = ["attack", "element", "target", "position", "amount", "decks"].map(|key| card[key].clone());
    assert_eq!(json!(values), json!([null, null, "foe", 2, -15, ["abyss"]]));
}

#[test]
fn the_frame_is_straight_and_harmless_whatever_the_text() {
    let sandbox = Sandbox::with_set("ref-clash");
    let name = "炎の竜王 E\u{301}clair 🔥 ".repeat(4);
    let text = format!("{}\\u001b[2J\\t{}\\n{}", "水".repeat(70), "❤\u{fe0f}".repeat(40), "x".repeat(120));
    sandbox.write("wide.toml", format!("[card.smith]\nname = \"{name}\"\ndescription = \"{text}\""));
    let shown = sandbox.run("card show smith --patch wide.toml").succeeds().prints("炎の竜王").stdout;
    let widths: Vec<usize> = shown.lines().take_while(|line| !line.starts_with(' ')).map(str::width).collect();
    assert!(widths.len() > 12 && widths.iter().all(|&width| width == widths[0]), "{shown}");
    assert_eq!((shown.matches('水').count(), shown.contains('\x1b')), (70, false));
}
