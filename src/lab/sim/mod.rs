//! Decks against decks.

mod head_to_head;
mod log;
mod report;
pub mod round_robin;
mod tally;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use head_to_head::HeadToHead;
pub use log::{Sink, play_logged};
pub use report::{Matchup, Report, Standing, Totals, mean_scores};
pub use tally::MatchTally;

use super::crew::{Experiment, Measured};
use super::{Crew, Entrant, Extent, Lineup, Pairing, Station, Subject, Venue};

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

/// For each matchup. A training moves a score by a few points, so many matchups are not worth many games each.
pub fn default_games(lineup: &Lineup, matchups: usize) -> u64 {
    let shared = 20_000 / matchups.max(1) as u64;
    if lineup.training.is_some() { shared.next_multiple_of(1_000).clamp(1_000, 10_000) } else { 10_000 }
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
    venue: [Arc<Venue>; 1],
    pairings: Vec<Pairing>,
}

impl Experiment for Matches {
    type Tally = MatchTally;

    fn venues(&self) -> &[Arc<Venue>] {
        &self.venue
    }

    fn blank(&self) -> MatchTally {
        MatchTally::default()
    }

    #[inline]
    fn play(&self, stations: &mut [Station], series: usize, game: u64, tally: &mut MatchTally) -> Measured<()> {
        stations[0].play(&self.pairings[series], game).map(|played| tally.count(played))
    }
}

pub fn play(crew: &mut Crew, venue: &Arc<Venue>, pairings: Vec<Pairing>, extent: &Extent) -> Measured<Vec<MatchTally>> {
    let count = pairings.len();
    extent.play(crew, (Matches { venue: [Arc::clone(venue)], pairings }, count), MatchTally::half_width)
}
