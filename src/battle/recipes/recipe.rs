//! A few numbers of a round as ops, with all that must be rolled and worked out first.

use super::op::{FIRST_ROLL, FIRST_WORKED, Op, REGISTERS, ROUNDS, Slate};
use super::workings::Workings;
use crate::battle::swapped_if;
use crate::rng::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Roll {
    side: u8,
    /// How many rolls the side has made before it in the round.
    earlier: u8,
    sides: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Recipe<const RESULTS: usize> {
    /// Whether the results need any roll or op. Most do not.
    has_groundwork: bool,
    reads_round: bool,
    /// How many of `rolls` each side makes.
    roll_counts: [u8; 2],
    results: [Op; RESULTS],
    /// All of the round's so far, since each moves the dice on.
    rolls: Box<[Roll]>,
    /// For the registers from [`FIRST_WORKED`] on.
    ops: Box<[Op]>,
}

impl<const RESULTS: usize> Recipe<RESULTS> {
    /// Takes from the workings only what the results need. `None` if that is more than the registers hold.
    pub fn new(workings: &Workings, rolls: usize, results: [Op; RESULTS]) -> Option<Self> {
        let mut taken = Vec::new();
        let results = results.map(|op| take(op, workings, &mut taken));
        let ops: Box<[Op]> = taken.into_iter().map(|(_, op)| op).collect();
        let mut roll_counts = [0; 2];
        let count = |&(side, sides): &(u8, u32)| {
            roll_counts[usize::from(side)] += 1;
            Roll { side, earlier: roll_counts[usize::from(side)] - 1, sides }
        };
        let rolls = workings.rolls[..rolls].iter().map(count).collect();
        let registers = || results.iter().chain(&ops).flat_map(|op| op.registers);
        let has_groundwork = registers().any(|register| register >= FIRST_ROLL);
        let reads_round = registers().any(|register| register == ROUNDS);
        let fits = usize::from(FIRST_WORKED) + ops.len() <= REGISTERS;
        fits.then_some(Recipe { has_groundwork, reads_round, roll_counts, results, rolls, ops })
    }

    #[inline(always)]
    pub fn run(&self, slate: &mut Slate) -> [i32; RESULTS] {
        if self.has_groundwork {
            for (register, roll) in (FIRST_ROLL..).zip(&self.rolls) {
                let mut dice = slate.dice[roll.entrant(slate.is_swapped)].after(roll.earlier);
                slate.registers[register] = dice.below(roll.sides as usize) as i32 + 1;
            }
            for (register, op) in (FIRST_WORKED..).zip(&self.ops) {
                slate.registers[register] = op.run(&slate.registers);
            }
        }
        let mut numbers = [0; RESULTS];
        for (number, op) in numbers.iter_mut().zip(&self.results) {
            *number = op.run(&slate.registers);
        }
        numbers
    }

    #[inline(always)]
    pub fn reads_round(&self) -> bool {
        self.reads_round
    }

    /// Each roll's entrant, and the sides of its die.
    #[inline]
    pub fn rolls(&self, is_swapped: bool) -> impl Iterator<Item = (usize, u32)> {
        self.rolls.iter().map(move |roll| (roll.entrant(is_swapped), roll.sides))
    }

    /// Moves the entrants' dice past its rolls.
    #[inline(always)]
    pub fn spend_dice(&self, is_swapped: bool, dice: &mut [Rng; 2]) {
        let counts = swapped_if(is_swapped, self.roll_counts);
        *dice = [dice[0].after(counts[0]), dice[1].after(counts[1])];
    }
}

impl Roll {
    #[inline(always)]
    fn entrant(self, is_swapped: bool) -> usize {
        usize::from(self.side ^ u8::from(is_swapped)) % 2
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
