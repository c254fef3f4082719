//! The one form in which rules and scripts run: a list of instructions that never changes and that all threads share.

mod assembler;
mod code;
mod execution;
mod sieve;

use std::ops::RangeInclusive;

pub use code::{Binary, CANDIDATE, Code, For, Paid, Select, Switch, Unary, Uses};

use super::{Positions, Refused, Seat, Stat, Table};
use crate::catalog::{Change, Extreme, Property, Selector, Topic, Verb, Zone, limits};
use crate::rng::derive_named;
use sieve::Sieve;

/// Naming a list costs a script one more operation for this many items.
pub const ITEMS_PER_OPERATION: usize = 32;
/// A list that is kept has fewer items than this divides by, so it stays within the limit on its strings.
const LONGEST_TEXT: usize = limits::STRING_BYTES / ITEMS_PER_OPERATION;

pub struct Program {
    pub uses: Uses,
    instructions: Vec<Instruction>,
    /// The index of [`Slot::NONE`](super::Slot::NONE) if it does nothing without the other card, or else of no slot.
    /// One test is easier to predict than two.
    idle_with: usize,
    /// What the registers from [`FIRST_CONSTANT`] on start with.
    constants: [i64; 6],
}

type Register = u8;
/// The index of an instruction.
type Address = u32;

/// The registers that are filled before a program starts. The other card may be absent.
const ME: Register = 0;
const OTHER: Register = 1;
const AMOUNT: Register = 2;
const MINUS_AMOUNT: Register = 3;
const FIRST_CONSTANT: Register = 4;

struct Instruction {
    op: Op,
    /// In the operations that Rhai would count.
    cost: u32,
}

/// The first register takes the result, if there is one.
#[repr(u8)]
enum Op {
    Pass,
    Load(Register, i64),
    Copy(Register, Register),
    /// Stops unless the other card is there.
    NeedTarget,
    Roster {
        to: Register,
        is_own: bool,
    },
    /// This and the next are of what [any fighter has](Property::is_of_any_fighter).
    Read {
        to: Register,
        property: Property,
        argument: Register,
        card: Register,
    },
    ReadStat {
        to: Register,
        property: Property,
        stat: Stat,
        card: Register,
    },
    /// With a local verb that is [usual](Verb::is_usual), and whose subject is known.
    Change {
        number: Register,
        card: Register,
        needs_meeting: bool,
        change: Change,
    },
    Spell(Register, Topic, Register),
    Add(Register, Register, Register),
    Subtract(Register, Register, Register),
    Multiply(Register, Register, Register),
    Divide(Register, Register, Register),
    Min(Register, Register, Register),
    Max(Register, Register, Register),
    Length(Register, Register),
    Short(Register, Register),
    Push(Register, Register, Register),
    Roll(Register, Register),
    Unary(Register, Register, Box<Unary>),
    Binary(Register, Register, Register, Box<Binary>),
    /// What few programs do, with one operand or none.
    Rare(Register, Register, Box<Rare>),
    Jump(Address),
    /// The commonest test in a loop over a line.
    JumpIfActive {
        truth: bool,
        card: Register,
        to: Address,
    },
    JumpIfEqual(Register, Register, Address),
    JumpUnlessEqual(Register, Register, Address),
    JumpIfLess(Register, Register, Address),
    JumpUnlessLess(Register, Register, Address),
    /// Goes on with the next instruction if no case fits.
    #[expect(clippy::box_collection, reason = "a thin pointer keeps instructions small")]
    Switch(Register, Box<Vec<(RangeInclusive<i64>, Address)>>),
    /// The start of a loop over a roster: makes it the `rest`, and goes to the loop's end.
    Open {
        rest: Register,
        is_own: bool,
        end: Address,
        sieves: [Option<Sieve>; 2],
    },
    /// The end of a loop: takes another item if there is one, and goes round again.
    Next {
        item: Register,
        rest: Register,
        body: Address,
        /// Past the tests that the sieves stand in for.
        sifted_body: Address,
    },
    /// The same for a loop over numbers, from the one in `next` to that in `end`.
    Count {
        item: Register,
        next: Register,
        end: Register,
        body: Address,
    },
    /// Goes round a loop again.
    Repeat(Address),
    Halt(Register),
    GiveUp,
}

enum Rare {
    Card(Selector),
    Number(Box<str>),
    Has(Property),
    /// The operand is the card.
    Read(Property, Register),
    Change {
        verb: Verb,
        subject: Register,
        number: Register,
    },
    Lasts,
    Find(Topic, Vec<[i64; 2]>),
    Select(Selection),
}

/// A [`Select`] whose test and measure are at these addresses, and look at the card in `candidate`.
struct Selection {
    selectors: Vec<Selector>,
    zones: Vec<Zone>,
    candidate: Register,
    test: Address,
    extreme: Option<(Address, Extreme)>,
}

/// Why code stops short. It is as wide as a value, so that a [`Flow`] is returned in registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i64)]
pub enum Exit {
    Break,
    Continue,
    NoTarget,
    /// It has met a fault or a limit, which only Rhai words.
    GiveUp,
}

impl From<Refused> for Exit {
    #[inline]
    fn from(refused: Refused) -> Exit {
        if refused == Refused::NoTarget { Exit::NoTarget } else { Exit::GiveUp }
    }
}

pub type Flow = Result<i64, Exit>;

/// A list as a value: where it starts among the machine's items, and in the low half its length.
#[derive(Clone, Copy)]
pub struct List(pub i64);

impl List {
    #[inline]
    pub fn new(start: usize, end: usize) -> List {
        List((start as i64) << 32 | (end - start) as i64)
    }

    #[inline]
    pub fn places(self) -> std::ops::Range<usize> {
        let start = (self.0 >> 32) as usize;
        start..start + self.0 as u32 as usize
    }

    /// The operations that naming it takes.
    #[inline]
    fn cost(self) -> u32 {
        self.0 as u32 / ITEMS_PER_OPERATION as u32
    }
}

/// What a loop has still to go through: a [`List`], or if it is negative the positions in its low half, of the line of
/// the seat in the bit above them.
#[derive(Clone, Copy)]
struct Rest(i64);

impl Rest {
    #[inline(always)]
    fn of_line(seat: Seat, positions: Positions) -> Rest {
        Rest(i64::MIN | (seat as i64) << 32 | i64::from(positions.0))
    }

    /// The first item, and the rest after that.
    #[inline(always)]
    fn split(self, table: &Table, items: &[i64]) -> Option<(i64, Rest)> {
        let Rest(rest) = Some(self).filter(|rest| rest.0 as u32 > 0)?;
        Some(if rest < 0 {
            let line = &table.lines[Seat::from_parity((rest >> 32) as usize)];
            (line.at(rest.trailing_zeros() as usize).index() as i64, Rest(rest & (rest - 1)))
        } else {
            (items[(rest >> 32) as usize], Rest(rest + ((1 << 32) - 1)))
        })
    }
}

/// A text as a value, which is a hash: a program cannot build one, so it only ever compares them.
/// `None` for one that is too long.
pub fn text(text: &str) -> Option<i64> {
    (text.len() <= LONGEST_TEXT).then(|| derive_named(0, text) as i64)
}
