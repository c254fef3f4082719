//! The result of `compare`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Comparison, Difference, PairedTally};
use crate::lab::sim::{self, MatchTally, Totals};
use crate::lab::stats::Estimate;
use crate::lab::{Crew, Subject, Timing};

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// Of the set after the change.
    #[serde(flatten)]
    pub subject: Subject,
    pub base_content_hash: String,
    /// The run was interrupted.
    pub partial: bool,
    pub decks: Vec<String>,
    pub gauntlet: bool,
    pub differences: Vec<Difference>,
    pub warnings: Vec<String>,
    /// The greatest gain first.
    pub standings: Vec<Standing>,
    pub matchups: Vec<Matchup>,
    pub totals_before: Totals,
    pub totals_after: Totals,
    pub timing: Timing,
}

/// A score before and after, and the interval of the difference.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Shift {
    pub before: f64,
    pub after: f64,
    pub change: f64,
    pub ci95: [f64; 2],
}

#[derive(Clone, Debug, Serialize)]
pub struct Matchup {
    pub a: String,
    pub b: String,
    /// The places of `a` and `b` in `decks`.
    #[serde(skip)]
    pub pair: [usize; 2],
    /// On each side of the change.
    pub games: u64,
    /// Of `a`'s score.
    #[serde(flatten)]
    pub shift: Shift,
    /// The games whose result the change altered.
    pub altered_games: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    pub deck: String,
    /// Its place in `decks`.
    #[serde(skip)]
    pub index: usize,
    /// Of the mean over its matchups.
    #[serde(flatten)]
    pub shift: Shift,
}

impl Shift {
    /// Whether it is known to be 0, rather than measured to be small.
    pub fn is_exact(self) -> bool {
        self.ci95 == [0.0, 0.0]
    }

    /// Only a whole interval beyond ± `limit` is evidence.
    pub fn exceeds(self, limit: f64) -> bool {
        self.ci95[0] > limit || self.ci95[1] < -limit
    }

    /// The opponent's.
    pub fn reversed(self) -> Shift {
        // Taking from 0 gives no negative zero.
        let [change, low, high] = [self.change, self.ci95[1], self.ci95[0]].map(|figure| 0.0 - figure);
        Shift { before: 1.0 - self.before, after: 1.0 - self.after, change, ci95: [low, high] }
    }

    fn of(estimates: [Estimate; 3]) -> Shift {
        let change = estimates[2].change();
        Shift { before: estimates[0].mean, after: estimates[1].mean, change: change.score, ci95: change.ci95 }
    }
}

impl PairedTally {
    fn altered_games(&self) -> u64 {
        self.sides[0].games() - self.differences[0][2] - self.differences[1][2]
    }

    /// One deck's score before, after, and their difference.
    fn estimates(&self, deck: usize, is_untouched: bool) -> [Estimate; 3] {
        let score = |tally: &MatchTally| Estimate::of_record(&if deck == 0 { tally.record } else { tally.opposite() });
        let mut differences = self.differences;
        if deck == 1 {
            differences.iter_mut().for_each(|counts| counts.reverse());
        }
        let is_exact = is_untouched && self.altered_games() == 0;
        let change = if is_exact { Estimate::ZERO } else { Estimate::of_differences(&differences) };
        [score(&self.sides[0]), score(&self.sides[1]), change]
    }
}

impl Report {
    /// `tallies` are in the order of [`sim::pairs`]. A matchup without games is left out.
    pub(super) fn new(comparison: &Comparison, crew: &Crew, seed: u64, tallies: &[PairedTally]) -> Report {
        let [before, after] = &comparison.sides;
        let decks: Vec<String> = after.decks.iter().map(|deck| deck.label.clone()).collect();
        let subject = Subject::new(&after.catalog, crew.lineup(), seed);
        // Opponents with the same cards and player give the very same games: they weigh more, and are
        // no more evidence.
        let (mut matchups, mut opponents) = (Vec::new(), vec![BTreeMap::new(); decks.len()]);
        let all = sim::pairs(decks.len(), comparison.gauntlet).into_iter().zip(tallies).zip(&comparison.untouched);
        for ((pair, tally), &is_untouched) in all.filter(|((_, tally), _)| tally.sides[0].games() > 0) {
            for (deck, other) in [(0, 1), (1, 0)] {
                let opponent = (before.decks[pair[other]].key, after.decks[pair[other]].key, &subject.players[other]);
                opponents[pair[deck]].entry(opponent).or_insert((0.0, tally.estimates(deck, is_untouched))).0 += 1.0;
            }
            let ([a, b], shift) = (pair.map(|deck| decks[deck].clone()), Shift::of(tally.estimates(0, is_untouched)));
            matchups.push(Matchup {
                a,
                b,
                pair,
                games: tally.sides[0].games(),
                shift,
                altered_games: tally.altered_games(),
            });
        }
        let mut standings = Vec::new();
        for (index, met) in opponents.into_iter().enumerate().filter(|(_, met)| !met.is_empty()) {
            let mean = |figure: usize| {
                Estimate::over_matchups(met.values().map(|(weight, figures)| (*weight, figures[figure])))
            };
            standings.push(Standing { deck: decks[index].clone(), index, shift: Shift::of([0, 1, 2].map(mean)) });
        }
        standings.sort_by(|a, b| b.shift.change.total_cmp(&a.shift.change));
        let totals =
            |side: usize| Totals::new(&tallies.iter().map(|tally| tally.sides[side].clone()).collect::<Vec<_>>());
        Report {
            subject,
            base_content_hash: before.catalog.content_hash.clone(),
            partial: crew.is_stopped(),
            decks,
            gauntlet: comparison.gauntlet,
            differences: comparison.differences.clone(),
            warnings: comparison.warnings(),
            standings,
            matchups,
            totals_before: totals(0),
            totals_after: totals(1),
            timing: crew.timing(),
        }
    }
}
