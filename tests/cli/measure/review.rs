//! `review` on a sound set and on sets with one planted fault, and `tune --first-seat`.

use serde_json::Value;

use super::{find, items, number, untimed};
use crate::sandbox::Sandbox;

const QUICK: &str = "--train-games 200 --seed 1";

/// A dart can hit its caster, so play matters; and the second player's head start evens the seats.
const SOUND: &str = r#"
set.mode = "field"
rules = { monsters = 1, magic = 1 }
effect.wild.rules = [{ on = "damage", if.role = "attacker", code = "me.add_damage(battle.roll(41) - 21);" }]
deck.moss.cards = ["moss-troll", "ember-dart"]
deck.bog.cards = ["bog-troll", "ash-dart"]

[player.second]
numbers = { head_start = 15 } # for moving second
rules = [{ on = "start", carry = "head_start" }]

[card]
moss-troll = { kind = "monster", hp = 60, attack = 20, effects = ["wild"] }
bog-troll = { kind = "monster", hp = 60, attack = 20, effects = ["wild"] }
ember-dart = { kind = "magic", target = "any", rules = [{ to = "target", add_hp = -35 }] }
ash-dart = { kind = "magic", target = "any", rules = [{ to = "target", add_hp = -35 }] }
ice-dart = { kind = "magic", target = "any", rules = [{ to = "target", add_hp = -35 }] }
mud-dart = { kind = "magic", target = "any", rules = [{ to = "target", add_hp = -35 }] }
"#;

/// There is a choice in each round, and a die that drowns it.
const DICE: &str = r#"
set.mode = "clash"
rules = { deck = 2, hand = 2, max_rounds = 30 }
effect.wild.rules = [{ on = "damage", code = "me.add_damage(battle.roll(1000));" }]
[card]
ant = { kind = "monster", attack = 1, effects = ["wild"] }
bee = { kind = "monster", attack = 2, effects = ["wild"] }
fly = { kind = "monster", attack = 3, effects = ["wild"] }
"#;

/// Whoever strikes first wins.
const RACE: &str = r#"
set.mode = "siege"
rules = { deck = 6, copies = 3, life = 2 }
effect.charge.flags = ["ready"]
[card]
wolf = { kind = "monster", cost = 1, hp = 1, attack = 2, effects = ["charge"] }
boar = { kind = "monster", cost = 1, hp = 2, attack = 2, effects = ["charge"] }
ram = { kind = "monster", cost = 1, hp = 1, attack = 3, effects = ["charge"] }
"#;

fn set(text: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write("cards/trial/set.toml", text);
    sandbox
}

fn review(sandbox: &Sandbox, effort: f64) -> Value {
    sandbox.json(&format!("review {QUICK} --effort {effort}"))
}

/// Each as `kind` or `kind id`.
fn findings(review: &Value) -> Vec<String> {
    let name =
        |it: &Value| [&it["kind"], &it["id"]].map(Value::as_str).into_iter().flatten().collect::<Vec<_>>().join(" ");
    items(&review["findings"]).iter().map(name).collect()
}

/// The arguments of a command that a finding proposes.
fn next(finding: &Value, at: usize) -> &str {
    finding["next"][at].as_str().unwrap().strip_prefix("duelsmith ").unwrap()
}

#[test]
fn a_sound_set_passes_the_check_with_every_part_measured() {
    let review = set(SOUND).json(&format!("review {QUICK} --effort 0.1 --check"));
    assert_eq!(findings(&review), [""; 0]);
    let rungs = items(&review["ladder"]);
    assert_eq!(Vec::from_iter(rungs.iter().map(|rung| &rung["player"])), ["greedy", "learned", "expert:32", "learned"]);
    assert!(number(&rungs[3]["ci95"][0]) > 0.6, "{}", rungs[3]);
    assert!(number(&review["better_deck"]["ci95"][0]) < 0.55, "all decks are alike");
    for figure in ["comebacks", "lead_changes", "decided_at", "choices_that_matter"] {
        let figure = &review["drama"][figure];
        assert!(number(&figure["mean"]) > number(&figure["margin"]), "{figure}");
    }
    assert!((number(&review["best_deck"]["score"]) - 0.5).abs() < 0.1);
    assert_eq!(items(&review["second_opinions"]).len(), 1 + 2 + 2 * 6);
}

#[test]
fn a_set_of_pure_dice_is_called_luck() {
    let review = review(&set(DICE), 0.2);
    assert_eq!(findings(&review), ["luck"]);
    assert!(number(&review["findings"][0]["ci95"][1]) < number(&review["findings"][0]["limit"]));
}

#[test]
fn a_first_seat_that_always_wins_is_named_and_not_called_luck() {
    let sandbox = set(RACE);
    let run = sandbox.run(&format!("review {QUICK} --effort 0.1 --check --json")).exits(3).says("--check: first-seat");
    let review = run.json();
    assert_eq!(findings(&review), ["first-seat"]);
    assert_eq!([&review["findings"][0]["score"], &review["drama"]["decided_at"]["mean"]], [1.0, 0.0]);

    sandbox.run("tune --first-seat").exits(1).says("no player's rule").says("[player.second]");
    let lines = items(&review["findings"][0]["next"]).iter().map(|line| format!("{}\n", line.as_str().unwrap()));
    sandbox.write("cards/trial/players.toml", String::from_iter(lines));
    let tuned = sandbox.json("tune --first-seat --games 200 --seed 1");
    assert_eq!(tuned["results"][0]["id"], "first-seat");
}

const DUD: &str = "card.dud = { kind = 'magic', target = 'none', code = '0;' }";

#[test]
fn a_blank_card_is_dead() {
    let sandbox = set(SOUND);
    sandbox.write("cards/trial/dud.toml", DUD);
    let review = review(&sandbox, 0.05);
    assert_eq!(findings(&review), ["dead-card dud"]);
    assert_eq!(next(&review["findings"][0], 0), "tune dud --players learned --train-games=200");
}

const GIANT: &str = r#"
card.giant = { kind = "monster", hp = 200, attack = 40, collectible = false }
deck."<i>giants".cards = ["giant", "ice-dart"]
"#;

#[test]
fn a_dominant_deck_is_named_in_every_format_with_a_command_that_runs() {
    let sandbox = set(SOUND);
    sandbox.write("cards/trial/giant.toml", GIANT);
    let command = format!("review {QUICK} --effort 0.02");
    let review = sandbox.json(&format!("{command} --html page.html"));
    assert_eq!(findings(&review), ["dominant-deck <i>giants"]);
    sandbox.run(&format!("{} --games 16", next(&review["findings"][0], 0))).succeeds();
    let page = sandbox.read("page.html");
    assert!(page.contains("<code>&lt;i&gt;giants</code>") && page.contains("<polyline") && !page.contains("<i>giants"));
    sandbox.run(&command).succeeds().prints("1. [dominant-deck] The deck `<i>giants` dominates");
    sandbox.run(&format!("{command} --csv")).succeeds().prints("\ndominant-deck,<i>giants,");
}

#[test]
fn findings_come_worst_first() {
    let sandbox = set(SOUND);
    sandbox.write("cards/trial/more.toml", GIANT.replace("false", "true").replace("<i>", "") + DUD);
    let review = review(&sandbox, 0.05);
    assert_eq!(findings(&review)[..2].iter().filter(|name| name.starts_with("dominant-")).count(), 2, "{review}");
    assert!(number(&review["better_deck"]["ci95"][0]) > 0.7, "the giant decides");
    assert_eq!(find(&review["findings"], "kind", "dominant-card")["id"], "giant");
}

#[test]
fn games_that_nobody_wins_are_named() {
    let review = set(SOUND).json(&format!("review {QUICK} --effort 0.01 --patch rules.max_rounds=2"));
    assert_eq!(findings(&review), ["draws"]);
    assert!(review["drama"]["comebacks"].is_null() && review["best_deck"].is_null());
}

#[test]
fn threads_change_nothing_though_work_sizes_the_runs() {
    for set in ["ref-clash", "ref-field", "ref-siege"] {
        let sandbox = Sandbox::with_set(set);
        let run = |threads| {
            untimed(sandbox.json(&format!("review --train-games 20 --seed 1 --effort 0.005 --threads {threads}")))
        };
        assert_eq!(run(1), run(3), "{set}");
    }
}

#[test]
fn bad_flags_are_refused() {
    let sandbox = set(SOUND);
    sandbox.run("review --effort 0").exits(2).says("from 0.001");
    sandbox.run("review --html missing/page.html").exits(1).says("--html");
    sandbox.run("tune --first-seat --decks").exits(2);
}

#[cfg(unix)]
#[test]
fn an_interrupted_review_is_partial() {
    use std::process::Stdio;
    let sandbox = set(SOUND);
    let mut command = sandbox.command(&format!("review {QUICK} --effort 10000 --check"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !sandbox.path("cache").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    rustix::process::kill_process(rustix::process::Pid::from_child(&child), rustix::process::Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(String::from_utf8(output.stdout).unwrap().starts_with("PARTIAL"));
}

#[test]
fn tune_evens_the_seats_through_a_players_number() {
    let sandbox = set(&SOUND.replace("head_start = 15", "head_start = 0"));
    let review = review(&sandbox, 0.02);
    let command = format!("{} --games 1000 --seed 1", next(find(&review["findings"], "kind", "first-seat"), 0));
    let locked = sandbox.json(&format!("{command} --lock player.second.numbers.head_start"));
    assert_eq!(locked["results"][0]["stuck"]["numbers"], 0);

    let tuned = sandbox.json(&format!("{command} --write"));
    let (result, after) = (&tuned["results"][0], &tuned["changes"][0]["after"]);
    assert!(number(&result["before"]["score"]) > 0.6 && result["verdict"] == "fair", "{result}");
    assert_eq!(tuned["patch"], format!("player.second.numbers.head_start = {after}\n"));
    assert_eq!(
        sandbox.read("cards/trial/set.toml"),
        SOUND.replace("head_start = 15", &format!("head_start = {after}"))
    );
}

#[test]
fn tune_gives_a_player_a_number_of_their_own_beside_a_shared_one() {
    let sandbox = set(&SOUND.replace("[player.second]", "[player.both]").replace("head_start = 15", "head_start = 1"));
    let tuned = sandbox.json("tune --first-seat --games 2000 --seed 1 --write");
    assert_eq!(tuned["changes"][0]["card"], "player.second");
    let seat = &sandbox.json("sim random random --games 4000 --seed 2")["first_seat"];
    assert!((number(&seat["score"]) - 0.5).abs() < 0.07, "{seat}");
}
