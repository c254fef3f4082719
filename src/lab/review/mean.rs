//! The mean of a whole number that each game gives.

use serde::Serialize;

use crate::lab::Score;
use crate::lab::margin::player_margins;
use crate::lab::stats::{Estimate, Panel, Tally};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moments {
    count: u64,
    sum: i64,
    squares: u64,
}

impl Moments {
    pub fn add(&mut self, value: i64) {
        self.absorb(&Moments { count: 1, sum: value, squares: value.unsigned_abs().pow(2) });
    }

    /// One imagined value, a `unit` away, keeps a few games that agree from passing for certainty.
    fn estimate(&self, unit: f64) -> Estimate {
        let count = self.count as f64;
        let mean = self.sum as f64 / unit / count;
        let spread = (self.squares as f64 / (unit * unit) - count * mean * mean + 1.0) / count;
        Estimate::of_mean(mean, spread / count)
    }
}

impl Tally for Moments {
    fn absorb(&mut self, other: &Moments) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Mean {
    pub mean: f64,
    /// At 95%, for the luck of the games and of the players' training.
    pub margin: f64,
}

impl Mean {
    /// In so many `unit`s. `None` of no values.
    pub fn of(moments: &Panel<Moments>, unit: i64) -> Option<Mean> {
        let estimate = |moments: &Moments| moments.estimate(unit as f64);
        let all = estimate(&Some(moments.all()).filter(|all| all.count > 0)?);
        let [luck, training] = [all.reach(), player_margins([moments.each(estimate)])[0]];
        Some(Mean { mean: all.mean, margin: (luck * luck + training * training).sqrt() })
    }

    /// For a mean that lies between 0 and 1.
    pub fn share(self) -> Score {
        let [low, score, high] = [-self.margin, 0.0, self.margin].map(|arm| (self.mean + arm).clamp(0.0, 1.0));
        Score { score, ci95: [low, high], player_margin: None }
    }
}
