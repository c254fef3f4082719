//! What the compiler makes of each part of a script.

use crate::battle::program::{Binary, Code, Paid, Unary};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Int,
    /// Its bits.
    Float,
    Bool,
    /// Its [`text`](crate::battle::program::text).
    Text,
    /// Its slot's index.
    Card,
    Battle,
    Numbers,
    /// With the number under which the compiler keeps the type of its items.
    List(usize),
    /// Nothing can be done with it: it is `()`, or of another type on each branch.
    Unusable,
    /// The code always stops short.
    Never,
}

pub struct Typed {
    pub code: Code,
    pub is: Type,
    /// The operations that Rhai counts for it whatever happens. The code itself counts the rest.
    pub cost: u32,
}

impl Typed {
    pub fn new(is: Type, code: Code) -> Typed {
        Typed { code, is, cost: 0 }
    }

    pub fn constant(is: Type, value: i64) -> Typed {
        Typed::new(is, Code::Constant(value))
    }

    pub fn costing(self, more: u32) -> Typed {
        Typed { cost: self.cost + more, ..self }
    }

    pub fn of_type(self, wanted: Type) -> Option<Typed> {
        (self.is == wanted).then_some(self)
    }

    /// For code that may be skipped, and so pays for itself.
    pub fn paid(self) -> Paid {
        Paid { code: self.code, cost: self.cost }
    }

    pub fn map(self, is: Type, wrap: impl FnOnce(Code) -> Code) -> Typed {
        Typed { code: wrap(self.code), is, cost: self.cost }
    }

    pub fn zip(self, next: Typed, is: Type, join: impl FnOnce(Code, Code) -> Code) -> Typed {
        Typed { code: join(self.code, next.code), is, cost: self.cost + next.cost }
    }

    pub fn unary(self, is: Type, operator: Unary) -> Typed {
        self.map(is, |code| code.unary(operator))
    }

    /// Works out `self`, and then `next`.
    pub fn binary(self, next: Typed, is: Type, operator: Binary) -> Typed {
        self.zip(next, is, |first, second| first.binary(operator, second))
    }
}
