//! Literals, names and logic. Rhai counts an operation for each expression, and more for some.

use rhai::{Dynamic, Expr};

use super::context::{Compiler, Exits};
use super::typed::{Type, Typed};
use crate::battle::program::{self, Code};

impl Compiler<'_> {
    /// An expression whose value is put to further use.
    pub fn operand(&mut self, expression: &Expr) -> Option<Typed> {
        self.within(Exits::default(), |this| this.outcome(expression))
    }

    /// An operand of a function or an operator. There Rhai counts an array of literals as one operation.
    pub fn argument(&mut self, expression: &Expr) -> Option<Typed> {
        let compiled = self.operand(expression)?;
        Some(if expression.get_literal_value(None).is_some() { Typed { cost: 1, ..compiled } } else { compiled })
    }

    /// An expression that is all of a statement or of a `switch` arm.
    pub fn outcome(&mut self, expression: &Expr) -> Option<Typed> {
        let compiled = self.expression(expression);
        self.blame(compiled, expression.start_position(), || why_not(expression))
    }

    fn expression(&mut self, expression: &Expr) -> Option<Typed> {
        self.count_parts(1)?;
        let compiled = match expression {
            Expr::Variable(names, ..) => self.named(&names.1)?,
            Expr::Array(items, _) => self.list_of(items)?,
            Expr::FnCall(call, _) => self.call(call)?,
            Expr::Dot(..) | Expr::Index(..) => self.chain(expression)?,
            Expr::And(operands, _) => self.until(false, operands)?,
            Expr::Or(operands, _) => self.until(true, operands)?,
            Expr::Stmt(block) => self.block(block.statements())?,
            _ => self.literal(&expression.get_literal_value(None)?)?,
        };
        Some(compiled.costing(1))
    }

    pub fn literal(&mut self, value: &Dynamic) -> Option<Typed> {
        let (is, value) = match () {
            () if value.is_int() => (Type::Int, value.as_int().ok()?),
            () if value.is_float() => (Type::Float, value.as_float().ok()?.to_bits() as i64),
            () if value.is_bool() => (Type::Bool, value.as_bool().ok()?.into()),
            () if value.is_unit() => (Type::Unusable, 0),
            () => {
                let text = value.as_immutable_string_ref().ok()?;
                self.texts.insert(program::text(&text)?, text.to_string());
                (Type::Text, program::text(&text)?)
            }
        };
        Some(Typed::constant(is, value))
    }

    fn named(&mut self, name: &str) -> Option<Typed> {
        match self.variable(name) {
            Some(variable) => Some(Typed { code: Code::Local(variable.local), is: variable.is, cost: 0 }),
            None => self.constant(name),
        }
    }

    /// Works through truths until one is `decisive`.
    fn until(&mut self, decisive: bool, operands: &[Expr]) -> Option<Typed> {
        let truth = |operand| Some(self.operand(operand)?.of_type(Type::Bool)?.paid());
        Some(Typed::new(Type::Bool, Code::Until(decisive, operands.iter().map(truth).collect::<Option<_>>()?)))
    }
}

fn why_not(expression: &Expr) -> String {
    match expression {
        Expr::FnCall(call, _) => super::calls::why_not(call),
        Expr::Map(..) => "it makes a map".to_owned(),
        Expr::InterpolatedString(..) => "it builds a string".to_owned(),
        Expr::StringConstant(..) => "this string is longer than 32 bytes".to_owned(),
        Expr::Array(..) => "this array is long, or holds floats, arrays or values of two types".to_owned(),
        Expr::Dot(..) | Expr::Index(..) => {
            "of this chain of properties and methods, give a part to a `let` first, or use a simpler method".to_owned()
        }
        _ => "this sort of expression is not compiled".to_owned(),
    }
}
