//! `for`, `while` and `loop`.

use rhai::{Expr, FlowControl, Ident, StmtBlock};

use super::Machine;
use super::code::{Exit, Type, Typed};
use super::compiler::{Compiler, Exits};
use super::machine::List;
use crate::battle::ScriptRun;
use crate::catalog::limits;

/// A `for` loop's body, and the locals for each turn's item and number.
struct Turns {
    body: Typed,
    item: u8,
    counter: u8,
}

impl Turns {
    #[inline(always)]
    fn run(&self, machine: &mut Machine, run: &mut ScriptRun, number: usize, item: i64) -> Result<bool, Exit> {
        (machine[self.item], machine[self.counter]) = (item, number as i64);
        goes_on(&self.body, machine, run)
    }
}

/// Runs a loop's body once.
#[inline(always)]
fn goes_on(body: &Typed, machine: &mut Machine, run: &mut ScriptRun) -> Result<bool, Exit> {
    match body.pay_and_run(machine, run) {
        _ if machine.operations > limits::RUN_OPERATIONS => Err(Exit::GiveUp),
        Ok(_) | Err(Exit::Continue) => Ok(true),
        Err(Exit::Break) => Ok(false),
        Err(exit) => Err(exit),
    }
}

impl Compiler<'_> {
    /// An empty one would cost nothing, so that no limit could end its loop.
    fn body(&mut self, body: &StmtBlock) -> Option<Typed> {
        let exits = Exits { of_loop: true, ..self.exits };
        self.within(exits, |this| this.block(body.statements())).filter(|_| !body.is_empty())
    }

    pub fn while_loop(&mut self, FlowControl { expr, body, .. }: &FlowControl) -> Option<Typed> {
        let condition = match expr {
            Expr::Unit(_) | Expr::BoolConstant(true, _) => Typed::constant(Type::Bool, 1),
            _ => self.operand(expr)?.of_type(Type::Bool)?,
        };
        let body = self.body(body)?;
        Some(Typed::new(Type::Unusable, 0, move |machine, run| {
            while condition.pay_and_run(machine, run)? != 0 && goes_on(&body, machine, run)? {}
            Ok(0)
        }))
    }

    pub fn for_loop(&mut self, item: &Ident, counter: Option<&Ident>, parts: &FlowControl) -> Option<Typed> {
        let turns = |this: &mut Self, is| {
            this.within(this.exits, |this| {
                let counter = this.declare(counter.map_or("", |counter| &counter.name), Type::Int, false)?;
                let item = this.declare(&item.name, is, false)?;
                Some(Turns { body: this.body(&parts.body)?, item, counter })
            })
        };
        if let Some((start, end, is_inclusive)) = super::lists::as_range(&parts.expr) {
            let (start, end) = (self.argument(start)?.of_type(Type::Int)?, self.argument(end)?.of_type(Type::Int)?);
            let turns = turns(self, Type::Int)?;
            return Some(start.costing(1).zip(end, Type::Unusable, move |machine, run, start, end| {
                for (number, item) in (start..end.checked_add(is_inclusive.into()).ok_or(Exit::GiveUp)?).enumerate() {
                    if !turns.run(machine, run, number, item)? {
                        break;
                    }
                }
                Ok(0)
            }));
        }
        let list = self.operand(&parts.expr)?;
        let turns = self.item_type(list.is).and_then(|is| turns(self, is))?;
        Some(list.map(Type::Unusable, move |machine, run, list| {
            for number in 0..List(list).len() {
                let item = machine.items(List(list))[number];
                if !turns.run(machine, run, number, item)? {
                    break;
                }
            }
            Ok(0)
        }))
    }
}
