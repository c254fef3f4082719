//! The shipped siege set has a curve, uses the language, and is a game. `cargo bench -- planted` checks its balance.

use std::collections::BTreeSet;

use super::contents::shipped;
use super::{ids, items};
use crate::sandbox::Sandbox;

#[test]
fn it_has_eighty_cards_over_a_mana_curve() {
    let cards = shipped("siege", "card");
    let collectible = cards.values().filter(|card| card.get("collectible").is_none());
    let costs: Vec<i64> = collectible.map(|card| card["cost"].as_integer().unwrap()).collect();
    let within = |low, high| costs.iter().filter(|cost| (low..=high).contains(*cost)).count();
    assert!(costs.len() >= 80 && (1..=8).all(|cost| within(cost, cost) > 0), "{costs:?}");
    assert!(within(1, 3) > within(4, 6) && within(4, 6) > within(7, 10), "{costs:?}");
}

#[test]
fn no_two_decks_share_more_than_half_their_cards() {
    let list = Sandbox::empty().json("--set siege deck list");
    let decks: Vec<_> = items(&list["decks"]).iter().map(|deck| BTreeSet::from_iter(ids(&deck["cards"]))).collect();
    assert!(decks.len() >= 6);
    for (index, deck) in decks.iter().enumerate() {
        for other in &decks[..index] {
            assert!(2 * deck.intersection(other).count() <= deck.len(), "{deck:?} and {other:?}");
        }
    }
}

#[test]
fn games_end_well_before_the_decks_do() {
    let report = Sandbox::empty().json("--set siege sim random random --games 500 --seed 1");
    let figure = |value: &serde_json::Value| value.as_f64().unwrap();
    assert!((12.0..30.0).contains(&figure(&report["mean_rounds"])), "{}", report["mean_rounds"]);
    assert!(figure(&report["draw_rate"]) < 0.02, "{}", report["draw_rate"]);
}

#[test]
fn a_new_account_can_play_at_once_and_afford_a_few_packs() {
    let sandbox = Sandbox::empty();
    for command in ["user add ann", "user add bob", "pack buy ann --count 5 --seed 1", "battle ann bob --seed 1"] {
        sandbox.run(&format!("--set siege {command}")).succeeds();
    }
}
