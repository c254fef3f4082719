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

const SEER: &str = "
effect.calm = {}
card.imp = { kind = 'monster', attack = 1, hp = 5, flags = ['stealth', 'guard'] }
card.seer = { kind = 'magic', options.peek.rules = [{ draw = 1 }], options.call.rules = [{ spawn = 'imp' }] }
card.hush = { kind = 'magic', rules = [{ to = 'player', stack.calm = 2 }] }
card.dud = { kind = 'magic', rules = [] }
[test.mine]
a = ['imp', 'seer', 'hush', 'dud']
b = ['imp']
";

#[test]
fn a_test_can_deal_hands_and_expect_players_flags_and_the_turn() {
    let sandbox = Sandbox::with_set("ref-field");
    let passing = [
        "expect = { turn = 'a', players.a = { effects = [], amounts = {} } }",
        "expect.cards = { a4.zone = 'deck', a2.flags = [] }",
        "moves = ['summon a1', 'summon b1', 'cast hush']\nexpect = { turn = 'b', players.a.amounts.calm = 2, players.b.effects = [] }",
        "moves = ['summon a1', 'summon b1', 'cast seer call']\nexpect.cards.a5 = { id = 'imp', flags = ['stealth', 'guard'] }",
        "hands = true\npatch.rules.hand = 2\nexpect.cards = { a3.zone = 'hand', a4.zone = 'deck' }",
    ];
    for keys in passing {
        sandbox.write("cards/ref-field/mine.toml", format!("{SEER}{keys}"));
        sandbox.run("test mine").succeeds();
    }
    let failing = [
        ("expect.turn = 'b'", "turn: want \"b\", have \"a\""),
        ("expect.players.b.effects = ['calm']", "players.b.effects: want [\"calm\"], have []"),
        ("expect.players.b.amounts.calm = 0", "the player does not have this effect"),
        ("expect.cards.a1.flags = []", "want [], have [\"guard\",\"stealth\"]"),
        ("expect.cards.a9.flags = []", "there is no card in this slot"),
        ("patch.player.first.rules = [{ on = 'start', code = 'throw 1;' }]", "rules that run at the start"),
    ];
    for (keys, said) in failing {
        sandbox.write("cards/ref-field/mine.toml", format!("{SEER}{keys}"));
        sandbox.run("test mine").exits(1).prints(said);
    }
}

#[test]
fn check_knows_options_and_the_slots_of_cards_that_are_made() {
    let sandbox = Sandbox::with_set("ref-field");
    let moves = "moves = ['cast seer call', 'pass', 'attack a5 b1']\nexpect.cards.a5.hp = 5";
    for (edit, said) in [
        (("", ""), None),
        (("seer call", "seer cal"), Some("does not name the cards that `cast` needs")),
        (("spawn = 'imp'", "draw = 2"), Some("this test has no slot `a5`")),
    ] {
        sandbox.write("cards/ref-field/mine.toml", format!("{SEER}{moves}").replacen(edit.0, edit.1, 1));
        let run = sandbox.run("check");
        match said {
            None => run.succeeds(),
            Some(said) => run.exits(1).prints(said),
        };
    }
}
