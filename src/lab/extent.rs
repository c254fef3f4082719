//! How many games a run plays: a given range of them, or as many as a precision takes.

use std::ops::Range;
use std::sync::Arc;

use super::crew::{Experiment, Measured};
use super::stats::Tally;
use super::{Crew, Shard, Station, Venue};

/// A run for a given precision may stop after any multiple of this many games.
const LOOK_EVERY: u64 = 1_000;

#[derive(Clone, Debug)]
pub enum Extent {
    Games(Range<u64>),
    /// Up to the first look at which the interval is this narrow, or `most` games.
    Precise {
        half_width: f64,
        most: u64,
    },
}

impl Extent {
    pub fn new(games: u64, precision: Option<f64>, shard: Option<Shard>) -> Extent {
        match precision {
            Some(half_width) => Extent::Precise { half_width, most: games },
            None => Extent::Games(shard.map_or(0..games, |shard| shard.share_of(games))),
        }
    }

    /// The games of this many series, if that is known beforehand.
    pub fn total(&self, series: usize) -> Option<u64> {
        match self {
            Extent::Games(games) => (games.end - games.start).checked_mul(series as u64),
            Extent::Precise { .. } => None,
        }
    }

    /// For a series that is played in order, and stops where [`Extent::play`] would: up to `most` games that follow
    /// the first `played`.
    pub(super) fn next(&self, played: u64, most: u64, half_width: impl FnOnce() -> f64) -> Option<Range<u64>> {
        let (start, end) = match *self {
            Extent::Games(ref games) => (games.start + played, games.end),
            Extent::Precise { half_width: wanted, most } => {
                let is_reached = played > 0 && played.is_multiple_of(LOOK_EVERY) && half_width() <= wanted;
                (played, if is_reached { played } else { most.min((played + 1).next_multiple_of(LOOK_EVERY)) })
            }
        };
        (start < end).then(|| start..end.min(start + most))
    }

    /// Plays each series this far. `half_width_of` tells how precise a tally is.
    ///
    /// Several looks' worth is played at once and counted in order, so what comes after the deciding
    /// look is dropped, and the threads have no say in where a series stops.
    pub(super) fn play<E: Experiment>(
        &self,
        crew: &mut Crew,
        (experiment, series): (E, usize),
        half_width_of: impl Fn(&E::Tally) -> f64,
    ) -> Measured<Vec<E::Tally>> {
        let (wanted, most) = match *self {
            Extent::Games(ref games) => return crew.run(experiment, &vec![games.clone(); series]),
            Extent::Precise { half_width, most } => (half_width, most),
        };
        let is_open =
            |(played, tally): &(u64, E::Tally)| *played == 0 || (*played < most && half_width_of(tally) > wanted);
        let mut progress: Vec<(u64, E::Tally)> = (0..series).map(|_| (0, experiment.blank())).collect();
        let experiment = Arc::new(experiment);
        while progress.iter().any(is_open) && !crew.is_stopped() {
            let (mut owners, mut blocks) = (Vec::new(), Vec::new());
            for (owner, (played, tally)) in progress.iter().enumerate().filter(|(_, series)| is_open(series)) {
                let missing = *played as f64 * ((half_width_of(tally) / wanted).powi(2) - 1.0);
                let looks = ((0.8 * missing) as u64 / LOOK_EVERY).clamp(1, E::MOST_TALLIES_AHEAD);
                for start in (0..looks).map(|look| played + look * LOOK_EVERY).filter(|&start| start < most) {
                    owners.push(owner);
                    blocks.push(start..most.min(start + LOOK_EVERY));
                }
            }
            let tallies =
                crew.run(InBlocks { experiment: Arc::clone(&experiment), owners: owners.clone() }, &blocks)?;
            for ((owner, block), tally) in owners.into_iter().zip(blocks).zip(tallies) {
                if is_open(&progress[owner]) {
                    progress[owner].0 = block.end;
                    progress[owner].1.absorb(&tally);
                }
            }
        }
        Ok(progress.into_iter().map(|(_, tally)| tally).collect())
    }
}

/// An experiment in which each block of games is a series, and so has a tally of its own.
struct InBlocks<E> {
    experiment: Arc<E>,
    /// The series that each block is part of.
    owners: Vec<usize>,
}

impl<E: Experiment> Experiment for InBlocks<E> {
    type Tally = E::Tally;

    fn venues(&self) -> &[Arc<Venue>] {
        self.experiment.venues()
    }

    fn blank(&self) -> E::Tally {
        self.experiment.blank()
    }

    #[inline]
    fn play(&self, stations: &mut [Station], block: usize, game: u64, tally: &mut E::Tally) -> Measured<()> {
        self.experiment.play(stations, self.owners[block], game, tally)
    }
}
