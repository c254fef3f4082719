//! Follows the arithmetic of one round, and boils it down to as few ops as it can.
//!
//! Where no op can follow, a number is *pinned*: all that comes later holds only for rounds in which
//! that number is as it is in this one.

use super::op::{ATTACK, CARRY, DAMAGE, EXCESS, FIRST_ROLL, FIRST_WORKED, MOST_ROLLS, Op, ROUNDS, Registers};
use super::sum::{Sum, Terms};
use crate::battle::Operator;
use crate::catalog::limits::{self, NUMBER};

/// Rolls, in order: the side and the die's sides.
pub type Rolls = Vec<(u8, u32)>;

/// An op whose value matters, with the rolls made before it.
pub struct Pin {
    pub op: Op,
    pub rolls: usize,
}

struct Register {
    range: (i64, i64),
    /// In this round.
    value: i32,
}

pub struct Workings {
    registers: Vec<Register>,
    /// What goes into each register from [`FIRST_WORKED`] on.
    pub worked: Vec<Op>,
    pub rolls: Rolls,
    pub pins: Vec<Pin>,
    /// What the pins tell of the range of some terms.
    facts: Vec<(Terms, i128, i128)>,
    /// Something did not fit, and the results mean nothing.
    pub is_spoiled: bool,
}

impl Workings {
    pub fn new(inputs: &Registers) -> Workings {
        let range = |register| match register {
            ROUNDS => (0, limits::ROUNDS.into()),
            _ if register & !1 == CARRY => ((-NUMBER).into(), NUMBER.into()),
            _ => (0, NUMBER.into()),
        };
        let registers = (ATTACK..FIRST_WORKED).map(|at| Register { range: range(at), value: inputs[at] }).collect();
        Workings { registers, worked: vec![], rolls: vec![], pins: vec![], facts: vec![], is_spoiled: false }
    }

    pub fn register(&self, register: u8) -> Sum {
        Sum::of_register(register, self.registers[usize::from(register)].range)
    }

    pub fn decide(&mut self, damage: [i32; 2], excess: i32) {
        for (register, value) in [(DAMAGE, damage[0]), (DAMAGE + 1, damage[1]), (EXCESS, excess)] {
            self.registers[usize::from(register)].value = value;
        }
    }

    pub fn roll(&mut self, side: u8, sides: u32, value: i32) -> Sum {
        if self.rolls.len() == MOST_ROLLS {
            return self.spoil();
        }
        let register = FIRST_ROLL + self.rolls.len() as u8;
        self.registers[usize::from(register)] = Register { range: (1, sides.into()), value };
        self.rolls.push((side, sides));
        self.register(register)
    }

    /// What it is in this round.
    pub fn value(&self, sum: Sum) -> i64 {
        let op = sum.op();
        sum.fixed().unwrap_or_else(|| op.at(op.registers.map(|at| self.registers[usize::from(at)].value)).into())
    }

    pub fn pin(&mut self, sum: Sum) -> Sum {
        let value = self.value(sum);
        if sum.fixed().is_none() {
            self.pins.push(Pin { op: sum.op(), rolls: self.rolls.len() });
            if sum.is_whole() {
                let (at, far) = (i128::from(value) - sum.offset(), i128::from(i64::MAX));
                let (low, high) = (if value == sum.low { -far } else { at }, if value == sum.high { far } else { at });
                self.facts.extend([(sum.terms, low, high), (sum.negated().terms, -high, -low)]);
            }
        }
        Sum::constant(value)
    }

    pub fn apply(&mut self, operator: Operator, left: Sum, right: Sum) -> Sum {
        let is_small = |sum: &Sum| i32::try_from(sum.low).is_ok();
        let varies = left.fixed().is_none() || right.fixed().is_none();
        let sum = if varies && is_small(&left) && is_small(&right) { self.follow(operator, left, right) } else { None };
        sum.unwrap_or_else(|| {
            let [left, right] = [left, right].map(|sum| self.pin(sum).low);
            operator.apply(left, right).map_or_else(|| self.spoil(), Sum::constant)
        })
    }

    /// A battle number times a factor, rounded down.
    pub fn scale(&mut self, sum: Sum, thousandths: u32) -> Sum {
        self.times(sum, thousandths.into(), 1000).unwrap_or_else(|| self.spoil())
    }

    fn follow(&mut self, operator: Operator, left: Sum, right: Sum) -> Option<Sum> {
        match (operator, left.fixed(), right.fixed()) {
            (Operator::Add, ..) => self.add(left, right),
            (Operator::Subtract, ..) => self.add(left, right.negated()),
            (Operator::Min, _, Some(most)) => Some(left.held(i64::MIN, most)),
            (Operator::Max, _, Some(least)) => Some(left.held(least, i64::MAX)),
            (Operator::Min | Operator::Max | Operator::Multiply, Some(_), None) => self.follow(operator, right, left),
            (Operator::Min | Operator::Max, ..) => {
                let lead = self.add(right, left.negated())?;
                let step = self.follow(operator, lead, Sum::constant(0))?;
                self.add(left, step)
            }
            (Operator::Multiply, _, Some(by)) => self.times(if by < 0 { left.negated() } else { left }, by.abs(), 1),
            (Operator::Divide, _, Some(by)) => self.divide(left, by),
            (Operator::Remainder, _, Some(by)) => {
                let quotient = self.divide(left, by)?;
                let taken = self.follow(Operator::Multiply, quotient, right)?;
                self.add(left, taken.negated())
            }
            // The narrower number has fewer values to tell apart.
            (Operator::Multiply, ..) if left.high - left.low < right.high - right.low => {
                self.follow(operator, right, left)
            }
            (Operator::Multiply | Operator::Divide | Operator::Remainder, ..) => {
                let right = self.pin(right);
                Some(self.apply(operator, left, right))
            }
        }
    }

    fn add(&mut self, mut left: Sum, mut right: Sum) -> Option<Sum> {
        // Each turn puts the more awkward of the two into a register of its own.
        for _ in 0..2 {
            if let Some(sum) = left.plus(right) {
                return self.checked(sum);
            }
            let awkwardness = |sum: &Sum| (sum.is_held, sum.has_two_terms(), !sum.is_whole());
            let awkward = if awkwardness(&left) >= awkwardness(&right) { &mut left } else { &mut right };
            *awkward = self.store(*awkward);
        }
        self.checked(left.plus(right)?)
    }

    fn times(&mut self, sum: Sum, above: i64, below: i64) -> Option<Sum> {
        if let Some(number) = sum.fixed() {
            return Some(Sum::constant(number * above / below));
        }
        sum.times(above, below).and_then(|product| self.checked(product)).or_else(|| {
            let product = self.store(sum).times(above, below)?;
            self.checked(product)
        })
    }

    fn divide(&mut self, sum: Sum, by: i64) -> Option<Sum> {
        // Rounding toward zero is another sum on each side of it.
        let is_negative = sum.high <= 0 || self.pin(sum.held(-1, 0)).low < 0;
        let size = if is_negative { sum.negated() } else { sum };
        let size = if size.high <= 0 { Sum::constant(0) } else { Sum { low: size.low.max(0), ..size } };
        let quotient = self.times(size, 1, by.abs().max(1))?;
        Some(if is_negative == (by < 0) { quotient } else { quotient.negated() })
    }

    /// The sum with its range narrowed to what is known, if an op can work it out without overflow.
    fn checked(&self, sum: Sum) -> Option<Sum> {
        let (mut low, mut high) = sum.reach(|register| self.registers[usize::from(register)].range);
        let most = i128::from(i32::MAX);
        if low < -most || high > most || sum.low < (-i32::MAX).into() || sum.high > i32::MAX.into() {
            return None;
        }
        for &(_, from, to) in self.facts.iter().filter(|fact| fact.0 == sum.terms && sum.is_whole()) {
            (low, high) = (low.max(from + sum.offset()), high.min(to + sum.offset()));
        }
        let narrowed = Sum { low: low as i64, high: high as i64, is_held: false, ..sum }.held(sum.low, sum.high);
        Some(if narrowed.fixed().is_some() {
            narrowed
        } else {
            Sum { is_held: narrowed.is_held && sum.is_held, ..narrowed }
        })
    }

    fn store(&mut self, sum: Sum) -> Sum {
        let op = sum.op();
        let known = self.worked.iter().position(|earlier| *earlier == op).unwrap_or(self.worked.len());
        let Ok(register) = u8::try_from(usize::from(FIRST_WORKED) + known) else { return self.spoil() };
        if known == self.worked.len() {
            self.registers.push(Register { range: (sum.low, sum.high), value: self.value(sum) as i32 });
            self.worked.push(op);
        }
        self.register(register)
    }

    pub fn spoil(&mut self) -> Sum {
        self.is_spoiled = true;
        Sum::constant(0)
    }
}

#[cfg(test)]
mod tests;
