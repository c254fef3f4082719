//! Compiles most card scripts from Rhai's syntax tree to a [`Program`], which runs far faster.
//!
//! A compiled script makes the same reads in the same order as Rhai would, the same changes, and counts the
//! same operations. Where it cannot, it leaves the work to Rhai: a script that uses anything unknown here is
//! not compiled, and a run that meets a fault or a limit gives up, so that only Rhai ever words an error.

mod battle;
mod calls;
mod chains;
mod context;
mod expressions;
mod lists;
mod loops;
mod numbers;
mod statements;
mod switch;
#[cfg(test)]
mod tests;
mod typed;

use context::Compiler;

use super::syntax_tree::SyntaxTree;
use crate::battle::program::{Code, Paid, Program};
use crate::catalog::Catalog;

/// What keeps a script from being compiled. Line and column are in its own source, from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Obstacle {
    pub line: u32,
    pub column: u32,
    pub reason: String,
}

pub fn compile(tree: &SyntaxTree, source: &str, catalog: &Catalog) -> Result<Program, Obstacle> {
    let mut compiler = Compiler::new(tree, source, catalog);
    let compiled = compiler.block(tree.ast.statements());
    let compiled = compiled.ok_or_else(|| compiler.into_obstacle())?;
    let statements = [compiled.paid(), Paid::free(Code::Constant(0))];
    let reason = || Obstacle { line: 1, column: 1, reason: "it has too many variables".to_owned() };
    Program::new(&Paid::free(Code::Block(statements.into()))).ok_or_else(reason)
}
