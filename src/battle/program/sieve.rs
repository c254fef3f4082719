//! Most loops over a line begin by passing over `me`, or over the monsters that are not active. A line has those as
//! sets, so they are left out before the loop starts, and what their tests would have cost is paid in advance.

use super::{Address, Instruction, ME, Op, Rare, Register};
use crate::battle::{Line, Positions, Slot, Table};

#[derive(Clone, Copy)]
enum Unwanted {
    Me,
    Inactive,
}

/// Stands in for one test at the start of a loop's body.
#[derive(Clone, Copy)]
pub(super) struct Sieve {
    unwanted: Unwanted,
    /// In operations: the test, and the way from there to the loop's end.
    test_cost: u8,
    skip_cost: u8,
}

impl Sieve {
    /// Returns the operations that it takes.
    #[inline(always)]
    pub fn sift(self, positions: &mut Positions, table: &Table, line: &Line, me: Slot) -> u32 {
        let wanted = match self.unwanted {
            Unwanted::Inactive => *positions & line.active,
            Unwanted::Me => {
                let position = table[me].position.into();
                if line.at(position) == me { positions.without(Positions::only(position)) } else { *positions }
            }
        };
        let (tested, skipped) = (positions.len() as u32, positions.without(wanted).len() as u32);
        *positions = wanted;
        tested * u32::from(self.test_cost) + skipped * u32::from(self.skip_cost)
    }

    /// For the instruction at `at`, in a loop that ends with the last of these.
    fn of(instructions: &[Instruction], at: usize, item: Register) -> Option<Sieve> {
        let (unwanted, to) = match instructions[at].op {
            Op::JumpIfActive { truth: false, card, to } if card == item => (Unwanted::Inactive, to),
            Op::JumpIfEqual(x, y, to) if [x, y] == [item, ME] || [y, x] == [item, ME] => (Unwanted::Me, to),
            _ => return None,
        };
        let way = &instructions[to as usize..];
        let costs = [instructions[at].cost, way.iter().map(|it| it.cost).sum()].map(u8::try_from);
        let is_idle = way.iter().rev().skip(1).all(|it| matches!(it.op, Op::Pass));
        is_idle.then_some(Sieve { unwanted, test_cost: costs[0].ok()?, skip_cost: costs[1].ok()? })
    }
}

/// Gives each loop over a roster the sieves that it can have.
pub(super) fn fit_sieves(instructions: &mut [Instruction]) {
    for opening in 0..instructions.len() {
        let Op::Open { rest, is_own, end, .. } = instructions[opening].op else { continue };
        let Op::Next { item, body, .. } = instructions[end as usize].op else { continue };
        let up_to_end = &mut instructions[..=end as usize];
        if !up_to_end[body as usize..].iter_mut().all(|it| it.op.keeps_to(body..=end)) {
            continue;
        }
        let first = Sieve::of(up_to_end, body as usize, item);
        let sieves = [first, first.and_then(|_| Sieve::of(up_to_end, body as usize + 1, item))];
        let sifted_body = body + sieves.iter().flatten().count() as Address;
        instructions[opening].op = Op::Open { rest, is_own, end, sieves };
        instructions[end as usize].op = Op::Next { item, rest, body, sifted_body };
    }
}

impl Op {
    /// Whether it neither ends a loop early nor can move a card.
    fn keeps_to(&mut self, addresses: std::ops::RangeInclusive<Address>) -> bool {
        match self {
            Op::Halt(_) => false,
            Op::Rare(.., rare) if matches!(**rare, Rare::Change { verb, .. } if !verb.is_local()) => false,
            _ => self.addresses().iter().all(|to| addresses.contains(to)),
        }
    }
}
