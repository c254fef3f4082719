//! The result of `compare`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Comparison, Difference, PairedTally};
use crate::lab::margin::player_margins;
use crate::lab::sim::{self, MatchTally, Totals};
use crate::lab::stats::{Differences, Estimate, Panel, widened};
use crate::lab::{Crew, Subject, Timing};
use crate::order::Order;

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
    pub player_margin: f64,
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

    /// For the luck of the games and of the training together.
    pub fn interval(self) -> [f64; 2] {
        widened(self.change, self.ci95, self.player_margin, -1.0)
    }

    /// Only a whole interval beyond ± `limit` is evidence.
    pub fn exceeds(self, limit: f64) -> bool {
        let [low, high] = self.interval();
        low > limit || high < -limit
    }

    /// The opponent's.
    pub fn reversed(self) -> Shift {
        // Taking from 0 gives no negative zero.
        let [change, low, high] = [self.change, self.ci95[1], self.ci95[0]].map(|figure| 0.0 - figure);
        Shift { before: 1.0 - self.before, after: 1.0 - self.after, change, ci95: [low, high], ..self }
    }

    /// For each figure, the mean of its weighted parts.
    fn all_of(figures: &[Vec<(f64, Part)>]) -> Vec<Shift> {
        let by_model = |parts: &Vec<(f64, Part)>| {
            let changes = parts.iter().filter_map(|(weight, part)| Some((*weight, part.differences.as_ref()?)));
            let exact = parts.iter().filter(|(_, part)| part.differences.is_none()).map(|(weight, _)| weight).sum();
            let measured = changes.clone().map(|(weight, _)| weight).sum();
            let whole = |mean| Estimate::over_matchups([(measured, mean), (exact, Estimate::ZERO)]);
            Panel::each_over(changes, Estimate::of_differences).into_iter().map(whole).collect()
        };
        let shift = |(parts, player_margin): (&Vec<(f64, Part)>, f64)| {
            let mean = |figure: &dyn Fn(&Part) -> Estimate| {
                Estimate::over_matchups(parts.iter().map(|(weight, part)| (*weight, figure(part))))
            };
            let [before, after] = [0, 1].map(|side| mean(&|part| part.scores[side]).mean);
            let change = mean(&Part::change).change();
            Shift { before, after, change: change.score, ci95: change.ci95, player_margin }
        };
        figures.iter().zip(player_margins(figures.iter().map(by_model))).map(shift).collect()
    }
}

/// One deck's side of a matchup.
struct Part {
    /// Before and after.
    scores: [Estimate; 2],
    /// `None` where the change is known to be 0.
    differences: Option<Panel<Differences>>,
}

impl Part {
    fn change(&self) -> Estimate {
        self.differences.as_ref().map_or(Estimate::ZERO, |differences| Estimate::of_differences(&differences.all()))
    }
}

impl PairedTally {
    fn altered_games(&self) -> u64 {
        let [in_a, in_b] = self.differences.all();
        self.sides[0].games() - in_a[2] - in_b[2]
    }

    fn part(&self, deck: usize, is_untouched: bool) -> Part {
        let for_deck = |counts: &Differences| {
            counts.map(|counts| std::array::from_fn(|at| counts[if deck == 0 { at } else { 4 - at }]))
        };
        Part {
            scores: self.sides.each_ref().map(|tally: &MatchTally| Estimate::of_record(&tally.records_of(deck).all())),
            differences: (!is_untouched || self.altered_games() > 0).then(|| self.differences.map(for_deck)),
        }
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
        let mut opponents: Vec<_> = decks.iter().map(|_| BTreeMap::new()).collect();
        let all = sim::pairs(decks.len(), comparison.gauntlet).into_iter().zip(tallies).zip(&comparison.untouched);
        let played: Vec<_> = all.filter(|((_, tally), _)| tally.sides[0].games() > 0).collect();
        for &((pair, tally), &is_untouched) in &played {
            for (deck, other) in [(0, 1), (1, 0)] {
                let opponent = (before.decks[pair[other]].key, after.decks[pair[other]].key, &subject.players[other]);
                opponents[pair[deck]].entry(opponent).or_insert((0.0, tally.part(deck, is_untouched))).0 += 1.0;
            }
        }
        let alone: Vec<_> =
            played.iter().map(|((_, tally), is_untouched)| vec![(1.0, tally.part(0, **is_untouched))]).collect();
        let matchups = played.iter().zip(Shift::all_of(&alone)).map(|(&((pair, tally), _), shift)| {
            let [a, b] = pair.map(|deck| decks[deck].clone());
            Matchup { a, b, pair, games: tally.sides[0].games(), shift, altered_games: tally.altered_games() }
        });
        let matchups = matchups.collect();
        let met = opponents.into_iter().enumerate().filter(|(_, met)| !met.is_empty());
        let (indices, figures): (Vec<usize>, Vec<Vec<_>>) =
            met.map(|(deck, met)| (deck, met.into_values().collect())).unzip();
        let stand = |(index, shift): (usize, Shift)| Standing { deck: decks[index].clone(), index, shift };
        let mut standings: Vec<_> = indices.into_iter().zip(Shift::all_of(&figures)).map(stand).collect();
        standings.order_by(|a, b| b.shift.change.total_cmp(&a.shift.change));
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
