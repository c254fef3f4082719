use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn each_step_is_told_with_the_state_and_the_legal_moves() {
    let game = "explain goblin-raider,smith ranger,ranger 'play a1' 'play b1' 'play smith' 'play b2'";
    let sandbox = Sandbox::with_set("ref-clash");
    let run = sandbox.run(game).succeeds().prints("25 + 20 carry = 45, × 2 fire against grass = 90");
    run.prints("After 2 rounds:").prints("Legal moves for a: play a2, play b2");
    let explained = sandbox.json(game);
    assert_eq!(explained["state"]["last"], json!({ "result": "a", "damage": { "a": 90, "b": 13 } }));
    assert_eq!(explained["legal"], json!(["play a2", "play b2"]));
    assert_eq!(explained["events"][0]["type"], "reveal");
    assert_eq!(sandbox.json("explain smith ranger 'play a1' 'play b1'")["legal"], json!([]));
}

#[test]
fn moves_need_no_quotes() {
    let sandbox = Sandbox::with_set("ref-field");
    for moves in ["summon a1 summon cliff golem attack a1 b1", "'summon a1, summon b1; attack a1 b1'"] {
        let explained = sandbox.json(&format!("explain storm-hawk cliff-golem {moves}"));
        assert_eq!(explained["moves"], json!(["summon a1", "summon b1", "attack a1 b1"]));
    }
}

#[test]
fn an_illegal_move_says_why_and_lists_the_legal_ones() {
    let sandbox = Sandbox::with_set("ref-field");
    sandbox
        .run("explain storm-hawk cliff-golem 'summon a1' 'sumon b1'")
        .exits(1)
        .says("move 2")
        .says("legal moves: summon b1");
    sandbox.run("explain storm-hwk cliff-golem").exits(1).says("did you mean `storm-hawk`?");
}

#[test]
fn the_reported_seed_gives_the_same_random_decks() {
    let sandbox = Sandbox::with_set("ref-clash");
    let first = sandbox.json("explain random random 'play a1' 'play b1'");
    let seed = first["seed"].as_str().unwrap();
    assert_eq!(sandbox.json(&format!("explain random random 'play a1' 'play b1' --seed {seed}")), first);
}

#[test]
fn a_fault_names_its_line_and_a_command_that_repeats_it() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.write("scripts/leech.rhai", "let zero = amount - 6;\nme.add_attack(1 / zero);");
    let fault = sandbox.run("explain leech smith play leech play smith").exits(1).says("scripts/leech.rhai:2").stderr;
    let again = fault.split_once("replay this game: duelsmith ").unwrap().1;
    assert_eq!(sandbox.run(again).exits(1).stderr, fault);
}

#[test]
fn a_printed_test_passes_as_it_is_and_fails_when_the_card_changes() {
    let patches = "--patch card.smith.element=water --patch card.Smith.attack=1 --patch more.toml";
    for (set, game, (old, new)) in [
        (
            "ref-clash",
            format!("war-drum,smith last-torch,diver play a1 play b1 play a2 play b2 {patches}"),
            ("= 18", "= 99"),
        ),
        (
            "ref-clash",
            format!("lucky-dice militia play a1 play b1 --seed {}", u64::MAX),
            ("attack = 30", "attack = 31"),
        ),
        ("ref-clash", "smith,diver militia".to_owned(), ("diver = ", "swimmer = ")),
        (
            "ref-field",
            "venom,storm-hawk bog-troll summon a1 summon b1 cast venom b1 attack b1 a1".to_owned(),
            ("= 46", "= 50"),
        ),
    ] {
        let sandbox = Sandbox::with_set(set);
        sandbox.write("more.toml", "[card.smith]\nattack = 40\n[[card.smith.rules]]\non = 'after'\ngrant = 'buff'");
        let test = sandbox.run(&format!("explain {game} --as-test 'as printed'")).succeeds().stdout;
        sandbox.write(&format!("cards/{set}/printed.toml"), &test);
        assert_eq!(sandbox.json("test 'as printed'")["passed"], 1, "{test}");
        sandbox.run(&format!("explain {game} --as-test as-printed")).exits(1).says("choose another name");
        sandbox.edit(&format!("cards/{set}/cards.toml"), old, new);
        sandbox.run("test 'as printed'").exits(1);
    }
}

#[test]
fn each_change_and_its_end_name_their_rule_as_it_was_at_the_time() {
    let sandbox = Sandbox::with_language("full-field");
    let moves = "summon a1 summon b1 use a1 cast rage b1 cast snare attack b1 a3 use a b1 cast hex sheep a1 use a b1 \
                 use b 2 use a b1 attack b1 a3";
    let mut run = sandbox.run(&format!("explain lord,snare ghoul,rage,hex {moves}")).succeeds();
    for line in [
        "Round 3: a uses Wolf Lord (a1)'s Howl",
        "the new Wolf is a3",
        "[aura] Wolf Lord (a1): Wolf (a3)'s attack + 4, now 10",
        "the trap Snare (a2) is sprung",
        "[before_attack: Ghoul (b1)] Snare (a2): cancels the attack",
        "[wears off] Rage (b2): Ghoul (b1)'s attack is 10 without the + 5",
        "[wears off] Rage (b2): Ghoul (b1) has no element now",
        "[wears off] Snare (a2): Ghoul (b1) loses stunned",
        "[cast] Hex (b3): Wolf Lord (a1) becomes Sheep",
        "[aura ends] Wolf Lord (a1): Wolf (a3)'s attack is 6 without the + 4",
        "[died: Wolf (a3)] Ghoul (b1): its attack 10 + 2 = 12",
        "[hurt] Ghoul (b1): its Tally 0 + 1 = 1",
    ] {
        run = run.prints(line);
    }
}

#[test]
fn a_game_with_hands_makes_a_test_that_passes() {
    for (moves, expected) in [
        ("cast duress", "expect.legal = [\"choose b4\", \"choose b5\", \"choose b6\"]"),
        ("cast duress choose rage use b pray cast haste cast snare", "expect.turn = \"b\""),
    ] {
        let sandbox = Sandbox::with_language("full-field");
        let run = sandbox.run(&format!("explain tricks brawl --hands summon a1 summon b2 {moves} --as-test dealt"));
        let test = run.succeeds().prints("hands = true").prints(expected).stdout;
        sandbox.write("cards/full-field/printed.toml", &test);
        assert_eq!(sandbox.json("test dealt")["passed"], 1, "{test}");
    }
}

#[test]
fn a_name_may_hold_the_word_of_a_move() {
    let sandbox = Sandbox::with_language("full-field");
    let names = "--patch card.haste.name='Pick and Choose' --patch card.snare.name=Use";
    let game = "explain lord,haste,snare ghoul summon a1 summon b1 cast pick and choose cast use use b 2";
    let moves = json!(["summon a1", "summon b1", "cast a2", "cast a3", "use b 2"]);
    assert_eq!(sandbox.json(&format!("{game} {names}"))["moves"], moves);
}

#[test]
fn of_identical_copies_the_first_is_meant() {
    let sandbox = Sandbox::with_language("full-field");
    let game = "explain wolf,wolf,rage,rage wolf,wolf summon wolf summon wolf summon wolf summon wolf";
    let moves = sandbox.json(&format!("{game} attack wolf wolf"))["moves"].take();
    assert_eq!(moves, json!(["summon a1", "summon b1", "summon a2", "summon b2", "attack a1 b1"]));
    sandbox.run(&format!("{game} cast rage a2 attack b1 wolf")).exits(1).says("could mean `attack b1 a1` or");
}

#[test]
fn a_fault_at_the_start_comes_with_a_command_that_repeats_it() {
    let sandbox = Sandbox::with_language("full-field");
    let rule = "[player.both]\nrules = [{ on = 'start', code = 'player.draw(1 / (battle.roll(1) - 1));' }]";
    sandbox.edit("cards/full-field/set.toml", "[player.both]", rule);
    for command in ["explain tricks brawl --hands", "play tricks brawl --players random"] {
        let fault = sandbox.run(command).exits(1).says("set.toml:").stderr;
        assert_eq!(sandbox.run(fault.rsplit_once(" duelsmith ").unwrap().1).exits(1).stderr, fault);
    }
}
