//! The result of `balance`, from its plan and census alone.

use serde::Serialize;

use super::meetings::{self, Meeting};
use super::pairs::{self, Pair};
use super::{Census, Plan, Reason, Scale, Verdict};
use crate::lab::sim::Totals;
use crate::lab::stats::games_in;
use crate::lab::{Score, Subject, Timing};
use crate::order::Order;

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub subject: Subject,
    /// The run was interrupted.
    pub partial: bool,
    /// That of races, elements and effects, which is the first scale's.
    pub tolerance: f64,
    /// For each share of a deck.
    pub scales: Vec<Scale>,
    /// Each list has the best first. Only `cards` has rows without games.
    pub cards: Vec<Row>,
    pub races: Vec<Row>,
    pub elements: Vec<Row>,
    pub effects: Vec<Row>,
    /// `None` in a set too large for them.
    pub pairs: Option<Vec<Pair>>,
    /// Among the cards that stand out most; empty in a set too large for pairs.
    pub card_matchups: Vec<Meeting>,
    #[serde(flatten)]
    pub totals: Totals,
    pub timing: Timing,
}

#[derive(Clone, Debug, Serialize)]
pub struct Row {
    pub id: String,
    /// Those in which only one side held it, or drew it.
    pub games: u64,
    #[serde(flatten)]
    pub score: Score,
    pub tolerance: f64,
    pub verdict: Verdict,
    /// `None` if it is fair.
    pub reason: Option<Reason>,
    /// The share of the turns on which it could be played that it was.
    pub play_rate: Option<f64>,
}

impl Report {
    pub fn new(plan: &Plan, census: &Census, partial: bool, timing: Timing) -> Report {
        let scales = census.scales(&plan.kinds, plan.cards.iter().map(|card| card.part), plan.tolerance);
        let (of_groups, mut start) = (Scale::band(Some(scales[0].tolerance)), 0);
        let mut rank = |judged: Vec<(&String, &Scale)>, keep: &dyn Fn(usize, &Row) -> bool| {
            let entries = start..start + judged.len();
            start = entries.end;
            let figures = census.scores(entries.clone()).into_iter().zip(&census.entries[entries]);
            let rows = judged.into_iter().zip(figures).map(|((id, scale), (score, entry))| {
                let (games, play_rate) = (games_in(&entry.records.all()), entry.play_rate());
                let (verdict, reason) = scale.judge(score, entry.settled_play_rate());
                Row { id: id.clone(), games, score, tolerance: scale.tolerance, verdict, reason, play_rate }
            });
            let mut rows: Vec<Row> = rows.enumerate().filter(|(at, row)| keep(*at, row)).map(|(_, row)| row).collect();
            rows.order_by(|a, b| b.score.score.total_cmp(&a.score.score));
            rows
        };
        let cards = plan.cards.iter().map(|card| (&card.id, &scales[card.part]));
        let cards = rank(cards.collect(), &|card, _| plan.reports(card));
        let [races, elements, effects] = [&plan.races, &plan.elements, &plan.effects].map(|ids| {
            rank(ids.iter().map(|id| (id, &of_groups)).collect(), &|_, row| row.games > 0 && plan.named.is_empty())
        });
        Report {
            subject: plan.subject.clone(),
            partial,
            tolerance: of_groups.tolerance,
            scales,
            cards,
            races,
            elements,
            effects,
            pairs: pairs::find(plan, census),
            card_matchups: meetings::find(plan, census),
            totals: Totals::new(std::slice::from_ref(&census.games)),
            timing,
        }
    }

    pub fn outliers(&self) -> impl Iterator<Item = &Row> {
        self.cards.iter().filter(|card| card.verdict != Verdict::Fair)
    }

    /// Each list, with the word for what it holds.
    pub fn lists(&self) -> [(&'static str, &[Row]); 4] {
        [("card", &self.cards), ("race", &self.races), ("element", &self.elements), ("effect", &self.effects)]
    }
}
