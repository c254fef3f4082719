//! A few numbers of a round as ops, with all that must be rolled and worked out first.

use super::op::{FIRST_ROLL, FIRST_WORKED, Op, REGISTERS, Slate};
use super::workings::{Rolls, Workings};
use crate::rng::Rng;

/// Ops run this many at a time: an idle one costs less than guessing wrong where a loop ends.
const STRIDE: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Recipe<const RESULTS: usize> {
    results: [Op; RESULTS],
    /// All of the round's so far, since each moves the dice on.
    rolls: Rolls,
    /// For the registers from [`FIRST_WORKED`] on.
    ops: Vec<[Op; STRIDE]>,
}

impl<const RESULTS: usize> Recipe<RESULTS> {
    /// Takes from the workings only what the results need. `None` if that is more than the registers hold.
    pub fn new(workings: &Workings, rolls: usize, results: [Op; RESULTS]) -> Option<Self> {
        let mut taken = Vec::new();
        let results = results.map(|op| take(op, workings, &mut taken));
        let stride = |ops: &[(u8, Op)]| std::array::from_fn(|at| ops.get(at).map_or(Op::default(), |&(_, op)| op));
        let (rolls, ops): (_, Vec<_>) = (workings.rolls[..rolls].into(), taken.chunks(STRIDE).map(stride).collect());
        (usize::from(FIRST_WORKED) + STRIDE * ops.len() <= REGISTERS).then_some(Recipe { results, rolls, ops })
    }

    /// The results, and the entrants' dice after its rolls.
    #[inline(always)]
    pub fn run(&self, slate: &mut Slate) -> ([i32; RESULTS], [Rng; 2]) {
        let mut dice = slate.dice.clone();
        for (register, &(side, sides)) in (FIRST_ROLL..).zip(&self.rolls) {
            let entrant = usize::from(side ^ u8::from(slate.is_swapped)) % 2;
            slate.registers[register] = dice[entrant].below(sides as usize) as i32 + 1;
        }
        let mut register = FIRST_WORKED;
        for stride in &self.ops {
            for op in stride {
                slate.registers[register] = op.run(&slate.registers);
                register += 1;
            }
        }
        (std::array::from_fn(|result| self.results[result].run(&slate.registers)), dice)
    }
}

/// The op with its registers renumbered, after all that it needs has been added to `taken`.
fn take(op: Op, workings: &Workings, taken: &mut Vec<(u8, Op)>) -> Op {
    let registers = op.registers.map(|register| {
        let Some(worked) = register.checked_sub(FIRST_WORKED) else { return register };
        let place = taken.iter().position(|&(earlier, _)| earlier == register).unwrap_or_else(|| {
            let op = take(workings.worked[usize::from(worked)], workings, taken);
            taken.push((register, op));
            taken.len() - 1
        });
        FIRST_WORKED + place as u8
    });
    Op { registers, ..op }
}
