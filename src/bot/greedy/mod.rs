//! Looks one move ahead, with dice of its own, and breaks ties by chance.

mod material;
mod sealed;
mod turns;

use super::Bot;
use crate::battle::Move;
use crate::catalog::Catalog;
use crate::rng::Rng;

pub fn greedy(catalog: &Catalog) -> Box<dyn Bot> {
    if catalog.mode().has_sealed_picks() {
        Box::<sealed::SealedGreedy>::default()
    } else if catalog.mode().has_mana() {
        Box::new(material::MaterialGreedy::new(catalog))
    } else {
        Box::new(turns::TurnGreedy::new(catalog))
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
        Best { rank: i64::MIN, made: Move::PASS }
    }

    /// Random low bits under the value decide among equals.
    #[inline]
    fn offer(&mut self, made: Move, value: i64, rng: &mut Rng) {
        let rank = value << Best::LOT_BITS | (rng.word() >> (64 - Best::LOT_BITS)) as i64;
        self.made = std::hint::select_unpredictable(rank > self.rank, made, self.made);
        self.rank = self.rank.max(rank);
    }
}
