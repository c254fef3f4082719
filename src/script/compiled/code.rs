//! What the compiler makes of each part of a script. Types are known by then, so every value is an `i64`.

use super::Machine;
use crate::battle::{Refused, ScriptRun};

/// Why code stops short. It is as wide as a value, so that a [`Flow`] is returned in two registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i64)]
pub enum Exit {
    Break,
    Continue,
    /// The value is in [`Machine::returned`].
    Return,
    GiveUp,
}

impl From<Refused> for Exit {
    #[inline]
    fn from(_: Refused) -> Exit {
        Exit::GiveUp
    }
}

pub type Flow = Result<i64, Exit>;
type Closure = Box<dyn Fn(&mut Machine, &mut ScriptRun) -> Flow>;

pub enum Code {
    Constant(i64),
    Local(u8),
    Computed(Closure),
}

impl Code {
    pub fn new(closure: impl Fn(&mut Machine, &mut ScriptRun) -> Flow + 'static) -> Code {
        Code::Computed(Box::new(closure))
    }

    #[inline(always)]
    pub fn run(&self, machine: &mut Machine, run: &mut ScriptRun) -> Flow {
        match self {
            Code::Constant(value) => Ok(*value),
            Code::Local(local) => Ok(machine[*local]),
            Code::Computed(closure) => closure(machine, run),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Int,
    /// Its bits.
    Float,
    Bool,
    /// Its number among the [`Texts`](super::texts::Texts).
    Text,
    /// Its slot's index.
    Card,
    Battle,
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
    pub fn new(is: Type, cost: u32, closure: impl Fn(&mut Machine, &mut ScriptRun) -> Flow + 'static) -> Typed {
        Typed { code: Code::new(closure), is, cost }
    }

    pub fn constant(is: Type, value: i64) -> Typed {
        Typed { code: Code::Constant(value), is, cost: 0 }
    }

    pub fn costing(self, more: u32) -> Typed {
        Typed { cost: self.cost + more, ..self }
    }

    pub fn of_type(self, wanted: Type) -> Option<Typed> {
        (self.is == wanted).then_some(self)
    }

    /// Runs code that may be skipped, and so pays for itself.
    #[inline(always)]
    pub fn pay_and_run(&self, machine: &mut Machine, run: &mut ScriptRun) -> Flow {
        machine.operations += self.cost;
        self.code.run(machine, run)
    }

    pub fn map(self, is: Type, function: impl Fn(&mut Machine, &mut ScriptRun, i64) -> Flow + 'static) -> Typed {
        let Typed { code, cost, .. } = self;
        Typed::new(is, cost, move |machine, run| {
            let value = code.run(machine, run)?;
            function(machine, run, value)
        })
    }

    /// Works out `self`, then `next`, and then gives both to `function`.
    pub fn zip(
        self,
        next: Typed,
        is: Type,
        function: impl Fn(&mut Machine, &mut ScriptRun, i64, i64) -> Flow + 'static,
    ) -> Typed {
        let (first, second) = (self.code, next.code);
        Typed::new(is, self.cost + next.cost, move |machine, run| {
            let first = first.run(machine, run)?;
            let second = second.run(machine, run)?;
            function(machine, run, first, second)
        })
    }
}
