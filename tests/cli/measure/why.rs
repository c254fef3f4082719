//! `sim --why`, on sets in which it is known what each card does.

use serde_json::Value;

use super::log::games_in;
use super::{find, items, number, untimed};
use crate::sandbox::Sandbox;

const CLASH: &str = r#"
set.mode = "clash"
rules = { deck = 2, hand = 2 }
card = { giant = { kind = "monster", attack = 9 }, ogre = { kind = "monster", attack = 5 }, imp = { kind = "monster", attack = 4 }, rat = { kind = "monster", attack = 1 } }
deck = { strong.cards = ["giant", "rat"], weak.cards = ["ogre", "imp"] }
"#;

/// Nothing but the poison does any harm.
const FIELD: &str = r#"
set.mode = "field"
rules = { monsters = 1, magic = 1, max_rounds = 16 }
effect.poison.rules = [{ on = "turn_end", add_hp = -5 }]
deck = { strong.cards = ["wall", "venom"], weak.cards = ["wall", "dud"] }
[card]
wall = { kind = "monster", hp = 10, attack = 0 }
venom = { kind = "magic", target = "foe", rules = [{ to = "target", grant = "poison" }] }
dud = { kind = "magic", target = "none", code = "0;" }
"#;

/// The bolt wins at once, and nobody can pay for the relic.
const SIEGE: &str = r#"
set.mode = "siege"
rules = { deck = 6, copies = 6, life = 6, max_mana = 2 }
deck.strong.cards = ["bolt", "relic", "relic", "relic", "relic", "relic"]
deck.weak.cards = ["wolf", "wolf", "wolf", "wolf", "wolf", "wolf"]
[card]
bolt = { kind = "magic", cost = 2, rules = [{ to = "opponent", add_hp = -6 }] }
relic = { kind = "magic", cost = 9, rules = [{ draw = 1 }] }
wolf = { kind = "monster", cost = 1, attack = 2, hp = 1 }
"#;

const RUN: &str = "sim strong weak --games 64 --seed 1";

fn with(set: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write("cards/tiny/set.toml", set);
    sandbox
}

fn why(sandbox: &Sandbox, flags: &str) -> Value {
    untimed(sandbox.json(&format!("{RUN} --why --train-games 200 {flags}")))
}

#[track_caller]
fn mean(report: &Value, card: &str, key: &str) -> f64 {
    number(&find(&report["cards"], "id", card)[key]["mean"])
}

#[test]
fn the_games_are_those_of_sim_on_any_threads() {
    for set in [CLASH, FIELD, SIEGE] {
        let sandbox = with(set);
        for players in ["--players random", "--players learned,greedy"] {
            let report = why(&sandbox, &format!("{players} --threads 1"));
            assert_eq!(why(&sandbox, &format!("{players} --threads 3")), report);
            let training = if players.contains("learned") { "--train-games 200" } else { "" };
            assert_eq!(sandbox.json(&format!("{RUN} {players} {training}"))["matchups"], report["matchups"]);
            let won = |side: Value| -> f64 {
                items(&report["endings"])
                    .iter()
                    .filter(|row| row["side"] == side)
                    .map(|row| number(&row["games"]))
                    .sum()
            };
            let counts = ["wins_a", "wins_b", "draws"].map(|key| number(&report["matchups"][0][key]));
            assert_eq!([0.into(), 1.into(), Value::Null].map(won), counts);
        }
    }
}

#[test]
fn where_picks_are_sealed_a_card_counts_while_its_own_side_holds_it() {
    let sandbox = with(CLASH);
    let report = why(&sandbox, "--players random");
    sandbox.json(&format!("{RUN} --players random --log games.jsonl"));
    let games = games_in(&sandbox, "games.jsonl");
    let own_plays = |card: &str| -> f64 {
        let plays = games.iter().flat_map(|game| {
            let is_own = move |(index, made): (usize, &Value)| {
                let slot = made.as_str().unwrap().strip_prefix("play ").unwrap();
                slot.starts_with(["a", "b"][index % 2]) && game["state"]["cards"][slot]["id"] == card
            };
            items(&game["moves"]).iter().enumerate().map(is_own)
        });
        plays.filter(|&is_own| is_own).count() as f64 / 64.0
    };
    assert_eq!(
        (mean(&report, "giant", "kills"), mean(&report, "giant", "damage")),
        (own_plays("giant"), 9.0 * own_plays("giant"))
    );
    assert_eq!((mean(&report, "rat", "kills"), mean(&report, "rat", "damage")), (0.0, own_plays("rat")));
    assert!((0.35..0.65).contains(&mean(&report, "giant", "stays_in_hand")));
    assert!(mean(&report, "giant", "win_chance_added") > mean(&report, "rat", "win_chance_added"));
}

#[test]
fn a_poisons_harm_is_that_of_the_card_that_gave_it() {
    let report = why(&with(FIELD), "--players learned");
    let score = number(&report["matchups"][0]["wins_a"]) / 64.0;
    assert!(
        score > 0.9 && mean(&report, "venom", "kills") == score && mean(&report, "venom", "damage") >= 10.0 * score
    );
    assert_eq!((mean(&report, "wall", "damage"), mean(&report, "dud", "kills")), (0.0, 0.0));
    let added = &find(&report["cards"], "id", "venom")["win_chance_added"];
    assert!(number(&added["ci95"][0]) > number(&added["player_margin"]), "{added}");
    assert_eq!(mean(&report, "dud", "win_chance_added"), 0.0);
    assert_eq!(find(&report["cards"], "id", "wall")["win_chance_added"], Value::Null, "its side has no other");
    assert_eq!(
        (&report["endings"][0]["winner"], &report["endings"][0]["reason"]),
        (&"strong".into(), &"no-monsters".into())
    );
}

#[test]
fn a_card_that_wins_and_one_that_is_never_played_are_told_apart() {
    let sandbox = with(SIEGE);
    let report = why(&sandbox, "--players greedy");
    let [bolt, relic] = ["bolt", "relic"].map(|id| find(&report["cards"], "id", id));
    assert_eq!((&bolt["when_played"]["score"], &bolt["games_played"]), (&1.0.into(), &report["matchups"][0]["wins_a"]));
    assert_eq!(mean(&report, "bolt", "damage") * 64.0, 6.0 * number(&bolt["games_played"]));
    assert!(number(&bolt["win_chance_added"]["ci95"][0]) > 0.1, "{bolt}");
    assert_eq!(
        (&relic["copies"], &relic["when_played"], mean(&report, "relic", "stays_in_hand")),
        (&5.into(), &Value::Null, 1.0)
    );
    assert!(number(&relic["stays_in_hand"]["ci95"][0]) < 1.0 && mean(&report, "wolf", "damage") > 0.0);

    let run = |flags: &str| sandbox.run(&format!("{RUN} --why --train-games 200 {flags}")).succeeds();
    run("").prints("relic ×5").prints("correlations").prints("the loser had no hp left");
    assert_eq!(run("--csv").stdout.lines().count(), 4);
    sandbox.run("sim strong --why").exits(2).says("name exactly two decks");
}
