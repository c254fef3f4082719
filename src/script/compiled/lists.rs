//! Arrays whose items are all of one simple type, and ranges.

use rhai::Expr;

use super::code::{Exit, Type, Typed};
use super::compiler::{Compiler, after, store};
use super::machine::List;
use crate::script::sandbox::ITEMS_PER_OPERATION;

/// Naming a longer one costs operations, which only `allies` and `foes` are charged here.
#[inline]
pub fn can_be_kept(list: List) -> bool {
    list.len() < ITEMS_PER_OPERATION
}

/// The two ends of `a..b` or `a..=b`, and whether it is the second.
pub fn as_range(expression: &Expr) -> Option<(&Expr, &Expr, bool)> {
    let Expr::FnCall(call, _) = expression else { return None };
    match (call.name.as_str(), &call.args[..]) {
        (operator @ (".." | "..="), [start, end]) => Some((start, end, operator == "..=")),
        _ => None,
    }
}

pub fn property(name: &str, list: Typed) -> Option<Typed> {
    match name {
        "len" => Some(list.map(Type::Int, |_, _, list| Ok(List(list).len() as i64))),
        "is_empty" => Some(list.map(Type::Bool, |_, _, list| Ok((List(list).len() == 0).into()))),
        _ => None,
    }
}

/// The sandbox compares numbers as floats.
#[inline]
fn place_of(items: &[i64], wanted: i64) -> Option<usize> {
    items.iter().position(|&item| item as f64 == wanted as f64)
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
        (items.len() < ITEMS_PER_OPERATION).then(|| {
            Typed::new(is, cost, move |machine, run| {
                items.iter().try_fold(List::EMPTY.0, |list, item| {
                    let item = item.code.run(machine, run)?;
                    machine.extended(List(list), [item])
                })
            })
        })
    }

    /// `source` is the expression behind the list, which `push` changes.
    pub fn list_method(&mut self, name: &str, (list, source): (Typed, &Expr), arguments: Vec<Typed>) -> Option<Typed> {
        if arguments.is_empty() {
            return property(name, list);
        }
        let [item] = <[Typed; 1]>::try_from(arguments).ok().filter(|[item]| self.holds(list.is, item.is))?;
        match (name, source) {
            ("contains", _) => Some(item.zip(list, Type::Bool, |machine, _, item, list| {
                Ok(place_of(machine.items(List(list)), item).is_some().into())
            })),
            ("index_of", _) => Some(item.zip(list, Type::Int, |machine, _, item, list| {
                Ok(place_of(machine.items(List(list)), item).map_or(-1, |place| place as i64))
            })),
            ("push", Expr::Variable(names, ..)) => {
                let variable = self.variable(&names.1).filter(|variable| variable.can_change)?;
                let longer = item.zip(list, variable.is, |machine, _, item, list| machine.extended(List(list), [item]));
                Some(store(variable.local, longer))
            }
            _ => None,
        }
    }

    /// A negative index counts from the end.
    pub fn item(&mut self, list: Typed, index: Typed) -> Option<Typed> {
        let is = self.item_type(list.is)?;
        Some(index.of_type(Type::Int)?.zip(list, is, |machine, _, index, list| {
            let items = machine.items(List(list));
            let place = if index < 0 { index + items.len() as i64 } else { index };
            usize::try_from(place).ok().and_then(|place| items.get(place).copied()).ok_or(Exit::GiveUp)
        }))
    }

    pub fn joined(&mut self, first: Typed, second: Typed) -> Option<Typed> {
        let is = self.either(first.is, second.is);
        // Cards have no text to pass a limit, and all those of a battle are not too many for an array.
        let most = if self.item_type(is)? == Type::Card { crate::battle::Slot::CAPACITY } else { ITEMS_PER_OPERATION };
        let joined = first.zip(second, is, move |machine, _, first, second| {
            let is_short = List(first).len() + List(second).len() < most;
            if is_short { machine.joined(List(first), List(second)) } else { Err(Exit::GiveUp) }
        });
        Some(joined.costing(1))
    }

    pub fn range_contains(&mut self, range: &Expr, item: &Expr) -> Option<Typed> {
        let (start, end, is_inclusive) = as_range(range)?;
        let mut first = Vec::new();
        let [start, end, item] = [start, end, item].map(|number| self.argument(number)?.of_type(Type::Int));
        let (start, end) = (self.set_aside(start?, &mut first)?, self.set_aside(end?, &mut first)?);
        let own_cost = if range.get_literal_value(None).is_some() { 1 } else { 1 + start.cost + end.cost };
        let found = item?.map(Type::Bool, move |machine, run, item| {
            let (start, end) = (start.code.run(machine, run)?, end.code.run(machine, run)?);
            Ok((start <= item && (item < end || is_inclusive && item == end)).into())
        });
        Some(after(first, found).costing(own_cost + 1))
    }
}
