//! The result of `balance`, from its plan and census alone.

use serde::Serialize;

use super::meetings::{self, Meeting};
use super::pairs::{self, Pair};
use super::survey::Entry;
use super::{Census, Plan};
use crate::catalog::keywords;
use crate::lab::sim::Totals;
use crate::lab::stats::{Estimate, games_in, share};
use crate::lab::{Score, Subject, Timing};

keywords! {
    Verdict { Strong = "strong", Fair = "fair", Weak = "weak" }
}

impl Verdict {
    /// Only a whole interval outside 50% ± `tolerance` is evidence.
    pub fn of(score: Score, tolerance: f64) -> Verdict {
        match score.ci95 {
            [low, _] if low > 0.5 + tolerance => Verdict::Strong,
            [_, high] if high < 0.5 - tolerance => Verdict::Weak,
            _ => Verdict::Fair,
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub subject: Subject,
    /// The run was interrupted.
    pub partial: bool,
    pub tolerance: f64,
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
    /// Those in which only one deck held it.
    pub games: u64,
    #[serde(flatten)]
    pub score: Score,
    pub verdict: Verdict,
    /// The share of the turns on which it could be played that it was.
    pub play_rate: Option<f64>,
}

impl Row {
    fn new(id: &str, entry: &Entry, tolerance: f64) -> Row {
        let games = games_in(&entry.record);
        let unknown = Score { score: 0.5, ci95: [0.0, 1.0] };
        let score = if games == 0 { unknown } else { Estimate::seats_alike(&entry.record).score() };
        let play_rate = (entry.offered > 0).then(|| share(entry.chosen, entry.offered));
        Row { id: id.to_owned(), games, score, verdict: Verdict::of(score, tolerance), play_rate }
    }
}

impl Report {
    pub fn new(plan: &Plan, census: &Census, partial: bool, timing: Timing) -> Report {
        let mut entries = census.entries.iter();
        let mut rank = |ids: Vec<&String>, keep: &dyn Fn(usize, &Row) -> bool| {
            let rows = ids.into_iter().zip(entries.by_ref()).map(|(id, entry)| Row::new(id, entry, plan.tolerance));
            let mut rows: Vec<Row> = rows.enumerate().filter(|(at, row)| keep(*at, row)).map(|(_, row)| row).collect();
            rows.sort_by(|a, b| b.score.score.total_cmp(&a.score.score));
            rows
        };
        let cards = rank(plan.cards.iter().map(|card| &card.id).collect(), &|card, _| plan.reports(card));
        let [races, elements, effects] = [&plan.races, &plan.elements, &plan.effects]
            .map(|ids| rank(ids.iter().collect(), &|_, row| row.games > 0 && plan.named.is_empty()));
        Report {
            subject: plan.subject.clone(),
            partial,
            tolerance: plan.tolerance,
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
