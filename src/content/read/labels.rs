//! Words that the designer makes up: rarities, and the columns of `meta`.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Reader;
use super::fields::Field;
use crate::content::format::Shape;
use crate::content::tree::{Node, Value};
use crate::content::{Problem, Section};
use crate::order::Order;
use crate::text::{fold, hint};

impl Reader<'_> {
    /// The commonest first.
    pub fn rarities(&mut self, field: Field) -> Option<Vec<(String, u32)>> {
        let mut rarities = self.labelled(field, Self::whole::<u32>)?;
        rarities.order_by_key(|(rarity, weight)| (Reverse(*weight), fold(rarity)));
        Some(rarities)
    }

    /// Any word, unless the set lists its rarities.
    pub fn rarity(&mut self, field: Field) -> Option<String> {
        let (text, place) = (self.text(field)?.trim(), &field.node.place);
        let listed = self.draft.node_of(Section::Economy, "rarities").map_or(&[][..], Node::entries);
        let listed = listed.iter().map(|entry| entry.key.as_str());
        match listed.clone().find(|rarity| fold(rarity) == fold(text)) {
            Some(rarity) => Some(rarity.to_owned()),
            None if fold(text).is_empty() => self.refuse(place, "`rarity` is empty", "name one, or remove the key"),
            None if listed.len() == 0 => Some(text.to_owned()),
            None => {
                let help = format!("give it a weight in `economy.rarities`, or else {}", hint(text, listed));
                self.refuse(place, format!("unknown rarity `{text}`"), help)
            }
        }
    }

    pub fn meta(&mut self, field: Field) -> Option<Vec<(String, String)>> {
        self.labelled(field, |reader, item| match &item.node.value {
            Value::Text(text) => Some(text.clone()),
            Value::Whole(_) | Value::Fraction(_) | Value::Switch(_) => Some(item.node.place.text().to_owned()),
            Value::List(_) | Value::Table(_) | Value::Other(_) => {
                reader.mismatch(item, "text, a number, true or false")
            }
        })
    }

    /// The sound entries of a table whose keys are compared as ids are.
    fn labelled<T>(&mut self, field: Field, read: impl Fn(&mut Self, Field) -> Option<T>) -> Option<Vec<(String, T)>> {
        let (Shape::Map(shape), true) = (field.shape, field.node.is_table()) else {
            return self.mismatch(field, "a table");
        };
        let (mut seen, mut found) = (HashMap::new(), Vec::new());
        for entry in field.node.entries() {
            if fold(&entry.key).is_empty() {
                self.error(&entry.place, format!("a key of `{}` is empty", field.name), "give it a name");
            } else if let Some(first) = seen.insert(fold(&entry.key), &entry.place) {
                let help = "these keys are the same whatever their case, `-`, `_` and spaces; keep one";
                let problem = Problem::error(&entry.place, format!("`{}` is defined twice", entry.key), help);
                self.report(problem.see(first, "first defined here"));
            } else {
                found.extend(read(self, Field::of(entry, *shape)).map(|value| (entry.key.clone(), value)));
            }
        }
        Some(found)
    }
}
