use serde_json::Value;

use super::{duel, find, items, number};
use crate::sandbox::Sandbox;

#[test]
fn a_planted_outlier_is_brought_back_and_written_in_place() {
    for (set, card, old, planted) in [
        ("ref-clash", "militia", "\"normal\", attack = 30 }", "\"normal\", attack = 300 }  # too good?"),
        (
            "ref-field",
            "thorn-ram",
            "hp = 100, attack = 52, defense = 28, effects = [{ thorns = 8 }] }",
            "hp = 10, attack = 52, defense = 28, effects = [{ thorns = 8 }] }  # too good?",
        ),
    ] {
        let (sandbox, file) = (Sandbox::with_set(set), format!("cards/{set}/cards.toml"));
        sandbox.edit(&file, old, planted);
        let (before, check) = (sandbox.read(&file), format!("balance {card} --players random --games 12000 --seed 77"));
        sandbox.run(&format!("{check} --check")).exits(3);

        let report = sandbox
            .json(&format!("tune {card} --players random --games 2500 --seed 1 --tolerance 5 --bound 20 --write"));
        assert_eq!(report["results"][0]["inside"], true, "{report}");
        assert!((0.45..=0.55).contains(&number(&sandbox.json(&check)["cards"][0]["score"])));
        let after = sandbox.read(&file);
        let edited: Vec<_> = before.lines().zip(after.lines()).filter(|(old, new)| old != new).collect();
        assert!(
            matches!(edited[..], [(_, line)] if line.starts_with(card) && line.ends_with("# too good?")),
            "{after}"
        );
    }
}

#[test]
fn a_named_number_is_tuned_and_written_in_place() {
    let (sandbox, file) = (Sandbox::with_set("ref-clash"), "cards/ref-clash/ogre.toml");
    let ogre = "[card.ogre]\nkind = 'monster'\nelement = 'normal'\nattack = 1\n\
                rules = [{ on = 'damage', add_damage = 'club' }]\n\
                [card.ogre.numbers]\nclub = 50 # heavy\n";
    sandbox.write(file, ogre);
    let tune = "tune ogre --players random --games 1500 --seed 1 --lock ogre.attack";
    assert!(items(&sandbox.json(&format!("{tune} --lock ogre.numbers.club"))["changes"]).is_empty());
    let report = sandbox.json(&format!("{tune} --write"));
    let club = &report["changes"][0]["after"];
    assert_eq!(report["patch"], format!("card.ogre.numbers.club = {club}\n"));
    assert_eq!(sandbox.read(file), ogre.replace("50", &club.to_string()));
}

#[test]
fn the_saved_patch_gives_the_reported_scores_of_decks() {
    let sandbox = Sandbox::with_set("ref-field");
    let report = sandbox.json("tune --decks --players random --games 1500 --seed 1 --out fix.toml");
    assert!(!items(&report["changes"]).is_empty());
    let fresh = format!("--seed {} --games {}", report["fresh_seed"], report["fresh_games"]);
    let sim = sandbox.json(&format!("sim --patch fix.toml --players random {fresh}"));
    for deck in items(&report["results"]) {
        let score = number(&find(&sim["standings"], "deck", deck["id"].as_str().unwrap())["score"]);
        assert!((score - number(&deck["after"]["score"])).abs() < 1e-12 && (0.45..=0.55).contains(&score), "{deck}");
    }
}

#[test]
fn a_strong_deck_is_not_weakened_through_a_card_that_is_nearly_weak() {
    let sandbox = Sandbox::with_set("ref-field");
    let hound = sandbox.json("balance ash-hound --players random --games 20000 --seed 1")["cards"][0].take();
    assert!(number(&hound["score"]) < 0.5 - number(&hound["tolerance"]) / 2.0, "{hound}");
    let is_weakened = |cards: &str| {
        let report = sandbox.json(&format!("tune --decks {cards} --players random --games 1500 --seed 1"));
        let is_lower = |change: &&Value| number(&change["after"]) < number(&change["before"]);
        items(&report["changes"]).iter().filter(is_lower).any(|change| change["card"] == "ash-hound")
    };
    assert!(!is_weakened(""));
    assert!(is_weakened("ash-hound"), "with no other card to change");
}

#[test]
fn it_says_so_where_no_number_can_do_it() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.write("doom.toml", "card.militia.rules = [{ on = 'before', to = 'foe', lose = true }]");
    let run = sandbox.run("tune militia --patch doom.toml --players random --games 800 --seed 1");
    run.succeeds().prints("No number can fix militia");
}

/// Each as `CARD.KEY`.
fn changed(report: &Value) -> Vec<String> {
    let name = |change: &Value| ["card", "key"].map(|part| change[part].as_str().unwrap()).join(".");
    items(&report["changes"]).iter().map(name).collect()
}

#[test]
fn no_number_goes_beyond_its_bound() {
    let sandbox = Sandbox::with_set("ref-clash");
    let tune = "tune militia --patch card.militia.attack=90 --players random --games 1500 --seed 1";
    let stuck = sandbox.json(tune);
    let closest = number(&stuck["results"][0]["stuck"]["closest"][0]["after"]);
    assert!(changed(&stuck).is_empty() && closest >= 45.0, "{stuck}");
    sandbox.run(tune).succeeds().prints("within a factor of 2").prints("--bound");
    let free = sandbox.json(&format!("{tune} --bound 4"));
    assert!((23.0..45.0).contains(&number(&free["changes"][0]["after"])), "{free}");
}

#[test]
fn a_locked_number_stays_as_it_is() {
    let sandbox = Sandbox::with_set("ref-field");
    let tune = "tune thorn-ram --patch card.thorn-ram.attack=100 --players random --games 1500 --seed 1";
    assert_eq!(changed(&sandbox.json(tune)), ["thorn-ram.attack"]);
    assert_eq!(changed(&sandbox.json(&format!("{tune} --lock thorn-ram.attack"))), ["thorn-ram.hp"]);
    sandbox.run(&format!("{tune} --lock thorn-ram")).succeeds().prints("it has none that may change");
    sandbox.run(&format!("{tune} --lock thorn-ram.atack")).exits(1).says("no number `atack`").says("`attack`");
}

#[test]
fn a_score_is_never_bought_by_making_a_card_unplayed() {
    let sandbox = duel(22, "card.bolt = { kind = 'magic', target = 'foe', amount = 15, script = 'bolt.rhai' }");
    sandbox.write("scripts/bolt.rhai", "if amount >= 12 { target.add_hp(-1000); }");
    let flags = "--games 1500 --seed 1 --tolerance 12";
    let dud = sandbox.json(&format!("balance bolt --patch card.bolt.amount=11 {flags}"))["cards"][0].take();
    assert!(number(&dud["score"]) > 0.41 && dud["play_rate"] == 0.0, "{dud}");

    let report = sandbox.json(&format!("tune bolt {flags}"));
    let stuck = &report["results"][0]["stuck"];
    assert!(changed(&report).is_empty() && stuck["unplayed"] == true && number(&stuck["score"]) > 0.38, "{report}");
    sandbox.run(&format!("tune bolt {flags}")).succeeds().prints("unplayed");
}

#[test]
fn fair_cards_are_left_alone_and_players_trained_on_the_patch_confirm_it() {
    let sandbox = duel(40, "");
    sandbox.edit("cards/duel/set.toml", "hp = 100", "hp = 170");
    let players = "--players learned --train-games 300";
    let report = sandbox.json(&format!("tune {players} --games 600 --seed 1 --tolerance 25 --out fix.toml"));
    assert_eq!(changed(&report), ["moss-troll.hp"], "{report}");
    let fresh = format!("--seed {} --games {}", report["fresh_seed"], report["fresh_games"]);
    let balance = sandbox.json(&format!("balance moss-troll --patch fix.toml {players} {fresh}"));
    let troll = find(&report["results"], "id", "moss-troll");
    assert!(troll["inside"] == true && troll["after"]["score"] == balance["cards"][0]["score"], "{troll}");
}

#[test]
fn four_times_the_cards_take_about_four_times_the_games() {
    let [few, many] = [20, 80].map(|cards| {
        let card = |at: usize| {
            let attack = if at.is_multiple_of(10) { 55 } else { 30 + at % 10 };
            format!("card.c{at} = {{ kind = 'monster', element = 'plain', attack = {attack} }}\n")
        };
        let (sandbox, rules) = (Sandbox::empty(), "set.mode = 'clash'\nrules.max_rounds = 12\nelement.plain = {}\n");
        sandbox.write("cards/many/set.toml", rules.to_owned() + &(0..cards).map(card).collect::<String>());
        let report = sandbox.json("tune --players random --games 800 --tolerance 12 --seed 1");
        assert!(changed(&report).len() >= cards / 10, "{report}");
        number(&report["timing"]["games"])
    });
    assert!(many < 7.0 * few, "{few} games, then {many}");
}
