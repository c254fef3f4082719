//! A card's `meta` as the designer's own columns of a spreadsheet. Their names are compared as ids are.

use std::collections::HashSet;

use super::Value;
use crate::catalog::{Card, Catalog};
use crate::text::fold;

const PREFIX: &str = "meta.";

/// Each that a card of the set has, in the order in which they turn up.
pub fn names(catalog: &Catalog) -> Vec<&str> {
    let mut seen = HashSet::new();
    let all = catalog.cards.iter().flat_map(|(_, card)| &card.meta);
    all.map(|(name, _)| name.as_str()).filter(|name| seen.insert(fold(name))).collect()
}

pub fn title(name: &str) -> String {
    format!("{PREFIX}{name}")
}

/// The name in a [`title`].
pub(super) fn name_in(title: &str) -> Option<&str> {
    let (prefix, name) = title.split_at_checked(PREFIX.len())?;
    (prefix.eq_ignore_ascii_case(PREFIX) && !fold(name).is_empty()).then(|| name.trim())
}

pub fn value(card: &Card, name: &str) -> Option<Value> {
    let text = card.meta.iter().find(|(own, _)| fold(own) == fold(name))?.1.trim();
    (!text.is_empty()).then(|| typed(text))
}

/// A number only if that loses nothing, as it would of `007`.
pub(super) fn typed(text: &str) -> Value {
    let number = text.parse().ok().map(Value::Number).filter(|number| number.to_string() == text);
    number.unwrap_or_else(|| Value::Text(text.to_owned()))
}
