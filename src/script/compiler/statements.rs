//! Blocks, variables and branches.

use rhai::{ASTFlags, BinaryExpr, Expr, FlowControl, OpAssignment, Stmt};

use super::context::{Compiler, after, store};
use super::numbers;
use super::typed::{Type, Typed};
use crate::battle::program::{Code, Exit};

impl Compiler<'_> {
    pub fn block(&mut self, statements: &[Stmt]) -> Option<Typed> {
        let compile = |this: &mut Self| statements.iter().map(|statement| this.statement(statement)).collect();
        let mut statements: Vec<Typed> = self.within(self.exits, compile)?;
        if statements.len() <= 1 {
            return Some(statements.pop().unwrap_or(Typed::constant(Type::Unusable, 0)));
        }
        Some(Typed::new(statements.last()?.is, Code::Block(statements.into_iter().map(Typed::paid).collect())))
    }

    fn statement(&mut self, statement: &Stmt) -> Option<Typed> {
        let compiled = self.unblamed_statement(statement);
        self.blame(compiled, statement.position(), || why_not(statement))
    }

    fn unblamed_statement(&mut self, statement: &Stmt) -> Option<Typed> {
        self.count_parts(1)?;
        let compiled = match statement {
            Stmt::Noop(_) => Typed::constant(Type::Unusable, 0),
            Stmt::Expr(expression) => self.outcome(expression)?,
            Stmt::Block(block) => self.block(block.statements())?,
            Stmt::FnCall(call, _) => self.call(call)?,
            Stmt::Var(parts, flags, _) => {
                let value = self.operand(&parts.1)?;
                store(self.declare(&parts.0.name, value.is, !flags.contains(ASTFlags::CONSTANT))?, value)
            }
            Stmt::Assignment(parts) => self.assignment(&parts.0, &parts.1)?,
            Stmt::If(parts, _) => self.branch(parts)?,
            Stmt::Switch(parts, _) => self.switch(&parts.0, &parts.1)?,
            Stmt::While(parts, _) => self.while_loop(parts)?,
            Stmt::For(parts, _) => self.for_loop(&parts.0, parts.1.as_ref(), &parts.2)?,
            Stmt::BreakLoop(None, flags, _) if self.exits.of_loop => {
                leave(if flags.contains(ASTFlags::BREAK) { Exit::Break } else { Exit::Continue })
            }
            // It is a `throw`.
            Stmt::Return(_, flags, _) if flags.contains(ASTFlags::BREAK) => leave(Exit::GiveUp),
            Stmt::Return(value, ..) if self.exits.of_function => self.return_with(value.as_deref())?,
            _ => return None,
        };
        Some(compiled.costing(1))
    }

    fn return_with(&mut self, value: Option<&Expr>) -> Option<Typed> {
        let value = value.map_or(Some(Typed::constant(Type::Unusable, 0)), |value| self.operand(value))?;
        self.returns = self.either(self.returns, value.is);
        Some(value.map(Type::Never, |value| Code::Return(Box::new(value))))
    }

    fn assignment(&mut self, how: &OpAssignment, BinaryExpr { lhs, rhs }: &BinaryExpr) -> Option<Typed> {
        let Expr::Variable(names, ..) = lhs else { return None };
        let variable = self.variable(&names.1).filter(|variable| variable.can_change)?;
        let (mut first, mut value) = (Vec::new(), self.operand(rhs)?);
        if let Some((.., operator)) = how.get_op_assignment_info() {
            // The variable is read last, in case working out the value changes it.
            if !matches!(value.code, Code::Constant(_) | Code::Local(_) | Code::Amount { .. }) {
                value = self.set_aside(value, &mut first)?;
            }
            let old = Typed { code: Code::Local(variable.local), is: variable.is, cost: 0 };
            value = numbers::operation(operator, old, value)?;
        }
        let fits = self.either(variable.is, value.is) == variable.is;
        fits.then(|| after(first, store(variable.local, value)).costing(1))
    }

    fn branch(&mut self, FlowControl { expr, body, branch }: &FlowControl) -> Option<Typed> {
        let condition = self.operand(expr)?.of_type(Type::Bool)?;
        let (then, otherwise) = (self.block(body.statements())?, self.block(branch.statements())?);
        let is = self.either(then.is, otherwise.is);
        Some(condition.map(is, |condition| Code::If(Box::new((condition, [then.paid(), otherwise.paid()])))))
    }
}

fn leave(exit: Exit) -> Typed {
    Typed::new(Type::Never, Code::Exit(exit))
}

fn why_not(statement: &Stmt) -> String {
    let reason = match statement {
        Stmt::FnCall(call, _) => return super::calls::why_not(call),
        Stmt::Var(..) => "this variable gets no value, or one of another type on each branch",
        Stmt::Assignment(..) => "it assigns to an item, a parameter or a loop's variable, or a value of another type",
        Stmt::Switch(..) => "this `switch` has a case with an `if`, or is not on a whole number or a string",
        Stmt::For(..) => "this loop is empty, or is not over `a..b` or an array",
        Stmt::Do(..) => "it has a `do` loop; `while` is compiled",
        _ => "this sort of statement is not compiled here",
    };
    reason.to_owned()
}
