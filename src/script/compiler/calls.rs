//! Operators and functions: which one is meant, and the order in which Rhai works out its arguments.

use rhai::{Expr, FnCallExpr};

use super::context::{Compiler, Exits, after, store};
use super::typed::{Type, Typed};
use super::{lists, numbers};
use crate::battle::program::Code;

/// Functions within functions. It also ends the compiling of one that calls itself.
const DEEPEST_CALL: usize = 4;

impl Compiler<'_> {
    pub fn call(&mut self, call: &FnCallExpr) -> Option<Typed> {
        let (name, is_operator) = (call.name.as_str(), call.op_token.is_some());
        match &call.args[..] {
            _ if call.capture_parent_scope => None,
            _ if self.tree.arities(name).contains(&call.args.len()) => self.own_function(call),
            [operand] if is_operator => numbers::prefixed(name, self.argument(operand)?),
            [range, item] if name == "contains" && lists::as_range(range).is_some() => self.range_contains(range, item),
            [left, right] if is_operator && name != "contains" => {
                let (left, right) = (self.argument(left)?, self.argument(right)?);
                self.operation(name, left, right)
            }
            [receiver, rest @ ..] => {
                let (mut first, mut subject) = (Vec::new(), self.argument(receiver)?);
                if !rest.is_empty() && !is_looked_up_last(call) {
                    subject = self.set_aside(subject, &mut first)?;
                }
                let arguments = rest.iter().map(|argument| self.argument(argument)).collect::<Option<_>>()?;
                Some(after(first, self.method(name, (subject, receiver), arguments)?))
            }
            [] => None,
        }
    }

    /// Calls one of the sandbox's functions, which works out its `arguments` before its subject.
    pub fn method(&mut self, name: &str, (subject, source): (Typed, &Expr), arguments: Vec<Typed>) -> Option<Typed> {
        let compiled = match subject.is {
            _ if self.tree.arities(name).contains(&arguments.len()) => None,
            Type::Card => self.card_method(name, subject, arguments),
            Type::Battle => self.battle_method(name, subject, arguments),
            Type::List(_) => self.list_method(name, (subject, source), arguments),
            _ => numbers::function(name, subject, arguments),
        };
        Some(compiled?.costing(1))
    }

    fn operation(&mut self, operator: &str, left: Typed, right: Typed) -> Option<Typed> {
        // Rhai has to call a function for the types that it does not know.
        let calls = u32::from(left.is == Type::Card);
        let compiled = match (operator, left.is) {
            ("==" | "!=", Type::Text | Type::Card | Type::Bool) if left.is == right.is => {
                numbers::operation(operator, Typed { is: Type::Int, ..left }, Typed { is: Type::Int, ..right })
            }
            ("+", Type::List(_)) => self.joined(left, right),
            _ => numbers::operation(operator, left, right),
        };
        Some(compiled?.costing(calls))
    }

    /// Compiles the function in place, for the types of this call's arguments.
    fn own_function(&mut self, call: &FnCallExpr) -> Option<Typed> {
        let (parameters, statements) = self.tree.function(&call.name, call.args.len())?;
        if self.depth == DEEPEST_CALL {
            return None;
        }
        let arguments: Vec<_> = call.args.iter().map(|argument| self.argument(argument)).collect::<Option<_>>()?;

        let outside = (std::mem::take(&mut self.variables), std::mem::replace(&mut self.returns, Type::Never));
        let pass = |(name, value): (&str, Typed)| Some(store(self.declare(name, value.is, false)?, value));
        let mut first: Vec<_> = parameters.into_iter().zip(arguments).map(pass).collect::<Option<_>>()?;
        if is_looked_up_last(call) {
            first.rotate_left(1);
        }
        self.depth += 1;
        let body = self.within(Exits { of_loop: false, of_function: true }, |this| this.block(statements))?;
        let is = self.either(self.returns, body.is);
        (self.variables, self.returns, self.depth) = (outside.0, outside.1, self.depth - 1);

        let called = Code::Call(Box::new(body.paid()));
        Some(after(first, Typed { code: called, is, cost: u32::from(!statements.is_empty()) }))
    }
}

/// Rhai looks a variable in first place up after the other arguments, so that it can be passed by reference.
fn is_looked_up_last(call: &FnCallExpr) -> bool {
    call.op_token.is_none() && matches!(call.args.first(), Some(Expr::Variable(..)))
}

pub fn why_not(call: &FnCallExpr) -> String {
    match call.name.as_str() {
        "print" => "it prints".to_owned(),
        name if call.op_token.is_some() => {
            format!("`{name}` is not compiled for these values, as with floats that are compared, or strings")
        }
        name => format!(
            "this call of `{name}` is not compiled: it recurses, goes more than {DEEPEST_CALL} deep, or works on strings, maps or arrays"
        ),
    }
}
