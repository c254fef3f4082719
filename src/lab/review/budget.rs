//! How many games each part of a review gets. Games differ a thousandfold in what they cost, so the parts share an
//! amount of work, which is counted and never timed.

use std::ops::Range;

use crate::lab::Crew;
use crate::lab::crew::Measured;
use crate::lab::stats::Tally;

/// A whole review's, in the units of [`Bot::take_work`](crate::bot::Bot::take_work).
const WORK: f64 = 200e6;
/// A few games say little about what the next will cost, so a run grows by no more than this at a time.
const GROWTH: u64 = 8;

/// What one part may spend.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// Of the whole review's work.
    pub percent: u32,
    /// The games of each series, whatever they cost;
    pub fewest: u64,
    /// and those beyond which more would tell a designer nothing new.
    pub most: u64,
}

/// A multiple of the usual work.
#[derive(Clone, Copy)]
pub struct Budget(pub f64);

impl Budget {
    /// How many games fit, if `games` of them were so much `work`. It is even, so that both seats get as many.
    pub fn games(self, allowance: Allowance, (games, work): (u64, u64)) -> u64 {
        let fitting = WORK * f64::from(allowance.percent) / 100.0 * games as f64 / work.max(1) as f64;
        ((self.0 * fitting.min(allowance.most as f64)) as u64 / 2 * 2).max(allowance.fewest)
    }

    /// Has `play` go on with the next games until the allowance is spent.
    pub fn spend<T: Tally>(
        self,
        crew: &mut Crew,
        allowance: Allowance,
        mut play: impl FnMut(&mut Crew, Range<u64>) -> Measured<T>,
    ) -> Measured<T> {
        let (start, mut played) = (crew.work(), allowance.fewest);
        let mut tally = play(crew, 0..played)?;
        loop {
            let end = self.games(allowance, (played, crew.work() - start)).min(played * GROWTH);
            if end <= played + played / 16 || crew.is_stopped() {
                return Ok(tally);
            }
            tally.absorb(&play(crew, played..end)?);
            played = end;
        }
    }
}
