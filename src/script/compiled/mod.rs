//! Most card scripts, compiled from Rhai's syntax tree to closures, which run far faster.
//!
//! A compiled script makes the same reads in the same order as Rhai would, the same changes, and counts the
//! same operations. Where it cannot, it leaves the work to Rhai: a script that uses anything unknown here is
//! not compiled, and a run that meets a fault or a limit gives up, so that only Rhai ever words an error.

mod battle;
mod calls;
mod chains;
mod code;
mod compiler;
mod expressions;
mod lists;
mod loops;
mod machine;
mod numbers;
mod statements;
mod switch;
#[cfg(test)]
mod tests;
mod texts;

use rhai::AST;

use code::{Exit, Typed};
use compiler::Compiler;
pub use machine::Machine;

use crate::battle::ScriptRun;
use crate::catalog::{Catalog, limits};

pub struct Program(Typed);

impl Program {
    /// It only runs on the machine that it was compiled for.
    pub fn compile(ast: &AST, catalog: &Catalog, machine: &mut Machine) -> Option<Program> {
        Compiler::new(ast, catalog, &mut machine.texts).block(ast.statements()).map(Program)
    }

    /// The operations that the run took, or `None` if it gave up part of the way.
    #[inline]
    pub fn run(&self, machine: &mut Machine, run: &mut ScriptRun) -> Option<u32> {
        machine.begin(run.me());
        let has_ended = matches!(self.0.pay_and_run(machine, run), Ok(_) | Err(Exit::Return));
        (has_ended && machine.operations <= limits::RUN_OPERATIONS).then_some(machine.operations)
    }
}
