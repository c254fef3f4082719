//! The shipped sets are sound, and their own tests cover them.

use std::collections::HashSet;

use super::contents::shipped;
use super::{SETS, ids, items, shipped_copy};
use crate::sandbox::Sandbox;

#[test]
fn they_pass_their_checks_and_tests() {
    let sandbox = shipped_copy();
    sandbox.run("check --deny-warnings").succeeds();
    assert_eq!(sandbox.json("test")["failed"], 0);
}

#[test]
fn emptying_any_script_fails_a_test() {
    let sandbox = shipped_copy();
    for set in SETS {
        for entry in std::fs::read_dir(sandbox.path(&format!("scripts/{set}"))).unwrap() {
            let file = format!("scripts/{set}/{}", entry.unwrap().file_name().display());
            let source = sandbox.read(&file);
            sandbox.write(&file, "let idle = 0;");
            assert_ne!(failed_tests(&sandbox, &format!("--set {set}")), 0, "no test covers {file}");
            sandbox.write(&file, source);
        }
    }
}

#[test]
fn emptying_any_race_or_effect_fails_a_test() {
    let sandbox = shipped_copy();
    for set in SETS {
        let rules = sandbox.json(&format!("--set {set} rules"));
        for (table, list) in [("race", &rules["races"]), ("effect", &rules["effects"])] {
            for entry in items(list).iter().filter(|entry| !items(&entry["rules"]).is_empty()) {
                let patch = format!("{table}.{} = {{ rules = [], flags = [] }}", entry["id"]);
                assert_ne!(failed_tests(&sandbox, &format!("--set {set} --patch '{patch}'")), 0, "{patch}");
            }
        }
    }
}

#[test]
fn emptying_any_cards_own_rules_fails_a_test() {
    let sandbox = shipped_copy();
    for set in SETS {
        for (id, _) in shipped(set, "card").iter().filter(|(_, card)| card.get("rules").is_some()) {
            assert_ne!(failed_tests(&sandbox, &format!("--set {set} --patch card.{id}.rules=[]")), 0, "{id}");
        }
    }
}

#[test]
fn rebalancing_every_card_fails_no_test() {
    let sandbox = shipped_copy();
    for set in SETS {
        let mut patch = String::new();
        for card in items(&sandbox.json(&format!("--set {set} card list"))["cards"]) {
            for (key, change) in [("cost", 1), ("attack", 7), ("hp", 7), ("defense", 7), ("amount", 7)] {
                if let Some(number) = card[key].as_i64().filter(|&number| number != 0) {
                    patch += &format!("card.{}.{key} = {}\n", card["id"], number + change);
                }
            }
        }
        sandbox.write("rebalanced.toml", patch);
        sandbox.run(&format!("--set {set} --patch rebalanced.toml test")).succeeds();
    }
}

#[test]
fn no_card_faults_in_random_play() {
    for set in SETS {
        Sandbox::empty()
            .run(&format!("--set {set} sim random random --players random --games 10000 --seed 1"))
            .succeeds();
    }
}

/// Writes a test for every pair that expects the first card to lose, and sees which pass.
#[test]
fn every_clash_card_loses_a_first_round_to_another() {
    let sandbox = shipped_copy();
    let list = sandbox.json("--set clash card list");
    let cards = ids(&list["cards"]);
    let name = |card: &str, foe: &str| format!("pair-{card}-loses-to-{foe}");
    let others = |card| cards.iter().copied().filter(move |&foe| foe != card);
    let mut tests = String::new();
    for (card, foe) in cards.iter().flat_map(|&card| others(card).map(move |foe| (card, foe))) {
        tests += &format!("[test.{}]\na = ['{card}']\nb = ['{foe}']\n", name(card, foe));
        tests += "moves = ['play a1', 'play b1']\nexpect.last.result = 'b'\n";
    }
    sandbox.write("cards/clash/pairs.toml", tests);

    let report = sandbox.run("--json --set clash test pair-").exits(1).json();
    let failed: HashSet<&str> = items(&report["failures"]).iter().map(|test| test["name"].as_str().unwrap()).collect();
    assert_eq!(report["passed"], cards.len() * (cards.len() - 1) - failed.len());
    for &card in &cards {
        assert!(others(card).any(|foe| !failed.contains(name(card, foe).as_str())), "{card} never loses");
    }
}

#[track_caller]
fn failed_tests(sandbox: &Sandbox, flags: &str) -> u64 {
    sandbox.run(&format!("--json {flags} test")).json()["failed"].as_u64().unwrap()
}
