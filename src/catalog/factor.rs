//! Exact multipliers.

use super::limits;

/// A multiplier in thousandths, so that 90 × 0.7 is 63 and not 62.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Factor(u32);

impl Factor {
    pub const ONE: Factor = Factor(1_000);

    pub const fn from_thousandths(thousandths: u32) -> Factor {
        Factor(thousandths)
    }

    /// Rounds to three places. `None` outside 0..=1,000.
    pub fn from_f64(value: f64) -> Option<Factor> {
        (0.0..=f64::from(limits::FACTOR)).contains(&value).then(|| Factor((value * 1000.0).round() as u32))
    }

    pub fn thousandths(self) -> u32 {
        self.0
    }

    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / 1000.0
    }

    /// The product with a battle number that is not negative, rounded down and held to the range.
    #[inline]
    pub fn times(self, number: i32) -> i32 {
        (u64::from(number as u32) * u64::from(self.0) / 1000).min(limits::NUMBER as u64) as i32
    }
}

impl std::fmt::Display for Factor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.to_f64().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_are_exact_rounded_down_and_held() {
        let times = |factor, number| Factor::from_f64(factor).unwrap().times(number);
        assert_eq!([times(0.7, 90), times(0.5, 25), times(1000.0, 1_000_000)], [63, 12, 1_000_000]);
    }

    #[test]
    fn only_the_range_is_a_factor() {
        assert_eq!([-0.001, 1000.001, f64::NAN].map(Factor::from_f64), [None; 3]);
    }
}
