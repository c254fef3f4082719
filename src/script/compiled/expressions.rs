//! Literals, names and logic. Rhai counts an operation for each expression, and more for some.

use rhai::{Dynamic, Expr};

use super::code::{Code, Type, Typed};
use super::compiler::{Compiler, Exits};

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
        self.count_part()?;
        let compiled = match expression {
            Expr::Variable(names, ..) => self.named(&names.1)?,
            Expr::Array(items, _) => self.list_of(items)?,
            Expr::FnCall(call, _) => self.call(call)?,
            Expr::Dot(..) | Expr::Index(..) => self.chain(expression)?,
            Expr::And(operands, _) => self.until(0, operands)?,
            Expr::Or(operands, _) => self.until(1, operands)?,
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
            () => (Type::Text, self.texts.number(self.catalog, &value.as_immutable_string_ref().ok()?)?.into()),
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
    fn until(&mut self, decisive: i64, operands: &[Expr]) -> Option<Typed> {
        let truth = |operand| self.operand(operand)?.of_type(Type::Bool);
        let truths: Vec<Typed> = operands.iter().map(truth).collect::<Option<_>>()?;
        Some(Typed::new(Type::Bool, 0, move |machine, run| {
            for truth in &truths {
                if truth.pay_and_run(machine, run)? == decisive {
                    return Ok(decisive);
                }
            }
            Ok(1 - decisive)
        }))
    }
}
