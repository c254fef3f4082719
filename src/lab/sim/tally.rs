//! What is counted of one matchup.

use serde::{Deserialize, Serialize};

use crate::lab::station::Played;
use crate::lab::stats::{Record, Tally, games_in};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchTally {
    /// The first deck's.
    pub record: Record,
    pub at_round_limit: u64,
    /// How many games took 0, 1, 2… rounds.
    pub lengths: Vec<u64>,
}

impl MatchTally {
    #[inline]
    pub fn count(&mut self, played: Played) {
        self.record[played.seat as usize][played.half_points] += 1;
        self.at_round_limit += u64::from(played.reached_limit);
        let rounds = played.rounds as usize;
        if rounds >= self.lengths.len() {
            self.lengths.resize(rounds + 1, 0);
        }
        self.lengths[rounds] += 1;
    }

    pub fn games(&self) -> u64 {
        games_in(&self.record)
    }

    /// The first deck's losses, draws and wins.
    pub fn results(&self) -> [u64; 3] {
        [0, 1, 2].map(|result| self.record[0][result] + self.record[1][result])
    }

    /// The second deck's record.
    pub fn opposite(&self) -> Record {
        [self.record[1], self.record[0]].map(|[losses, draws, wins]| [wins, draws, losses])
    }

    /// The record of whoever sat in seat `a`, apart by deck.
    pub fn first_seat(&self) -> Record {
        [self.record[0], self.opposite()[0]]
    }

    pub fn mean_rounds(&self) -> f64 {
        let rounds: f64 = self.lengths.iter().enumerate().map(|(rounds, &games)| rounds as f64 * games as f64).sum();
        rounds / self.games().max(1) as f64
    }
}

impl Tally for MatchTally {
    fn absorb(&mut self, other: &MatchTally) {
        self.record.absorb(&other.record);
        self.at_round_limit += other.at_round_limit;
        self.lengths.absorb(&other.lengths);
    }
}
