//! An [`Op`] while it is being worked out, with what is known of its range. Each change to one gives a
//! sum with exactly the values that the change would give, or `None` if no single op has them.

use super::op::{Op, POINT};

const ONE: i128 = 1 << POINT;

/// Registers with their factors, by register. A factor of 0 is no term, and comes last.
pub type Terms = [(u8, i128); 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sum {
    pub terms: Terms,
    pub plus: i128,
    /// Its value lies in this range.
    pub low: i64,
    pub high: i64,
    /// Whether it has to be held there.
    pub is_held: bool,
}

impl Sum {
    pub fn of_register(register: u8, (low, high): (i64, i64)) -> Sum {
        Sum { terms: [(register, ONE), (0, 0)], plus: 0, low, high, is_held: false }
    }

    pub fn constant(number: i64) -> Sum {
        Sum { terms: [(0, 0); 2], plus: i128::from(number) << POINT, low: number, high: number, is_held: false }
    }

    /// Its value, if it can have only one.
    pub fn fixed(&self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    /// Whether nothing is rounded off.
    pub fn is_whole(&self) -> bool {
        (self.terms[0].1 | self.terms[1].1 | self.plus) % ONE == 0
    }

    pub fn has_two_terms(&self) -> bool {
        self.terms[1].1 != 0
    }

    /// What is added to the terms, rounded down.
    pub fn offset(&self) -> i128 {
        self.plus >> POINT
    }

    /// The range before it is held, given the registers'.
    pub fn reach(&self, range_of: impl Fn(u8) -> (i64, i64)) -> (i128, i128) {
        let (low, high) = self.terms.iter().fold((self.plus, self.plus), |(low, high), &(register, factor)| {
            let (from, to) = range_of(register);
            let (from, to) = (factor * i128::from(from), factor * i128::from(to));
            (low + from.min(to), high + from.max(to))
        });
        (low >> POINT, high >> POINT)
    }

    pub fn held(self, least: i64, most: i64) -> Sum {
        let (low, high) = (self.low.clamp(least, most), self.high.clamp(least, most));
        if low == high {
            return Sum::constant(low);
        }
        Sum { low, high, is_held: self.is_held || (low, high) != (self.low, self.high), ..self }
    }

    pub fn negated(self) -> Sum {
        let terms = self.terms.map(|(register, factor)| (register, -factor));
        // Rounding down has to become rounding up.
        let plus = if self.is_whole() { -self.plus } else { ONE - 1 - self.plus };
        Sum { terms, plus, low: -self.high, high: -self.low, is_held: self.is_held }
    }

    pub fn plus(self, other: Sum) -> Option<Sum> {
        let (low, high) = (self.low + other.low, self.high + other.high);
        match (self.fixed(), other.fixed()) {
            (_, Some(number)) => {
                return Some(Sum { plus: self.plus + (i128::from(number) << POINT), low, high, ..self });
            }
            (Some(_), None) => return other.plus(self),
            _ if self.is_held || other.is_held || !(self.is_whole() || other.is_whole()) => return None,
            _ => {}
        }
        let mut all = [self.terms[0], self.terms[1], other.terms[0], other.terms[1]];
        for (own, added) in [(0, 2), (0, 3), (1, 2), (1, 3)] {
            if all[own].0 == all[added].0 && all[own].1 != 0 {
                all[own].1 += std::mem::take(&mut all[added].1);
            }
        }
        all = all.map(|term| if term.1 == 0 { (0, 0) } else { term });
        all.sort_unstable_by_key(|&(register, factor)| (factor == 0, register));
        (all[2].1 == 0).then_some(Sum {
            terms: [all[0], all[1]],
            plus: self.plus + other.plus,
            low,
            high,
            is_held: false,
        })
    }

    /// Times `above / below`, rounded down. Neither is negative, and nor is the sum unless `below` is 1.
    pub fn times(self, above: i64, below: i64) -> Option<Sum> {
        let (above, below) = (i128::from(above), i128::from(below));
        // A factor that is rounded up gives exact products as long as its error stays under 1 / `below`.
        let factor = (above * ONE + below - 1) / below;
        let is_exact = above * ONE % below == 0 || i128::from(self.high) * below < ONE;
        let [low, high] = [self.low, self.high].map(|end| i64::try_from(i128::from(end) * above / below));
        let terms = self.terms.map(|(register, old)| (register, old / ONE * factor));
        let sum =
            Sum { terms, plus: self.plus / ONE * factor, low: low.ok()?, high: high.ok()?, is_held: self.is_held };
        (self.is_whole() && is_exact).then_some(sum)
    }

    pub fn op(&self) -> Op {
        if let Some(number) = self.fixed() {
            return Op { low: number as i32, high: number as i32, ..Op::default() };
        }
        Op {
            factors: self.terms.map(|(_, factor)| factor as i64),
            registers: self.terms.map(|(register, _)| register),
            plus: self.plus as i64,
            low: self.low as i32,
            high: self.high as i32,
        }
    }
}
