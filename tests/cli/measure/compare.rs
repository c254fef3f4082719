use serde_json::{Value, json};

use super::{find, items, number};
use crate::sandbox::{FIXTURES, Sandbox, copy_folder};

const QUICK: &str = "--games 40 --players random --seed 1";

/// The decks whose every matchup has an interval; all other matchups must be exactly unchanged.
#[track_caller]
fn decks_reached(report: &Value) -> String {
    let is_exact = |matchup: &Value| matchup["ci95"] == json!([0.0, 0.0]);
    let meets = |matchup: &Value, deck: &Value| matchup["a"] == *deck || matchup["b"] == *deck;
    let is_reached = |deck: &&Value| items(&report["matchups"]).iter().all(|it| !meets(it, deck) || !is_exact(it));
    let reached: Vec<&Value> = items(&report["decks"]).iter().filter(is_reached).collect();
    for matchup in items(&report["matchups"]).iter().filter(|it| !reached.iter().any(|deck| meets(it, deck))) {
        assert!(is_exact(matchup) && matchup["change"] == 0.0 && matchup["before"] == matchup["after"], "{matchup}");
    }
    reached.iter().map(|deck| deck.as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn only_matchups_that_reach_no_change_are_exactly_zero() {
    let sandbox = Sandbox::with_set("ref-clash");
    for (patch, reached) in [
        ("card.militia.attack=31", "order plain"),
        // Too small to alter any game, which no number of games can prove.
        ("card.drowned-king.attack=76", "tide"),
        ("race.elf.flags=['magic-immune']", "drakes"),
        // Which no deck holds, and two hand out.
        ("effect.on-fire.amount=1", "drakes horde"),
        ("deck.plain.cards=['militia','smith','diver','leech']", "plain"),
        ("rules.max_rounds=101", "drakes horde order plain tide tricks"),
        ("player.second.rules=[{ on='start', carry=1 }]", "drakes horde order plain tide tricks"),
        ("card.militia={ description='New.', price=3, name='Levy' }", ""),
        // These shift the numbers of all other cards and effects.
        ("card.aaa={ kind='monster', element='fire', attack=1 }", ""),
        ("effect.aaa={ flags=['magic-immune'] }", ""),
    ] {
        assert_eq!(decks_reached(&sandbox.json(&format!("compare \"{patch}\" {QUICK}"))), reached, "{patch}");
    }
    assert_eq!(
        decks_reached(&sandbox.json(&format!("compare card.last-torch.attack=1 random tide plain {QUICK}"))),
        "random"
    );
}

#[test]
fn before_and_after_are_what_sim_gives_and_pairing_narrows_the_interval() {
    let (sandbox, patch) = (Sandbox::with_set("ref-field"), "card.storm-hawk.attack=64");
    let run = |command: &str| {
        sandbox.json(&format!("{command} coast peaks --games 2000 --players random --seed 1"))["matchups"][0].take()
    };
    let (change, before, after) = (run(&format!("compare {patch}")), run("sim"), run(&format!("sim --patch {patch}")));
    assert_eq!((&change["before"], &change["after"]), (&before["score_a"], &after["score_a"]));
    assert!((number(&change["change"]) - number(&change["after"]) + number(&change["before"])).abs() < 1e-12);
    assert!(super::width(&change) < super::width(&before), "{change}");
}

#[test]
fn it_warns_of_a_change_that_no_game_can_show() {
    let sandbox = Sandbox::with_set("ref-clash");
    let run = |arguments: &str| sandbox.run(&format!("compare {arguments} {QUICK}")).succeeds();
    run("card.last-torch.attack=1").says("no deck holds the changed card `last-torch`").prints("attack 55 → 1");
    run("card.smith.attack=1 horde tide").says("no deck holds the changed card `smith`");
    run("card.smith.attack=25").says("the same content");
    assert_eq!(run("card.smith.attack=1").stderr, "");
}

#[test]
fn a_base_folder_may_differ_in_scripts_cards_and_decks() {
    let sandbox = Sandbox::with_set("ref-clash");
    copy_folder(FIXTURES.as_ref(), &sandbox.path("old"));
    sandbox.write("scripts/bloom.rhai", sandbox.read("scripts/bloom.rhai").replace('\n', "\r\n"));
    assert_eq!(decks_reached(&sandbox.json(&format!("compare --base old {QUICK}"))), "");

    sandbox.write("scripts/dice.rhai", "me.add_damage(500);");
    sandbox.edit("cards/ref-clash/set.toml", "plain.cards", "simple.cards");
    let run = sandbox.run(&format!("compare --base old {QUICK} --json")).succeeds();
    let report = run.says("`plain` only exists before").says("`simple` only exists after").json();
    assert_eq!(decks_reached(&report), "tricks");
    assert!(number(&find(&report["standings"], "deck", "tricks")["ci95"][0]) > 0.0);
    sandbox.run("compare --base old plain tide").exits(1).says("after the change:").says("`plain`");
}

#[test]
fn the_gate_fails_after_the_report_on_a_clear_change() {
    let sandbox = Sandbox::with_set("ref-clash");
    let run = |limit| {
        sandbox.run(&format!("compare card.smith.attack=900 plain drakes --games 400 --seed 1 --max-change {limit}"))
    };
    run(5).exits(3).prints("clearly moved").says("plain against drakes: +");
    run(100).succeeds();
    sandbox.run(&format!("compare card.last-torch.attack=1 --max-change 0 {QUICK}")).succeeds();
}
