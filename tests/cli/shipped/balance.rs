//! The shipped sets are good games for `greedy` players.

use serde_json::Value;

use super::contents::shipped;
use super::{SETS, ids, items};
use crate::sandbox::Sandbox;

const MOST_DRAWS: f64 = 0.05;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn draw_rate(report: &Value) -> f64 {
    let total = |key| items(&report["matchups"]).iter().map(|matchup| number(&matchup[key])).sum::<f64>();
    total("draws") / total("games")
}

#[test]
fn every_deck_is_even_overall_and_has_a_good_matchup() {
    for set in SETS {
        let report = Sandbox::empty().json(&format!("--set {set} sim --games 1000 --seed 1"));
        assert!(items(&report["standings"]).len() >= 6);
        for standing in items(&report["standings"]) {
            assert!((0.45..=0.55).contains(&number(&standing["score"])), "{standing}");
            let is_good = |matchup: &Value| {
                let score = number(&matchup["score_a"]);
                (matchup["a"] == standing["deck"] && score > 0.55) || (matchup["b"] == standing["deck"] && score < 0.45)
            };
            assert!(items(&report["matchups"]).iter().any(is_good), "{standing} has no good matchup");
        }
        assert!(draw_rate(&report) < MOST_DRAWS, "{set}: {}", draw_rate(&report));
    }
}

#[test]
fn in_random_decks_every_card_is_fair_and_the_dearer_ones_score_more() {
    for set in SETS {
        let report = Sandbox::empty().json(&format!("--set {set} balance --games 12000 --seed 1"));
        let (cards, written) = (items(&report["cards"]), shipped(set, "card"));
        assert_eq!(cards.len(), written.len());
        for card in cards {
            assert!((0.40..=0.60).contains(&number(&card["score"])), "{card}");
        }
        assert!(number(&report["draw_rate"]) < MOST_DRAWS, "{set}: {}", report["draw_rate"]);

        let price = |card: &Value| written[card["id"].as_str().unwrap()]["price"].as_integer().unwrap();
        let means = [1..=2, 3..=3, 4..=5].map(|prices| {
            let band = || cards.iter().filter(|card| prices.contains(&price(card)));
            band().map(|card| number(&card["score"])).sum::<f64>() / band().count() as f64
        });
        assert!(means.is_sorted(), "{set}: cheap, middling and dear cards score {means:?}");
    }
}

#[test]
fn no_two_decks_share_more_than_half_their_cards() {
    for set in SETS {
        let list = Sandbox::empty().json(&format!("--set {set} deck list"));
        let decks: Vec<_> = items(&list["decks"]).iter().map(|deck| ids(&deck["cards"])).collect();
        for (index, deck) in decks.iter().enumerate() {
            for other in &decks[..index] {
                let shared = deck.iter().filter(|card| other.contains(card)).count();
                assert!(2 * shared <= deck.len(), "{deck:?} and {other:?}");
            }
        }
    }
}
