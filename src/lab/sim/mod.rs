//! Decks against decks.

mod report;
mod tally;

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use report::{Matchup, Report, Totals};
pub use tally::MatchTally;

use super::crew::{Experiment, Measured};
use super::stats::{Estimate, Tally};
use super::{Crew, Entrant, Pairing, Station, Subject};
use crate::catalog::Catalog;

/// A run for a given precision may stop after any multiple of this many games.
pub const LOOK_EVERY: u64 = 1_000;
/// Bounds the tallies that such a run holds at once.
const MOST_LOOKS_AHEAD: u64 = 256;

/// All that decides a run's result, and all that its report needs beside the tallies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    #[serde(flatten)]
    pub subject: Subject,
    pub max_rounds: u32,
    pub decks: Vec<PlannedDeck>,
    /// Only the first deck meets the others.
    pub gauntlet: bool,
    /// For each matchup; with a precision, at most.
    pub games: u64,
    /// The half-width at which a matchup stops.
    pub precision: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlannedDeck {
    pub label: String,
    /// [`Entrant::key`] in hexadecimal.
    pub key: String,
}

impl From<&Entrant> for PlannedDeck {
    fn from(deck: &Entrant) -> PlannedDeck {
        PlannedDeck { label: deck.label.clone(), key: format!("{:016x}", deck.key) }
    }
}

impl Plan {
    pub fn pairs(&self) -> Vec<[usize; 2]> {
        pairs(self.decks.len(), self.gauntlet)
    }
}

/// Who meets whom, as indices of the decks.
pub fn pairs(decks: usize, gauntlet: bool) -> Vec<[usize; 2]> {
    (0..if gauntlet { 1 } else { decks }).flat_map(|a| (a + 1..decks).map(move |b| [a, b])).collect()
}

pub fn pairings(crew: &Crew, decks: &[Entrant], gauntlet: bool, seed: u64) -> Vec<Pairing> {
    let decks: Vec<_> = decks.iter().cloned().map(Arc::new).collect();
    let pair = |pair: [usize; 2]| Pairing::new(pair.map(|deck| Arc::clone(&decks[deck])), crew.lineup(), seed);
    pairs(decks.len(), gauntlet).into_iter().map(pair).collect()
}

struct Matches {
    catalog: [Arc<Catalog>; 1],
    pairings: Vec<Pairing>,
}

impl Experiment for Matches {
    type Tally = MatchTally;

    fn catalogs(&self) -> &[Arc<Catalog>] {
        &self.catalog
    }

    fn blank(&self) -> MatchTally {
        MatchTally::default()
    }

    #[inline]
    fn play(&self, stations: &mut [Station], series: usize, game: u64, tally: &mut MatchTally) -> Measured<()> {
        stations[0].play(&self.pairings[series], game).map(|played| tally.count(played))
    }
}

/// Plays the given games of each pairing.
pub fn play(
    crew: &mut Crew,
    catalog: &Arc<Catalog>,
    series: impl IntoIterator<Item = (Pairing, Range<u64>)>,
) -> Measured<Vec<MatchTally>> {
    let (pairings, games): (Vec<_>, Vec<_>) = series.into_iter().unzip();
    crew.run(Matches { catalog: [Arc::clone(catalog)], pairings }, &games)
}

/// Plays each pairing up to the first look at which its interval is narrow enough, or `most` games.
///
/// Several looks' worth is played at once and counted in order, so what comes after that look is dropped.
pub fn play_to_precision(
    crew: &mut Crew,
    catalog: &Arc<Catalog>,
    pairings: &[Pairing],
    precision: f64,
    most: u64,
) -> Measured<Vec<MatchTally>> {
    let half_width = |tally: &MatchTally| Estimate::of_record(&tally.record).score().half_width();
    let is_open = |tally: &MatchTally| tally.games() == 0 || (tally.games() < most && half_width(tally) > precision);
    let mut tallies = vec![MatchTally::default(); pairings.len()];
    while tallies.iter().any(is_open) && !crew.is_stopped() {
        let mut blocks = Vec::new();
        for (matchup, tally) in tallies.iter().enumerate().filter(|(_, tally)| is_open(tally)) {
            let missing = tally.games() as f64 * ((half_width(tally) / precision).powi(2) - 1.0);
            let looks = ((0.8 * missing) as u64 / LOOK_EVERY).clamp(1, MOST_LOOKS_AHEAD);
            let starts = (0..looks).map(|look| tally.games() + look * LOOK_EVERY).filter(|&start| start < most);
            blocks.extend(starts.map(|start| (matchup, start..most.min(start + LOOK_EVERY))));
        }
        let series = blocks.iter().map(|(matchup, games)| (pairings[*matchup].clone(), games.clone()));
        for ((matchup, _), block) in blocks.iter().zip(play(crew, catalog, series)?) {
            if is_open(&tallies[*matchup]) {
                tallies[*matchup].absorb(&block);
            }
        }
    }
    Ok(tallies)
}
