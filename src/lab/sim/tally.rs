//! What is counted of one matchup.

use serde::{Deserialize, Serialize};

use crate::lab::station::Played;
use crate::lab::stats::{Estimate, Panel, Record, Tally, games_in};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchTally {
    /// The first deck's.
    pub records: Panel<Record>,
    pub at_round_limit: u64,
    /// How many games took 0, 1, 2… rounds.
    pub lengths: Vec<u64>,
}

impl MatchTally {
    #[inline]
    pub fn count(&mut self, played: Played) {
        self.records.of(played.model)[played.seat as usize][played.half_points] += 1;
        self.at_round_limit += u64::from(played.reached_limit);
        let rounds = played.rounds as usize;
        if rounds >= self.lengths.len() {
            self.lengths.resize(rounds + 1, 0);
        }
        self.lengths[rounds] += 1;
    }

    pub fn record(&self) -> Record {
        self.records.all()
    }

    pub fn games(&self) -> u64 {
        games_in(&self.record())
    }

    /// Of its score's `ci95`.
    pub fn half_width(&self) -> f64 {
        Estimate::of_record(&self.record()).score().half_width()
    }

    /// The first deck's losses, draws and wins.
    pub fn results(&self) -> [u64; 3] {
        let [in_a, in_b] = self.record();
        [0, 1, 2].map(|result| in_a[result] + in_b[result])
    }

    /// Those of the first deck or the second.
    pub fn records_of(&self, side: usize) -> Panel<Record> {
        self.records.map(|record| if side == 0 { *record } else { opposite(record) })
    }

    /// The records of whoever sat in seat `a`, apart by deck.
    pub fn first_seat(&self) -> Panel<Record> {
        self.records.map(|record| [record[0], opposite(record)[0]])
    }

    pub fn mean_rounds(&self) -> f64 {
        let rounds: f64 = self.lengths.iter().enumerate().map(|(rounds, &games)| rounds as f64 * games as f64).sum();
        rounds / self.games().max(1) as f64
    }
}

fn opposite(record: &Record) -> Record {
    [record[1], record[0]].map(|[losses, draws, wins]| [wins, draws, losses])
}

impl Tally for MatchTally {
    fn absorb(&mut self, other: &MatchTally) {
        self.records.absorb(&other.records);
        self.at_round_limit += other.at_round_limit;
        self.lengths.absorb(&other.lengths);
    }
}
