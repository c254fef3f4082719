use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn the_frozen_sets_pass_until_an_expectation_changes() {
    let sandbox = Sandbox::with_fixtures();
    assert_eq!(sandbox.json("test")["passed"], 44);
    sandbox.edit("cards/ref-clash/tests.toml", "{ a = 12, b = 56 }", "{ a = 13, b = 56 }");
    let report = sandbox.run("test --json").exits(1).json();
    assert_eq!((&report["passed"], &report["failed"]), (&json!(43), &json!(1)));
    assert_eq!(report["failures"][0]["name"], "elements-double-and-halve-rounding-down");
    assert_eq!(report["failures"][0]["message"], "last.damage.a: want 13, have 12");
    sandbox.run("test").exits(1).prints("cards/ref-clash/tests.toml:21:").prints("What happened");
}

#[test]
fn a_filter_picks_tests_and_must_match_one() {
    let sandbox = Sandbox::with_fixtures();
    assert_eq!(sandbox.json("test Overwhelm")["passed"], 2);
    assert_eq!(sandbox.json("test overwhelm --set ref-field")["passed"], 1);
    sandbox.run("test goblins-fear-dragon5").exits(1).says("did you mean `goblins-fear-dragons`?");
}

#[test]
fn each_way_to_fail_says_why() {
    let sandbox = Sandbox::with_set("ref-clash");
    let cases = [
        ("moves = ['play a1', 'play b2']", "`play b2` is not a legal move"),
        ("expect.winner = 'a'", "winner: want \"a\", have nothing"),
        ("expect.legal = []", "legal: want [], have [\"play a1\"]"),
        ("expect.cards.a1.effects = ['Undead']", "cards.a1.effects: want [\"undead\"], have []"),
        ("expect.over = 'no'", "`over` takes true or false"),
        ("patch.card.leech.code = 'throw 1;'\nmoves = ['play a1', 'play b1']", "card `leech` failed at"),
        ("patch.card.leech.attack = -1", "out of range"),
    ];
    for (keys, said) in cases {
        sandbox.write("cards/ref-clash/mine.toml", format!("[test.mine]\na = ['leech']\nb = ['smith']\n{keys}"));
        sandbox.run("test mine").exits(1).prints(said);
    }
}

#[test]
fn a_broken_test_stops_no_game_and_a_broken_set_fails() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.write("cards/ref-clash/mine.toml", "[test.mine]\na = ['nobody']");
    sandbox.run("card list").succeeds();
    sandbox.write("cards/ref-clash/mine.toml", "[card.mine]");
    assert_eq!(sandbox.run("test --json").exits(1).json()["failures"][0]["name"], "ref-clash");
}
