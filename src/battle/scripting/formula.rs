//! How a run of a script worked its numbers out, so that a recipe can do the same sums without it.
//!
//! In a second run the script gets a [`Traced`] for each number that varies from round to round. Sums on
//! one are written down. Any other use *pins* it: the formula then only holds where it has that value.

use std::cell::RefCell;
use std::rc::Rc;

use super::read::{CardRef, Read, unpack};
use crate::battle::Stat;

/// A formula is a list of these, each made from earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Constant(i64),
    Input(Input),
    Apply(Operator, TermId, TermId),
    Pin(TermId),
}

impl Term {
    pub(super) fn is_pin(&self) -> bool {
        matches!(self, Term::Pin(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TermId(pub u16);

/// What a script can read that the ids, elements and effects of its two cards do not tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Attack {
        of_foe: bool,
    },
    Damage {
        of_foe: bool,
    },
    Round,
    Excess,
    Roll {
        sides: u32,
    },
    /// Other cards than the two.
    Elsewhere,
}

impl Input {
    pub(super) fn of(read: Read) -> Option<Input> {
        Some(match read {
            Read::Stat(card, Stat::Attack) => Input::Attack { of_foe: card != CardRef::ME },
            Read::Stat(card, Stat::Damage) => Input::Damage { of_foe: card != CardRef::ME },
            Read::Round => Input::Round,
            Read::Excess => Input::Excess,
            Read::Roll(sides) => Input::Roll { sides: unpack(sides) },
            Read::Roster { .. } | Read::Slot(_) => Input::Elsewhere,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Toward zero.
    Divide,
    Remainder,
    Min,
    Max,
}

impl Operator {
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Operator::Add => left.checked_add(right),
            Operator::Subtract => left.checked_sub(right),
            Operator::Multiply => left.checked_mul(right),
            Operator::Divide => left.checked_div(right),
            Operator::Remainder => left.checked_rem(right),
            Operator::Min => Some(left.min(right)),
            Operator::Max => Some(left.max(right)),
        }
    }
}

/// The formula of a run that could not be traced: it holds for exactly these inputs.
pub(super) fn pinning(inputs: impl Iterator<Item = Input>) -> Vec<Term> {
    let pinned = |(index, input)| [Term::Input(input), Term::Pin(TermId(2 * index))];
    (0..Draft::MOST_TERMS as u16).zip(inputs).flat_map(pinned).collect()
}

/// A formula being written.
#[derive(Clone, Default)]
pub(super) struct Draft(Rc<RefCell<Vec<Term>>>);

impl Draft {
    /// Far more than a recipe has room for.
    const MOST_TERMS: usize = 256;

    pub fn input(&self, input: Input, value: i32) -> Traced {
        Traced { value: value.into(), term: self.write(Term::Input(input)), draft: self.clone() }
    }

    pub fn give_up(&self) {
        self.0.borrow_mut().resize(Draft::MOST_TERMS, Term::Constant(0));
    }

    /// `None` if it was given up, or grew too long.
    pub fn finish(self) -> Option<Vec<Term>> {
        Some(self.0.take()).filter(|terms| terms.len() < Draft::MOST_TERMS)
    }

    fn write(&self, term: Term) -> TermId {
        let mut terms = self.0.borrow_mut();
        if terms.len() < Draft::MOST_TERMS {
            terms.push(term);
        }
        TermId(terms.len() as u16 - 1)
    }
}

/// A number that knows how it was made.
#[derive(Clone)]
pub struct Traced {
    value: i64,
    term: TermId,
    draft: Draft,
}

impl Traced {
    /// A plain number to work with this one.
    pub fn constant(&self, value: i64) -> Traced {
        Traced { value, term: self.draft.write(Term::Constant(value)), draft: self.draft.clone() }
    }

    /// `None` where the sum has no answer.
    pub fn apply(&self, operator: Operator, right: &Traced) -> Option<Traced> {
        let (value, term) = (operator.apply(self.value, right.value)?, Term::Apply(operator, self.term, right.term));
        Some(Traced { value, term: self.draft.write(term), draft: self.draft.clone() })
    }

    /// The number itself, for a use that a formula cannot follow.
    pub fn pin(&self) -> i64 {
        self.draft.write(Term::Pin(self.term));
        self.value
    }

    pub(super) fn parts(&self) -> (i64, TermId) {
        (self.value, self.term)
    }
}

/// What a script gets for a number that varies.
pub enum Number {
    Plain(i32),
    Traced(Traced),
}
