//! A mean over things of which a game may have several, such as the plays of a card.

use crate::lab::stats::{Estimate, Tally};

/// What happens within a game hangs together, so the games are the sample, and each gives a total and a count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ratio {
    /// Those with any count.
    pub games: u64,
    total: i128,
    count: i128,
    /// Summed over the games: total², total × count and count².
    products: [i128; 3],
}

impl Ratio {
    pub fn count(&mut self, total: i64, count: i64) {
        let (total, count) = (i128::from(total), i128::from(count));
        if count > 0 {
            self.absorb(&Ratio { games: 1, total, count, products: [total * total, total * count, count * count] });
        }
    }

    /// `None` with too few games to tell a margin.
    pub fn estimate(&self) -> Option<Estimate> {
        (self.games > 1).then(|| Estimate::of_mean(self.mean(), self.variance()))
    }

    /// For a mean from 0 to 1. Two imagined games at each end keep its interval from shrinking to a point there.
    pub fn share(&self) -> Option<Estimate> {
        let mut padded = *self;
        [0, 0, 1, 1].into_iter().for_each(|total| padded.count(total, 1));
        (self.games > 0).then(|| Estimate::of_mean(self.mean(), padded.variance()))
    }

    fn mean(&self) -> f64 {
        self.total as f64 / self.count as f64
    }

    fn variance(&self) -> f64 {
        let ([totals, both, counts], mean) = (self.products.map(|sum| sum as f64), self.mean());
        let (games, count) = (self.games as f64, self.count as f64);
        (totals - 2.0 * mean * both + mean * mean * counts).max(0.0) / (count * count) * games / (games - 1.0)
    }
}

impl Tally for Ratio {
    fn absorb(&mut self, other: &Ratio) {
        self.games += other.games;
        self.total += other.total;
        self.count += other.count;
        self.products.iter_mut().zip(other.products).for_each(|(own, other)| *own += other);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn the_interval_covers_where_a_games_plays_all_go_the_same_way() {
        let mut rng = Rng::new(1);
        let covers = |_: &u32| {
            let mut ratio = Ratio::default();
            for _ in 0..300 {
                let count = rng.below(6) as i64;
                ratio.count(count * rng.below(11) as i64, count);
            }
            let estimate = ratio.estimate().unwrap();
            (estimate.mean - 5.0).abs() <= estimate.reach()
        };
        assert!((930..=970).contains(&(0..1_000).filter(covers).count()));
    }
}
