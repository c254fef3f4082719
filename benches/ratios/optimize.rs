//! How near `optimize` comes to the best of all 495 decks of twelve cards, each of which is scored by `sim`.

use std::collections::BTreeMap;

use crate::coverage::cases::{items, number};
use crate::coverage::lab_report;
use crate::verdict;

/// The first twelve of `ref-clash`.
const POOL: &str = "militia,smith,diver,ranger,goblin-raider,ork-brute,grey-ork,kraken-guard,drowned-king,\
                    reef-knight,shield-knight,hush-wizard";
const SEEDS: u64 = 20;
const MOST_GAMES: f64 = 475_000.0;

pub fn run() {
    let mut cards: Vec<&str> = POOL.split(',').collect();
    cards.sort_unstable();
    let deck = |held: u32| {
        cards.iter().zip(0..).filter(|(_, at)| held >> at & 1 == 1).map(|(card, _)| *card).collect::<Vec<_>>().join(",")
    };
    let decks: Vec<String> = (0u32..1 << cards.len()).filter(|held| held.count_ones() == 4).map(deck).collect();
    let rough: Vec<f64> = decks.iter().map(|deck| score(deck, 1_000)).collect();
    // That is good to about a point. The decks that might be near the best get a second look, good to 0.15.
    let rough_best = rough.iter().copied().fold(0.0, f64::max);
    let settle = |(deck, rough): (&String, f64)| if rough_best - rough < 0.04 { score(deck, 50_000) } else { rough };
    let scores: BTreeMap<&String, f64> = decks.iter().zip(decks.iter().zip(rough).map(settle)).collect();
    let best = scores.values().copied().fold(0.0, f64::max);
    let near = scores.values().filter(|score| best - **score <= 0.01).count();
    println!("the best of {} decks scores {best:.4}; within a point of that: {near}", decks.len());

    let search = |seed| {
        let report = lab_report(&format!("--set ref-clash optimize --pool {POOL} --players greedy --seed {seed}"));
        let found: Vec<&str> = items(&report["deck"]).iter().filter_map(|card| card.as_str()).collect();
        (best - scores[&found.join(",")], number(&report["games"]))
    };
    let (gaps, games): (Vec<f64>, Vec<f64>) = (1..=SEEDS).map(search).unzip();
    let hits = gaps.iter().filter(|gap| **gap <= 0.01).count();
    let [worst, most] = [gaps, games].map(|figures| figures.into_iter().fold(0.0, f64::max));
    let verdict = verdict(hits >= 18 && most <= MOST_GAMES);
    println!("within a point on {hits} of {SEEDS} seeds, at worst {:.2} points below", 100.0 * worst);
    println!("on at most {most} games; 18 seeds on {MOST_GAMES} games {verdict}");
}

/// Against the set's decks, on a seed that no search uses.
fn score(deck: &str, games: u64) -> f64 {
    let report =
        lab_report(&format!("--set ref-clash sim {deck} --players greedy --games {games} --seed {}", u64::MAX - games));
    number(&items(&report["standings"]).iter().find(|standing| standing["deck"] == deck).unwrap()["score"])
}
