use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn sets_are_listed_even_when_one_is_broken_and_none_is_chosen() {
    let sandbox = Sandbox::with_fixtures();
    sandbox.edit("cards/ref-field/cards.toml", "hp = 100", "hp = -1");
    let sets = &sandbox.json("sets")["sets"];
    assert_eq!([&sets[0]["id"], &sets[0]["cards"], &sets[0]["decks"]], [&json!("ref-clash"), &json!(24), &json!(6)]);
    assert_eq!([&sets[1]["errors"], &sets[1]["selected"]], [&json!(1), &json!(false)]);
    sandbox.run("sets").succeeds().prints("has 1 error").says("Choose one with --set");
    sandbox.run("sets --set ref-clsh").exits(1).says("did you mean `ref-clash`?");
}

#[test]
fn rules_show_the_numbers_of_the_mode_and_the_chart() {
    let sandbox = Sandbox::with_set("ref-field");
    let rules = sandbox.json("rules --patch rules.hand=2");
    assert_eq!(
        rules["rules"],
        json!({ "monsters": 3, "magic": 5, "copies": 1, "hand": 2, "max_rounds": 200, "strong": 1.5, "weak": 0.7 })
    );
    assert_eq!(rules["economy"]["starter"], "coast");
    let text = sandbox.run("rules").succeeds().prints("3 monsters and 5 magic cards").prints("poison (6)").stdout;
    let fire = text.lines().find(|line| line.starts_with("│ fire")).unwrap();
    assert_eq!(
        fire.split('┆').skip(1).map(|cell| cell.trim_matches([' ', '│'])).collect::<Vec<_>>(),
        ["× 1.5", "·", "·", "× 0.7", "× 0.7"]
    );
}

#[test]
fn rules_are_told_in_english() {
    let sandbox = Sandbox::with_fixtures();
    let told = |set: &str, table: &str, id: &str| {
        let rules = sandbox.json(&format!("rules --set {set}"));
        rules[table].as_array().unwrap().iter().find(|entry| entry["id"] == id).unwrap()["rules"].clone()
    };
    assert_eq!(
        told("ref-clash", "effects", "on-fire"),
        json!([
            "After its round, if it is fire, it gains 15 attack.",
            "After its round, unless it is fire, it loses 15 attack."
        ])
    );
    assert_eq!(
        told("ref-clash", "races", "wizard"),
        json!(["As damage is dealt, if the foe is an ork, the foe deals no damage."])
    );
    assert_eq!(told("ref-field", "effects", "poison"), json!(["After each of your moves, it loses 6 hp."]));
    assert_eq!(
        told("ref-field", "effects", "rebirth"),
        json!(["After a fight, if it lost, it heals 30 hp and loses rebirth."])
    );
}
