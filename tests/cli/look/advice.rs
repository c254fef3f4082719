//! `advise`, `replay --review`, `play --replay`, and `hint` and `undo` at the prompt.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// So little that a forced win cannot be the model's find.
const NOVICE: &str = "--train-games 2";

const CLASH: &str = r#"
    set.mode = "clash"
    rules = { deck = 3, hand = 2 }
    [card]
    ant = { kind = "monster", attack = 10 }
    bee = { kind = "monster", attack = 20 }
    cat = { kind = "monster", attack = 30 }
    dog = { kind = "monster", attack = 40 }
    elk = { kind = "monster", attack = 50 }
"#;
const FIELD: &str = r#"
    set.mode = "field"
    rules = { monsters = 2, magic = 2, hand = 1 }
    [card]
    ant = { kind = "monster", attack = 1, hp = 10, defense = 0 }
    cat = { kind = "monster", attack = 10, hp = 20, defense = 0 }
    elk = { kind = "monster", attack = 20, hp = 90, defense = 0 }
    bolt = { kind = "magic", target = "foe", rules = [{ to = "target", add_hp = -20 }] }
    salve = { kind = "magic", target = "ally", rules = [{ to = "target", add_hp = 5 }] }
    gamble = { kind = "magic", target = "foe", code = "if battle.roll(10) > 1 { target.add_hp(-20); }" }
"#;
const SIEGE: &str = r#"
    set.mode = "siege"
    rules = { deck = 8, copies = 8, hand = 4, second_hand = 4, draws = 0, life = 6, start_mana = 3 }
    [card]
    imp = { kind = "monster", name = "Imp", cost = 1, attack = 2, hp = 1, flags = ["ready"] }
    ogre = { kind = "monster", name = "Ogre", cost = 4, attack = 5, hp = 6 }
    wall = { kind = "monster", name = "Wall", cost = 1, attack = 0, hp = 3, flags = ["guard"] }
    rage = { kind = "magic", cost = 2, target = "ally", rules = [{ to = "target", add_attack = 4 }] }
    bolt = { kind = "magic", cost = 1, target = { side = "foe", players = true }, rules = [{ to = "target", add_hp = -3 }] }
    meteor = { kind = "magic", cost = 4, target = { side = "foe", players = true }, rules = [{ to = "target", add_hp = -6 }] }
"#;

fn sandbox(set: &str) -> Sandbox {
    let sandbox = Sandbox::with_set("small");
    sandbox.write("cards/small/set.toml", set);
    sandbox
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// Each case is a position, the moves that win soonest, and in how many moves.
#[track_caller]
fn assert_forced(set: &str, cases: &[(&str, &[&str], u64)]) {
    let sandbox = sandbox(set);
    for (position, winners, wins_in) in cases {
        let advice = sandbox.json(&format!("advise {position} {NOVICE}"));
        let moves = list(&advice["moves"]);
        let quickest = moves.iter().take_while(|it| it["wins_in"] == *wins_in && it["win_chance"] == 1.0);
        let mut quickest = Vec::from_iter(quickest.map(|it| it["move"].as_str().unwrap()));
        quickest.sort_unstable();
        assert!(quickest == *winners && moves.len() > winners.len(), "{position}: {advice:#}");
        assert!(moves.is_sorted_by(|one, next| one["win_chance"].as_f64() >= next["win_chance"].as_f64()));
        assert_eq!(moves.len(), list(&sandbox.json(&format!("explain {position}"))["legal"]).len());
    }
}

#[test]
fn a_forced_win_comes_first_in_clash() {
    assert_forced(
        CLASH,
        &[
            ("ant,elk cat,", &["play a2"], 1),
            ("dog,ant,bee cat,", &["play a1"], 1),
            ("ant,bee,dog,elk cat,", &["play a3", "play a4"], 1),
            ("cat, ant,dog 'play a1'", &["play b2"], 1),
            ("ant,elk cat,dog", &["play a2"], 2),
            ("ant,elk,bee cat,dog 'play a2, play b1'", &["play a2"], 1),
            ("elk,ant bee,cat,dog", &["play a1"], 3),
        ],
    );
}

#[test]
fn a_forced_win_comes_first_in_field() {
    assert_forced(
        FIELD,
        &[
            ("cat,elk ant, 'summon a1, summon b1'", &["attack a1 b1"], 1),
            ("ant,bolt,salve cat, 'summon a1, summon b1'", &["cast a2 b1"], 1),
            ("ant,gamble,bolt cat, 'summon a1, summon b1'", &["cast a3 b1"], 1),
            ("cat,salve elk,ant 'summon a1, summon b1, attack a1 b1'", &["attack b1 a1"], 1),
            ("cat,ant cat, 'summon a1, summon b1'", &["attack a1 b1"], 2),
            ("elk,ant cat,ant 'summon a1, summon b1'", &["attack a1 b1"], 2),
            ("ant,elk cat,", &["summon a2"], 2),
        ],
    );
}

#[test]
fn a_forced_win_comes_first_in_siege() {
    assert_forced(
        SIEGE,
        &[
            ("ogre,meteor,imp ogre,", &["cast a2 b"], 1),
            ("bolt,bolt,meteor ogre,", &["cast a3 b"], 1),
            ("ogre,bolt,bolt ogre,", &["cast a2 b", "cast a3 b"], 2),
            ("ogre,rage,imp ogre,", &["summon a3"], 3),
            ("ogre,rage,imp ogre, 'summon a3'", &["cast a2 a3"], 2),
            ("imp,rage,bolt wall, 'end, summon b1, end, summon a1, cast a2 a1'", &["cast a3 b1"], 2),
            ("imp,imp,imp,ogre ogre,", &["summon a1", "summon a2", "summon a3"], 6),
            ("ogre, wall,meteor 'summon a1, end'", &["cast b2 a"], 1),
        ],
    );
}

#[test]
fn a_likely_win_is_not_called_forced() {
    let advice = sandbox(FIELD).json(&format!("advise ant,gamble cat, 'summon a1, summon b1' {NOVICE}"));
    let best = &advice["moves"][0];
    assert!(best["move"] == "cast a2 b1" && best["wins_in"].is_null() && best["win_chance"] != 1.0, "{advice}");
}

#[test]
fn a_position_that_is_over_or_illegal_is_refused() {
    let sandbox = sandbox(CLASH);
    sandbox.run("advise elk, ant, play a1 play b1").exits(1).says("the battle is over").says("a wins the battle");
    sandbox.run("advise elk, ant, play a2").exits(1).says("move 1");
    sandbox.run("advise elk,").exits(2);
    sandbox.run("advise elk, ant, --at 1").exits(2);
    sandbox.run("advise elk, ant, --replay saved.json").exits(2);
    assert!(!sandbox.path("cache").exists());
}

#[test]
fn advice_does_not_depend_on_what_is_hidden() {
    let advise = |sandbox: &Sandbox, position: &str| sandbox.json(&format!("advise {position} {NOVICE}"));
    let (clash, field, siege) = (sandbox(CLASH), sandbox(FIELD), sandbox(SIEGE));
    let picks = ["a1", "a2"].map(|pick| advise(&clash, &format!("ant,elk,bee cat,dog --hands play {pick}")));
    assert_eq!(picks[0], picks[1]);
    let decks = ["meteor,meteor,bolt,bolt,imp", "wall,ogre,wall,wall,rage"];
    let [one, other] = decks.map(|deck| advise(&siege, &format!("imp,ogre,wall {deck}")));
    assert_eq!(one, other);
    let [one, other] = ["8x meteor", "8x wall"].map(|deck| {
        let command = format!("play '4x imp, 4x ogre' '{deck}' --seed 1 {NOVICE}");
        siege.run_with_input(&command, "hint\nquit\n").succeeds().says("% to win").stderr
    });
    assert_eq!(one, other);

    // Two games in which `a` has the same hand, and `b` has not.
    let mut seen = std::collections::BTreeMap::new();
    for seed in 0..12 {
        let command = format!("play cat,ant,bolt,salve cat,elk,bolt,salve --seed {seed} --json {NOVICE}");
        let game = field.run_with_input(&command, "quit\n").succeeds();
        let zones = ["a3", "b3"].map(|slot| game.json()["state"]["cards"][slot]["zone"] == "hand");
        if zones[0] && !seen.contains_key(&zones[1]) {
            field.write("begun.json", &game.stdout);
            seen.insert(zones[1], advise(&field, "--replay begun.json")["moves"].take());
        }
    }
    assert_eq!(seen[&true], seen[&false]);
}

#[test]
fn a_review_marks_a_missed_win_and_agrees_with_advise() {
    let sandbox = sandbox(SIEGE);
    let command = "play '8x meteor' '8x meteor' --players human --record saved.json";
    sandbox
        .run_with_input(&format!("{command} --patch rules.hand=8 --patch rules.second_hand=8"), "end\nb1 a\n")
        .succeeds();
    sandbox.run("replay saved.json --review").exits(1).says("have changed since").says("--patch");
    sandbox.edit("cards/small/set.toml", "hand = 4, second_hand = 4", "hand = 8, second_hand = 8");
    let review = sandbox.json(&format!("replay saved.json --review {NOVICE}"));
    let [missed, won] = list(&review["moves"]) else { panic!("{review}") };
    assert_eq!(
        [&missed["mistake"], &missed["best"]["wins_in"], &won["mistake"]],
        [&json!(true), &json!(1), &json!(false)]
    );
    let advice = sandbox.json(&format!("advise --replay saved.json --at 1 {NOVICE}"));
    assert_eq!((&advice["moves"][0], &advice["played"]), (&missed["best"], &json!("end")));
    sandbox.run(&format!("replay saved.json --review {NOVICE}")).prints("^ mistake").prints("a made 1 mistake;");

    for at in ["", "--at 3", "--at 0"] {
        sandbox.run(&format!("advise --replay saved.json {at}")).exits(1).says("give --at 1 to 2");
    }
    sandbox.run("advise --replay saved.json --at 1 --set ref-clash").exits(1).says("give --set small");
    sandbox.edit("saved.json", r#""moves":["end","cast b1 a"]"#, r#""moves":["cast a1 b"]"#);
    sandbox.run("play --replay saved.json --at 1").exits(1).says("do not lead to its final state");
}

#[test]
fn a_replay_that_is_taken_up_keeps_its_past_and_gets_a_new_future() {
    for set in ["ref-clash", "ref-field", "ref-siege"] {
        let sandbox = Sandbox::with_set(set);
        let first = sandbox.json("play --players random --seed 1 --record first.json");
        let take_up = |from: &str, at: usize, seed: u64| {
            sandbox.json(&format!(
                "play --replay {from}.json --at {at} --seed {seed} --players random --record {seed}.json"
            ))
        };
        let (one, other) = (take_up("first", 5, 2), take_up("first", 5, 3));
        let past = sandbox.run_with_input("play --replay first.json --at 5 --players human --json", "quit\n").json();
        for game in [&first, &one, &other] {
            assert!(["moves", "events"].iter().all(|key| list(&game[key]).starts_with(list(&past[key]))), "{set}");
        }
        assert!(list(&past["moves"]).len() == 4 && one["events"] != other["events"] && one == take_up("first", 5, 2));
        assert_eq!(take_up("2", 6, 4)["taken_up"][0], json!({"at": 5, "seed": "2", "players": first["players"]}));
        sandbox
            .run("replay 4.json")
            .prints("Taken up at move 5 from random against random, with seed 2. Taken up at move 6");
        assert_eq!(list(&take_up("4", 3, 5)["taken_up"]).len(), 1);
    }
}

#[test]
fn the_draws_of_a_replay_that_is_taken_up_are_new() {
    let sandbox = Sandbox::with_set("ref-siege");
    sandbox.json("play --players random --seed 1 --record first.json");
    let [one, other] = [2, 3].map(|seed| {
        let command = format!("play --replay first.json --at 1 --players human --seed {seed} --json");
        sandbox.run_with_input(&command, "end\nend\nend\nquit\n").json()
    });
    assert!(one["moves"] == other["moves"] && one["events"] != other["events"]);
}

#[test]
fn undo_leaves_the_game_that_would_have_been_and_the_replay_owns_up() {
    for set in ["ref-clash", "ref-field", "ref-siege"] {
        let sandbox = Sandbox::with_set(set);
        let play = |typed: &str| {
            sandbox.run_with_input("play --seed 1 --players human,random --json --record saved.json", typed)
        };
        let plain = play("1\n1\nconcede\n").json();
        let run = play("undo\n1\n1\n1\nundo\nundo\n1\nconcede\n").says("no move to take back").says("Took back `");
        let mut undone = run.json();
        assert_eq!(undone.as_object_mut().unwrap().remove("undos"), Some(json!(2)));
        assert_eq!(undone, plain);
        sandbox.run("replay saved.json").prints("With 2 moves taken back.");
        assert_eq!(sandbox.json("play --replay saved.json --at 2 --players random")["undos"], 2);
    }
}

#[test]
fn a_rated_game_has_no_hint_and_no_undo() {
    let sandbox = Sandbox::with_set("ref-clash");
    for user in ["ann", "bob"] {
        for command in ["user add @", "user grant @ horde", "deck set @ horde"] {
            sandbox.run(&command.replace('@', user)).succeeds();
        }
    }
    let command = format!("battle ann bob --players human,learned --seed 1 {NOVICE}");
    let run = sandbox.run_with_input(&command, "help\nhint\n1\nundo\nconcede\n").succeeds();
    let shown = run.says("There is no `hint` in a rated game").says("There is no `undo`").stderr;
    assert!(!shown.contains("% to win") && !shown.contains("move back"));
    sandbox.run_with_input("play --players human", "1\nundo\nquit\n").says("There is no `undo`");
    sandbox.run_with_input("play", "help\nquit\n").says("your chance to win").says("take your last move back");
}

#[test]
fn moves_tell_their_cards_and_what_an_attack_would_do() {
    let typed = "summon a1\nsummon b1\nmoves\nattack a1 b1\nmoves\nquit\n";
    let run = sandbox(FIELD).run_with_input("play cat,ant,bolt,salve elk,ant,bolt,salve --players human", typed);
    run.says("attack a1 b1 cat on elk: deals 10").says("attack b1 a1 elk on cat: kills");
    let command = "play '8x imp' '8x ogre' --players human --patch rules.hand=8 --patch rules.second_hand=8";
    let run = sandbox(SIEGE).run_with_input(command, "e\nb1, e\na1\na1\nquit\n");
    run.says("Its moves: a1 b1 (deals 2, dies), a1 b (deals 2)");
}

#[test]
fn a_change_of_nothing_is_not_told() {
    let sandbox = sandbox(FIELD);
    let (game, typed) =
        ("play cat,ant,bolt,salve elk,ant,bolt,salve --players human --patch rules.hand=2", "a1\nb1\nsalve\n");
    assert!(!sandbox.run_with_input(game, typed).says("a casts salve").stderr.contains("[cast]"));
    sandbox.edit("cards/small/set.toml", "add_hp = 5", "add_attack = 0");
    let told = sandbox.run("explain cat,salve elk, summon a1 summon b1 cast a2 a1").prints("a casts salve").stdout;
    assert!(!told.contains("[cast]"), "{told}");
}
