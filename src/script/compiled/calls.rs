//! Operators and functions: which one is meant, and the order in which Rhai works out its arguments.

use rhai::{ASTNode, Expr, FnCallExpr, Stmt};

use super::code::{Code, Exit, Type, Typed};
use super::compiler::{Compiler, Exits, after, store};
use super::{lists, numbers};

/// Functions within functions. It also ends the compiling of one that calls itself.
const DEEPEST_CALL: usize = 4;

impl Compiler<'_> {
    pub fn call(&mut self, call: &FnCallExpr) -> Option<Typed> {
        let (name, is_operator) = (call.name.as_str(), call.op_token.is_some());
        match &call.args[..] {
            _ if call.capture_parent_scope => None,
            _ if self.defines(name) => self.own_function(call),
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
            _ if self.defines(name) => None,
            Type::Card => super::battle::card_method(name, subject, arguments),
            Type::Battle => super::battle::battle_method(name, subject, arguments),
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

    fn defines(&self, name: &str) -> bool {
        self.ast.iter_functions().any(|function| function.name == name)
    }

    /// Compiles the function in place, for the types of this call's arguments.
    fn own_function(&mut self, call: &FnCallExpr) -> Option<Typed> {
        let mut only = self.ast.clone_functions_only();
        only.retain_functions(|_, _, name, arity| name == call.name && arity == call.args.len());
        let [function] = only.iter_fn_def().collect::<Vec<_>>()[..] else { return None };
        if function.this_type.is_some() || self.depth == DEEPEST_CALL {
            return None;
        }
        // Rhai only gives a function's statements out on a walk.
        let mut statements: Vec<Stmt> = Vec::new();
        only.walk(&mut |path| {
            if let [ASTNode::Stmt(statement)] = path {
                statements.push((*statement).clone());
            }
            true
        });
        let arguments: Vec<_> = call.args.iter().map(|argument| self.argument(argument)).collect::<Option<_>>()?;

        let outside = (std::mem::take(&mut self.variables), std::mem::replace(&mut self.returns, Type::Never));
        let pass =
            |(name, value): (&rhai::ImmutableString, Typed)| Some(store(self.declare(name, value.is, false)?, value));
        let mut first: Vec<_> = function.params.iter().zip(arguments).map(pass).collect::<Option<_>>()?;
        if is_looked_up_last(call) {
            first.rotate_left(1);
        }
        self.depth += 1;
        let body = self.within(Exits { of_loop: false, of_function: true }, |this| this.block(&statements))?;
        let is = self.either(self.returns, body.is);
        (self.variables, self.returns, self.depth) = (outside.0, outside.1, self.depth - 1);

        let called = Code::new(move |machine, run| match body.pay_and_run(machine, run) {
            Err(Exit::Return) => Ok(machine.returned),
            flow => flow,
        });
        Some(after(first, Typed { code: called, is, cost: u32::from(!statements.is_empty()) }))
    }
}

/// Rhai looks a variable in first place up after the other arguments, so that it can be passed by reference.
fn is_looked_up_last(call: &FnCallExpr) -> bool {
    call.op_token.is_none() && matches!(call.args.first(), Some(Expr::Variable(..)))
}
