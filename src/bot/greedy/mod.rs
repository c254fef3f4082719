//! Looks one move ahead, with dice of its own, and breaks ties by chance.

mod clash;
mod field;

use super::Bot;
use crate::battle::Move;
use crate::catalog::{Catalog, ModeKind};
use crate::rng::Rng;

pub fn greedy(catalog: &Catalog) -> Box<dyn Bot> {
    match catalog.mode() {
        ModeKind::Clash => Box::<clash::ClashGreedy>::default(),
        ModeKind::Field => Box::new(field::FieldGreedy::new(catalog)),
    }
}

/// The best move so far.
struct Best {
    rank: i64,
    made: Move,
}

impl Best {
    const LOT_BITS: u32 = 16;
    /// More than any difference in worth.
    const DECISIVE: i64 = 1 << 44;

    fn new() -> Best {
        Best { rank: i64::MIN, made: Move::Pass }
    }

    /// Random low bits under the value decide among equals.
    #[inline]
    fn offer(&mut self, made: Move, value: i64, rng: &mut Rng) {
        let rank = value << Best::LOT_BITS | (rng.word() >> (64 - Best::LOT_BITS)) as i64;
        self.made = std::hint::select_unpredictable(rank > self.rank, made, self.made);
        self.rank = self.rank.max(rank);
    }
}
