//! A run split over machines. A shard plays its share of the games' numbers and keeps its raw counts,
//! which add up to those of the whole run.

mod document;
mod merge;

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use document::{Piece, read, write};
pub use merge::merge;

use super::{balance, sim};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub index: u32,
    pub count: u32,
}

impl Shard {
    pub fn share_of(self, games: u64) -> Range<u64> {
        let end_of = |index: u32| (u128::from(games) * u128::from(index) / u128::from(self.count)) as u64;
        end_of(self.index - 1)..end_of(self.index)
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// All that a report is made from.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "lowercase")]
pub enum Counts {
    Sim { plan: sim::Plan, tallies: Vec<sim::MatchTally> },
    Balance { plan: balance::Plan, census: Box<balance::Census> },
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_shares_hold_each_game_once(games in prop_oneof![0..50u64, any::<u64>()], count in 1..100u32) {
            let mut next = 0;
            for index in 1..=count {
                let share = Shard { index, count }.share_of(games);
                prop_assert_eq!(share.start, next);
                prop_assert!((share.end - share.start).abs_diff(games / u64::from(count)) <= 1);
                next = share.end;
            }
            prop_assert_eq!(next, games);
        }
    }
}
