//! A card's `numbers` in a spreadsheet, which has a column such as `numbers.bite` for each.

use super::cell::CellReader;
use super::spreadsheet::Row;
use super::{Key, Value};
use crate::catalog::Catalog;
use crate::order::distinct;

const PREFIX: &str = "numbers.";

/// Each name that a card of the set has, with the title of its column.
pub fn of_set(catalog: &Catalog) -> Vec<(&str, String)> {
    let all = catalog.cards.iter().flat_map(|(_, card)| &card.numbers.0);
    let names = distinct(all.map(|(name, _)| name.as_str()));
    names.into_iter().map(|name| (name, format!("{PREFIX}{name}"))).collect()
}

/// The name in the title of such a column.
pub(super) fn name_in(title: &str) -> Option<&str> {
    let (prefix, name) = title.split_at_checked(PREFIX.len())?;
    Some(name.trim()).filter(|name| prefix.eq_ignore_ascii_case(PREFIX) && !name.is_empty())
}

/// The card's numbers after the row: those of its cells, and the `current` ones that have no column.
pub(super) fn read(
    columns: &[(String, usize)],
    row: &Row,
    reader: &CellReader,
    current: Option<&Value>,
) -> Result<Option<Value>, String> {
    let mut numbers = if let Some(Value::Numbers(numbers)) = current { numbers.clone() } else { <_>::default() };
    let reader = CellReader { key: Key::Amount, ..*reader };
    for (name, column) in columns {
        let had = numbers.remove(name);
        if had.is_some() && row.width.is_some_and(|width| *column >= width) {
            return Err(format!("the row ends before `{PREFIX}{name}`; to clear it, add the missing delimiters"));
        }
        let read = row.cell(*column).map_or(Ok(None), |cell| reader.read(cell, (row.number, *column), None));
        let number = read.map_err(|cause| format!("in `{PREFIX}{name}`, {cause}"))?.and_then(|value| value.number());
        numbers.extend(number.map(|number| (name.clone(), number)));
    }
    Ok((!numbers.is_empty()).then_some(Value::Numbers(numbers)))
}
