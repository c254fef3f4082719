//! Looks one move ahead, with dice of its own, and breaks ties by chance.

mod clash;
mod field;

use super::Bot;
use crate::battle::Move;
use crate::catalog::ModeKind;
use crate::rng::Rng;

pub fn greedy(mode: ModeKind) -> Box<dyn Bot> {
    match mode {
        ModeKind::Clash => Box::<clash::ClashGreedy>::default(),
        ModeKind::Field => Box::<field::FieldGreedy>::default(),
    }
}

/// The best move so far.
struct Best {
    rank: i64,
    made: Move,
}

impl Best {
    const LOT_BITS: u32 = 20;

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
