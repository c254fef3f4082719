//! Decks against decks.

mod report;
mod tally;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use report::{Matchup, Report, Totals};
pub use tally::MatchTally;

use super::crew::{Experiment, Measured};
use super::stats::Estimate;
use super::{Crew, Entrant, Extent, Pairing, Station, Subject};
use crate::catalog::Catalog;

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

pub fn play(
    crew: &mut Crew,
    catalog: &Arc<Catalog>,
    pairings: Vec<Pairing>,
    extent: &Extent,
) -> Measured<Vec<MatchTally>> {
    let count = pairings.len();
    let half_width = |tally: &MatchTally| Estimate::of_record(&tally.record).score().half_width();
    extent.play(crew, (Matches { catalog: [Arc::clone(catalog)], pairings }, count), half_width)
}
