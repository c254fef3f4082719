//! Card against card: how the decks that held one did against the decks that held another.

use serde::Serialize;

use super::pairs::pair_index;
use super::{Census, Plan};
use crate::lab::Score;
use crate::lab::stats::{Estimate, games_in};
use crate::order::Order;

/// As many as make a readable heat map.
const MOST_CARDS: usize = 12;

#[derive(Clone, Debug, Serialize)]
pub struct Meeting {
    pub a: String,
    pub b: String,
    /// Those in which only one deck held `a`, and only the other `b`.
    pub games: u64,
    pub score_a: f64,
    pub ci95: [f64; 2],
}

impl Meeting {
    pub fn score(&self) -> Score {
        Score { score: self.score_a, ci95: self.ci95, player_margin: None }
    }
}

/// Among the named cards and those furthest from 50%. `a` has the better score of its own.
pub fn find(plan: &Plan, census: &Census) -> Vec<Meeting> {
    if census.meetings.is_empty() {
        return Vec::new();
    }
    let edge = |card: usize| Estimate::seats_alike(&census.entries[card].records.all()).score().edge();
    let mut cards: Vec<usize> =
        (0..plan.cards.len()).filter(|&card| games_in(&census.entries[card].records.all()) > 0).collect();
    cards.order_by(|&a, &b| plan.reports(b).cmp(&plan.reports(a)).then(edge(b).abs().total_cmp(&edge(a).abs())));
    cards.truncate(MOST_CARDS);
    cards.order_by(|&a, &b| edge(b).total_cmp(&edge(a)));

    let mut meetings = Vec::new();
    for (a, b) in cards.iter().enumerate().flat_map(|(at, &a)| cards[at + 1..].iter().map(move |&b| (a, b))) {
        let results = census.meetings[pair_index(a, b)];
        let of_the_earlier = Estimate::of_record(&[results, [0; 3]]).score();
        let Score { score, ci95, .. } = if a < b { of_the_earlier } else { of_the_earlier.reversed() };
        let ([a, b], games) = ([a, b].map(|card| plan.cards[card].id.clone()), results.iter().sum());
        meetings.extend((games > 0).then_some(Meeting { a, b, games, score_a: score, ci95 }));
    }
    meetings
}
