//! `for`, `while` and `loop`.

use rhai::{Expr, FlowControl, Ident, StmtBlock};

use super::context::{Compiler, Exits};
use super::typed::{Type, Typed};
use crate::battle::program::{Binary, Code, For, Paid};

impl Compiler<'_> {
    /// An empty one would cost nothing, so that no limit could end its loop.
    fn body(&mut self, body: &StmtBlock) -> Option<Paid> {
        let exits = Exits { of_loop: true, ..self.exits };
        self.within(exits, |this| this.block(body.statements())).filter(|_| !body.is_empty()).map(Typed::paid)
    }

    pub fn while_loop(&mut self, FlowControl { expr, body, .. }: &FlowControl) -> Option<Typed> {
        let condition = match expr {
            Expr::Unit(_) | Expr::BoolConstant(true, _) => Typed::constant(Type::Bool, 1),
            _ => self.operand(expr)?.of_type(Type::Bool)?,
        };
        Some(Typed::new(Type::Unusable, Code::While(Box::new([condition.paid(), self.body(body)?]))))
    }

    pub fn for_loop(&mut self, item: &Ident, counter: Option<&Ident>, parts: &FlowControl) -> Option<Typed> {
        let (over, end) = match super::lists::as_range(&parts.expr) {
            Some((start, end, is_inclusive)) => {
                let (start, end) = (self.argument(start)?.of_type(Type::Int)?, self.argument(end)?.of_type(Type::Int)?);
                let past_end = |end: Code| if is_inclusive { end.binary(Binary::Add, Code::Constant(1)) } else { end };
                (start.costing(1 + end.cost), Some(past_end(end.code)))
            }
            None => (self.operand(&parts.expr)?, None),
        };
        let is = if end.is_some() { Type::Int } else { self.item_type(over.is)? };
        self.within(self.exits, |this| {
            let counter =
                counter.map_or(Some(None), |counter| this.declare(&counter.name, Type::Int, false).map(Some))?;
            let (item, body) = (this.declare(&item.name, is, false)?, this.body(&parts.body)?);
            Some(over.map(Type::Unusable, |over| Code::For(Box::new(For { over, end, item, counter, body }))))
        })
    }
}
