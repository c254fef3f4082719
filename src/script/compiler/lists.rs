//! Arrays whose items are all of one simple type, and ranges.

use rhai::Expr;

use super::context::{Compiler, after, store};
use super::typed::{Type, Typed};
use crate::battle::Slot;
use crate::battle::program::{Binary, Code, ITEMS_PER_OPERATION, Paid, Unary};

/// The two ends of `a..b` or `a..=b`, and whether it is the second.
pub fn as_range(expression: &Expr) -> Option<(&Expr, &Expr, bool)> {
    let Expr::FnCall(call, _) = expression else { return None };
    match (call.name.as_str(), &call.args[..]) {
        (operator @ (".." | "..="), [start, end]) => Some((start, end, operator == "..=")),
        _ => None,
    }
}

pub fn property(name: &str, list: Typed) -> Option<Typed> {
    let length = list.unary(Type::Int, Unary::Length);
    match name {
        "len" => Some(length),
        "is_empty" => Some(length.binary(Typed::constant(Type::Int, 0), Type::Bool, Binary::Equal)),
        _ => None,
    }
}

impl Compiler<'_> {
    pub fn list_type(&mut self, item: Option<Type>) -> Type {
        self.item_types.push(item);
        Type::List(self.item_types.len() - 1)
    }

    pub fn item_type(&self, list: Type) -> Option<Type> {
        if let Type::List(number) = list { self.item_types[number] } else { None }
    }

    /// Whether the items of `list` are of this type. If nothing is known of them, they are from now on.
    pub fn holds(&mut self, list: Type, item: Type) -> bool {
        let Type::List(number) = list else { return false };
        let is_simple = matches!(item, Type::Int | Type::Bool | Type::Text | Type::Card);
        is_simple && *self.item_types[number].get_or_insert(item) == item
    }

    pub fn list_of(&mut self, items: &[Expr]) -> Option<Typed> {
        let is = self.list_type(None);
        let item = |item| self.operand(item).filter(|item| self.holds(is, item.is));
        let items: Vec<Typed> = items.iter().map(item).collect::<Option<_>>()?;
        let cost = items.iter().map(|item| item.cost).sum();
        (items.len() < ITEMS_PER_OPERATION)
            .then(|| Typed::new(is, Code::List(items.into_iter().map(|item| item.code).collect())).costing(cost))
    }

    /// `source` is the expression behind the list, which `push` changes.
    pub fn list_method(&mut self, name: &str, (list, source): (Typed, &Expr), arguments: Vec<Typed>) -> Option<Typed> {
        if arguments.is_empty() {
            return property(name, list);
        }
        let [item] = <[Typed; 1]>::try_from(arguments).ok().filter(|[item]| self.holds(list.is, item.is))?;
        let index_of = Binary::IndexOf { are_numbers: item.is == Type::Int };
        match (name, source) {
            ("index_of", _) => Some(item.binary(list, Type::Int, index_of)),
            ("contains", _) => Some(item.binary(list, Type::Int, index_of).binary(
                Typed::constant(Type::Int, 0),
                Type::Bool,
                Binary::GreaterOrEqual,
            )),
            ("push", Expr::Variable(names, ..)) => {
                let variable = self.variable(&names.1).filter(|variable| variable.can_change)?;
                Some(store(variable.local, item.binary(list, variable.is, Binary::Push)))
            }
            _ => None,
        }
    }

    pub fn item(&mut self, list: Typed, index: Typed) -> Option<Typed> {
        let is = self.item_type(list.is)?;
        Some(index.of_type(Type::Int)?.binary(list, is, Binary::Item))
    }

    pub fn joined(&mut self, first: Typed, second: Typed) -> Option<Typed> {
        let is = self.either(first.is, second.is);
        // Cards have no text to pass a limit, and all those of a battle are not too many for an array.
        let most = if self.item_type(is)? == Type::Card { Slot::CAPACITY } else { ITEMS_PER_OPERATION };
        Some(first.binary(second, is, Binary::Join(most)).costing(1))
    }

    pub fn range_contains(&mut self, range: &Expr, item: &Expr) -> Option<Typed> {
        let (start, end, is_inclusive) = as_range(range)?;
        let mut first = Vec::new();
        let [start, end, item] = [start, end, item].map(|number| self.argument(number)?.of_type(Type::Int));
        let (start, end) = (self.set_aside(start?, &mut first)?, self.set_aside(end?, &mut first)?);
        let own_cost = if range.get_literal_value(None).is_some() { 1 } else { 1 + start.cost + end.cost };
        let local = self.new_local()?;
        first.push(store(local, item?));
        let ends =
            [(Binary::GreaterOrEqual, start), (if is_inclusive { Binary::LessOrEqual } else { Binary::Less }, end)];
        let within = ends.map(|(operator, end)| Paid::free(Code::Local(local).binary(operator, end.code)));
        Some(after(first, Typed::new(Type::Bool, Code::Until(false, within.into()))).costing(own_cost + 1))
    }
}
