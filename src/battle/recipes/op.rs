//! The one instruction that recipes are made of, and the registers that it works on.

use std::hint::select_unpredictable;

use crate::rng::Rng;

/// Bits after the point in an [`Op`]'s factors.
pub const POINT: u32 = 32;

/// Registers, by what they hold. One with two cards' numbers is the first side's, and the next the second's.
pub const ATTACK: u8 = 0;
pub const CARRY: u8 = 2;
/// Once the round is decided.
pub const DAMAGE: u8 = 4;
pub const EXCESS: u8 = 6;
/// The rounds completed.
pub const ROUNDS: u8 = 7;
pub const FIRST_ROLL: u8 = 8;
pub const MOST_ROLLS: usize = 6;
/// From here on they hold what earlier ops worked out.
pub const FIRST_WORKED: u8 = FIRST_ROLL + MOST_ROLLS as u8;
pub const REGISTERS: usize = 32;

/// With room for any byte as an index, no access needs a check.
#[derive(Clone)]
pub struct Registers([i32; 256]);

impl Default for Registers {
    fn default() -> Registers {
        Registers([0; 256])
    }
}

impl std::ops::Index<u8> for Registers {
    type Output = i32;

    #[inline(always)]
    fn index(&self, register: u8) -> &i32 {
        &self.0[usize::from(register)]
    }
}

impl std::ops::IndexMut<u8> for Registers {
    #[inline(always)]
    fn index_mut(&mut self, register: u8) -> &mut i32 {
        &mut self.0[usize::from(register)]
    }
}

/// What recipes work on: a round's numbers, and its dice as it began.
#[derive(Clone)]
pub struct Slate {
    pub registers: Registers,
    /// The entrants', who are the sides unless `is_swapped`.
    pub dice: [Rng; 2],
    pub is_swapped: bool,
}

impl Slate {
    /// Each entrant's side, and so too each side's entrant.
    #[inline(always)]
    pub fn sides(&self) -> [usize; 2] {
        [self.is_swapped.into(), (!self.is_swapped).into()]
    }
}

impl Default for Slate {
    fn default() -> Slate {
        Slate { registers: Registers::default(), dice: [Rng::new(0), Rng::new(0)], is_swapped: false }
    }
}

/// Two registers, each times a factor, plus a constant; rounded down and held to `low..=high`.
/// Every op is the same sum, so running one never branches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Op {
    pub factors: [i64; 2],
    pub plus: i64,
    pub low: i32,
    pub high: i32,
    pub registers: [u8; 2],
}

impl Op {
    #[inline(always)]
    pub fn run(&self, registers: &Registers) -> i32 {
        self.at([registers[self.registers[0]], registers[self.registers[1]]])
    }

    /// The whole sum fits, so it does no harm if a part of it wraps.
    #[inline(always)]
    pub fn at(&self, numbers: [i32; 2]) -> i32 {
        let [first, second] = [0, 1].map(|term| self.factors[term].wrapping_mul(numbers[term].into()));
        let sum = (first.wrapping_add(second).wrapping_add(self.plus) >> POINT) as i32;
        select_unpredictable(sum > self.high, self.high, select_unpredictable(sum < self.low, self.low, sum))
    }
}
