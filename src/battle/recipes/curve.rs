//! A run of changes to one number, as a single function.

use crate::catalog::{Factor, limits::NUMBER};

/// Multiplies, adds, and holds the result to `low..=high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Curve {
    /// With 32 bits after the point, rounded up, which keeps every product with a battle number exact.
    times: u64,
    shift: Shift,
}

/// Adds, and holds the result to `low..=high`. Any run of additions, each held to a range, is one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shift {
    plus: i32,
    low: i32,
    high: i32,
}

impl Shift {
    pub const CARRY_UNCHANGED: Shift = Shift { plus: 0, low: -NUMBER, high: NUMBER };

    #[inline(always)]
    pub fn at(self, number: i32) -> i32 {
        (number + self.plus).max(self.low).min(self.high)
    }

    /// This, and then adding `number` and holding the sum to `floor..=NUMBER`.
    pub fn then_add(self, number: i32, floor: i32) -> Shift {
        let [low, high] = [self.low, self.high].map(|end| (end + number).clamp(floor, NUMBER));
        // Once the ends meet the input no longer counts, and until then `plus` cannot grow large.
        Shift { plus: if low == high { 0 } else { self.plus + number }, low, high }
    }
}

impl Curve {
    pub const UNCHANGED: Curve = Curve { times: 1 << 32, shift: Shift { plus: 0, low: 0, high: NUMBER } };

    #[inline(always)]
    pub fn at(self, number: i32) -> i32 {
        self.shift.at(((u64::from(number as u32) * self.times) >> 32) as i32)
    }

    pub fn then_add(self, number: i32) -> Curve {
        Curve { shift: self.shift.then_add(number, 0), ..self }
    }

    /// `None` if the two together are no single curve, as rounding comes between them.
    pub fn then_scale(self, factor: Factor) -> Option<Curve> {
        let [low, high] = [self.shift.low, self.shift.high].map(|end| factor.times(end));
        match () {
            () if factor == Factor::ONE => Some(self),
            () if low == high => Some(Curve { shift: Shift { plus: 0, low, high }, ..self }),
            () => (self == Curve::UNCHANGED)
                .then_some(Curve { times: (u64::from(factor.thousandths()) << 32).div_ceil(1000), ..self }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn a_curve_gives_what_its_changes_give_one_by_one() {
        let mut rng = Rng::new(1);
        let any = |rng: &mut Rng| [0, 1, 7, 90, 700, 999_999, 400_000, NUMBER - 3, NUMBER][rng.below(9)];
        for _ in 0..20_000 {
            let start = any(&mut rng);
            let (mut curve, mut number) = (Curve::UNCHANGED, start);
            for _ in 0..6 {
                if rng.below(3) > 0 {
                    let plus = any(&mut rng) * [-2, -1, 1, 2][rng.below(4)];
                    (curve, number) = (curve.then_add(plus), (number + plus).clamp(0, NUMBER));
                } else {
                    let factor = Factor::from_thousandths(any(&mut rng) as u32);
                    let Some(scaled) = curve.then_scale(factor) else { break };
                    (curve, number) = (scaled, factor.times(number));
                }
                assert_eq!(curve.at(start), number, "{curve:?} at {start}");
            }
        }
    }
}
