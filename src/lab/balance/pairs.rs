//! Pairs of cards that do better together than their own scores explain.

use serde::Serialize;

use super::survey::Entry;
use super::{Census, Plan};
use crate::lab::stats::{Estimate, Results, Tally};
use crate::lab::{Basis, Score};
use crate::order::Order;

const FEWEST_GAMES: u64 = 100;
const LEAST_LIFT: f64 = 0.02;
const MOST_PAIRS: usize = 10;
/// The chance that a run reports any pair whose lift is only luck.
const FALSE_ALARMS: f64 = 0.05;

#[derive(Clone, Debug, Serialize)]
pub struct Pair {
    pub cards: [String; 2],
    pub games: u64,
    /// Of the sides that held both, or drew both.
    #[serde(flatten)]
    pub score: Score,
    /// What they would score if each card did only what it does in any deck.
    pub expected: f64,
    pub lift: f64,
}

/// The place of two different cards in a triangular table.
pub fn pair_index(first: usize, second: usize) -> usize {
    let (high, low) = (first.max(second), first.min(second));
    high * high.saturating_sub(1) / 2 + low
}

/// The greatest lifts first; `None` if pairs were not counted.
pub fn find(plan: &Plan, census: &Census) -> Option<Vec<Pair>> {
    if census.pairs.is_empty() {
        return None;
    }
    let all = (0..plan.cards.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
    let results = |[first, second]: [usize; 2]| census.pairs[pair_index(first, second)];
    let tested: Vec<_> = all
        .filter(|&pair| {
            pair.iter().any(|&card| plan.reports(card)) && results(pair).iter().sum::<u64>() >= FEWEST_GAMES
        })
        .collect();
    let threshold = normal_quantile_above(FALSE_ALARMS / tested.len().max(1) as f64);
    let (usual, edges) = match plan.basis() {
        Basis::Held => (0.0, census.entries[..plan.cards.len()].iter().map(log_odds_of_holders).collect()),
        Basis::Drawn => edges_in_pairs(plan.cards.len(), &census.pairs),
    };

    let judge = |pair @ [first, second]: [usize; 2]| {
        let part = plan.cards[first].part;
        let rivals = plan.cards.iter().filter(|card| card.part == part).count() as f64;
        // A card's own score is against a background without it, which is weaker if it is strong. Two
        // cards of one pool also keep each other out of that background.
        let overlap =
            if plan.cards[second].part == part && rivals > 2.0 { (rivals - 1.0) / (rivals - 2.0) } else { 1.0 };
        let expected = rounded(1.0 / (1.0 + (-overlap * (edges[first] + edges[second]) - usual).exp()));
        let (together, games) = (Estimate::of_record(&[results(pair), [0; 3]]), results(pair).iter().sum::<u64>());
        let spread_if_expected = expected * (1.0 - expected) - results(pair)[1] as f64 / games as f64 / 4.0;
        let error = together.error().max((spread_if_expected.max(0.0) / games as f64).sqrt());
        let (lift, cards) = (together.mean - expected, pair.map(|card| plan.cards[card].id.clone()));
        (lift >= LEAST_LIFT.max(threshold * error)).then(|| Pair {
            cards,
            games,
            score: together.score(),
            expected,
            lift,
        })
    };
    let mut pairs: Vec<Pair> = tested.into_iter().filter_map(judge).collect();
    pairs.order_by(|a, b| b.lift.total_cmp(&a.lift));
    pairs.truncate(MOST_PAIRS);
    Some(pairs)
}

/// Of all decks that held the card, whatever their opponents held: that is how pairs are counted too.
fn log_odds_of_holders(entry: &Entry) -> f64 {
    let [in_a, in_b] = entry.records.all();
    log_odds([in_a[0] + in_b[0], in_a[1] + in_b[1] + 2 * entry.shared, in_a[2] + in_b[2]])
}

/// The log odds of all pairs, and how far those of each card's pairs lie above them. It takes a longer game to draw
/// two cards than one, so by their own scores any two cards that like long games would seem to help each other.
fn edges_in_pairs(cards: usize, pairs: &[Results]) -> (f64, Vec<f64>) {
    let sum = |results: &mut dyn Iterator<Item = &Results>| {
        let mut sum = Results::default();
        results.for_each(|results| sum.absorb(results));
        log_odds(sum)
    };
    let usual = sum(&mut pairs.iter());
    let of_card =
        |card| sum(&mut (0..cards).filter(|&other| other != card).map(|other| &pairs[pair_index(card, other)]));
    (usual, (0..cards).map(|card| of_card(card) - usual).collect())
}

fn log_odds(results @ [_, draws, wins]: Results) -> f64 {
    let points = wins as f64 + draws as f64 / 2.0 + 0.5;
    (points / ((results.iter().sum::<u64>() + 1) as f64 - points)).ln()
}

/// Logarithms differ in their last digit between platforms, and a result must not.
fn rounded(fraction: f64) -> f64 {
    (fraction * 1e6).round() / 1e6
}

/// The z that a standard normal value exceeds with this chance, to 0.0005 (Hastings' approximation).
fn normal_quantile_above(chance: f64) -> f64 {
    let t = (-2.0 * chance.ln()).sqrt();
    t - (2.515_517 + t * (0.802_853 + t * 0.010_328)) / (1.0 + t * (1.432_788 + t * (0.189_269 + t * 0.001_308)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_match_the_tables() {
        assert!((normal_quantile_above(0.025) - 1.960).abs() < 1e-3);
        assert!((normal_quantile_above(1e-6) - 4.753).abs() < 1e-3);
    }
}
