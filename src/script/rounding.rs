//! Making floats whole as a person would. Binary floats fall just short of what they mean: `90 * 0.7` is
//! 62.99999999999999, and `45 * 0.7` is 31.499999999999996.

use crate::catalog::Factor;

type Rounding = (&'static str, fn(f64) -> f64);

pub const ROUNDINGS: [Rounding; 4] =
    [("floor", floor), ("ceiling", |x| snapped(x).ceil()), ("round", round), ("to_int", |x| snapped(x).trunc())];

/// The whole number that `number` is but for the error of a few operations, if there is one.
fn snapped(number: f64) -> f64 {
    let slack = (number.abs() * 8.0 * f64::EPSILON).clamp(1e-9, 1e-4);
    if (number - number.round()).abs() <= slack { number.round() } else { number }
}

pub fn floor(number: f64) -> f64 {
    snapped(number).floor()
}

/// Halves go away from zero.
fn round(number: f64) -> f64 {
    (snapped(2.0 * number) / 2.0).round()
}

/// Rounded to three places, if that is in range.
pub fn factor(number: f64) -> Option<Factor> {
    Factor::from_f64(round(number * 1000.0) / 1000.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn a_product_with_a_decimal_rounds_as_it_does_on_paper() {
        let mut rng = Rng::new(1);
        for case in 0..200_000 {
            let number = rng.below([200, 1_000_000, 1_000_000_000][case % 3]) as i64 * [1, -1][rng.below(2)];
            let thousandths = rng.below(2_000) as i64 * [1, 10, 100][rng.below(3)] % 4_000;
            let (product, exact) = (number as f64 * (thousandths as f64 / 1000.0), number * thousandths);
            let on_paper = [
                exact.div_euclid(1000),
                -(-exact).div_euclid(1000),
                (exact + 500 * exact.signum()) / 1000,
                exact / 1000,
            ];
            assert_eq!(ROUNDINGS.map(|(_, round)| round(product) as i64), on_paper, "{number} × {thousandths}‰");
        }
    }

    #[test]
    fn whole_numbers_of_any_size_stay() {
        for number in [0.0, -0.0, 1.0, -7.0, 4_503_599_627_370_497.0, 9_007_199_254_740_991.0, 1e300] {
            assert_eq!(ROUNDINGS.map(|(_, round)| round(number)), [number; 4]);
        }
    }

    #[test]
    fn a_factor_rounds_its_fourth_place_likewise() {
        let thousandths = |number| factor(number).map(Factor::thousandths);
        assert_eq!([0.5005, 0.3 - 0.1 - 0.2, -0.001, f64::NAN].map(thousandths), [Some(501), Some(0), None, None]);
    }
}
