//! Outside bots where a turn has many moves and deck lists are secret.

use serde_json::json;

use super::matchups;
use super::protocol::{heard, with_scribe};
use crate::sandbox::{REPOSITORY, Sandbox, copy_folder};

#[test]
fn a_process_is_told_the_costs_and_is_asked_until_it_ends_its_turn() {
    let sandbox = with_scribe("ref-siege");
    let replay = sandbox.json("play raid bastion --players 'exec:sh scribe.sh,random' --seed 1");
    let messages = heard(&sandbox).concat();
    let (rules, cards) = (&messages[0]["rules"], &messages[0]["cards"]);
    assert_eq!(*rules, sandbox.json("rules")["rules"]);
    let titan = &cards["titan"];
    assert_eq!([&titan["cost"], &titan["attack"], &titan["hp"]], [8, 8, 8]);
    assert_eq!(titan["effects"], json!(["taunt", "trample"]));
    assert_eq!(
        (&cards["sage"]["abilities"][0]["cost"], &cards["fireball"]["targets"][0]["players"]),
        (&json!(2), &json!(true))
    );

    let events = replay["events"].as_array().unwrap().iter();
    let made = events.filter(|event| event["type"] == "move" && event["seat"] == "a").map(|event| &event["move"]);
    let asked = messages.iter().filter(|message| message["type"] == "move");
    assert!(asked.clone().map(|message| &message["legal"][0]).eq(made));
    assert!(asked.clone().any(|message| message["state"]["moves"] == 2));
}

#[test]
fn what_a_process_is_told_does_not_depend_on_the_opponents_hidden_cards() {
    let [one, other] = ["bastion", "swarm"].map(|deck| {
        let sandbox = with_scribe("ref-siege");
        sandbox.write("idle.rhai", r#""end""#);
        let players = "--players 'exec:sh scribe.sh,script:idle.rhai'";
        sandbox.json(&format!("play raid {deck} {players} --seed 1 --patch rules.max_rounds=9"));
        heard(&sandbox).concat()
    });
    assert!(one.len() > 8 && one.last().unwrap()["type"] == "end");
    assert_eq!(one, other);
}

#[test]
fn a_script_reads_a_summons_lane() {
    let sandbox = Sandbox::with_set("ref-siege");
    sandbox.write("bot.rhai", r#"for option in moves { if option.lane == rules.lanes { return option; } } "end""#);
    let replay = sandbox.json("play raid swarm --players script:bot.rhai --seed 1 --patch rules.lanes=3");
    let lanes = replay["state"]["cards"].as_object().unwrap().values().filter_map(|card| card["lane"].as_u64());
    assert_eq!(Vec::from_iter(lanes), [3; 14]);
}

#[test]
fn the_examples_beat_random() {
    let sandbox = Sandbox::with_set("ref-siege");
    copy_folder(format!("{REPOSITORY}/examples/bots").as_ref(), &sandbox.path("bots"));
    for player in ["script:bots/brawler.rhai", "exec:python3 bots/brawler.py"] {
        let result = matchups(&sandbox, &format!("--players '{player},random' --games 20 --threads 1"));
        assert!(result[0]["ci95"][0].as_f64().unwrap() > 0.5, "{player}: {result}");
    }
}
