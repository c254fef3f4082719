//! TOML values that know where they were written, so that those of many files and patches can mix.

use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Place;
use super::source::Source;
use crate::order::Order;

/// The format nests half as deep, so anything deeper is wrong already.
const DEPTH: usize = 24;

#[derive(Clone, Debug)]
pub struct Node {
    pub place: Place,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub enum Value {
    Text(String),
    Whole(i128),
    Fraction(f64),
    Switch(bool),
    List(Vec<Node>),
    /// In the order written.
    Table(Vec<Entry>),
    /// What no key takes, described.
    Other(&'static str),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    pub place: Place,
    pub node: Node,
}

impl Node {
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|entry| entry.key == key).map(|entry| &entry.node)
    }

    /// Empty unless it is a table.
    pub fn entries(&self) -> &[Entry] {
        if let Value::Table(entries) = &self.value { entries } else { &[] }
    }

    pub fn into_entries(self) -> Vec<Entry> {
        if let Value::Table(entries) = self.value { entries } else { Vec::new() }
    }

    /// Empty unless it is a list.
    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    /// Its type, for messages.
    pub fn sort(&self) -> &'static str {
        match self.value {
            Value::Text(_) => "text",
            Value::Whole(_) => "a whole number",
            Value::Fraction(_) => "a decimal number",
            Value::Switch(true) => "`true`",
            Value::Switch(false) => "`false`",
            Value::List(_) => "a list",
            Value::Table(_) => "a table",
            Value::Other(sort) => sort,
        }
    }
}

pub fn from_document(source: &Arc<Source>, document: DeTable) -> Vec<Entry> {
    entries(source, document, 0)
}

fn entries(source: &Arc<Source>, table: DeTable, depth: usize) -> Vec<Entry> {
    let entry = |(key, value): (Spanned<toml::de::DeString>, _)| Entry {
        place: source.place(key.span()),
        key: key.into_inner().into_owned(),
        node: node(source, value, depth + 1),
    };
    let mut entries: Vec<Entry> = table.into_iter().map(entry).collect();
    entries.order_by_key(|entry| entry.place.span().start);
    entries
}

fn node(source: &Arc<Source>, value: Spanned<DeValue>, depth: usize) -> Node {
    let place = source.place(value.span());
    let value = match value.into_inner() {
        _ if depth > DEPTH => Value::Other("something nested too deeply"),
        DeValue::String(text) => Value::Text(text.into_owned()),
        // A number too long to hold is out of every range.
        DeValue::Integer(whole) => {
            Value::Whole(i128::from_str_radix(whole.as_str(), whole.radix()).unwrap_or(i128::MAX))
        }
        DeValue::Float(fraction) => Value::Fraction(fraction.as_str().parse().unwrap_or(f64::NAN)),
        DeValue::Boolean(switch) => Value::Switch(switch),
        DeValue::Datetime(_) => Value::Other("a date"),
        DeValue::Array(items) => Value::List(items.into_iter().map(|item| node(source, item, depth + 1)).collect()),
        DeValue::Table(table) => Value::Table(entries(source, table, depth)),
    };
    Node { place, value }
}
