//! Makes a whole card of a row from a sheet that was not written for this format.

use std::collections::BTreeMap;

use serde::Serialize;

use super::new_card::id_from_name;
use super::spreadsheet::Row;
use super::{Columns, Key, Value, vocabulary};
use crate::catalog::{CardId, Catalog, Keyword, Kind};
use crate::order::Inserted;
use crate::text::fold;

/// What one row does to its card.
pub struct RowChange<'a> {
    pub catalog: &'a Catalog,
    pub row: &'a Row,
    /// `None` for a new one.
    pub card: Option<CardId>,
    /// The keys that change. `None` removes one.
    pub values: BTreeMap<Key, Option<Value>>,
    /// Why a cell cannot be read.
    pub faults: BTreeMap<Key, String>,
}

impl RowChange<'_> {
    pub fn current(&self, key: Key) -> Option<Value> {
        Value::of(self.catalog, self.card?, key)
    }

    fn wanted(&self, key: Key) -> Option<Value> {
        self.values.get(&key).cloned().unwrap_or_else(|| self.current(key))
    }

    fn applies(&self, key: Key, kind: Kind) -> bool {
        key.applies_to(self.catalog.mode(), Some(kind))
    }
}

/// An element or a race that a sheet names, and that the set lacks.
#[derive(Clone, Debug, Serialize)]
pub struct Definition {
    pub key: Key,
    pub id: String,
    pub name: String,
}

pub struct Completion<'a> {
    catalog: &'a Catalog,
    columns: &'a Columns,
    defaults: BTreeMap<Key, Value>,
    /// By key and folded id.
    pub definitions: BTreeMap<(Key, String), Definition>,
    /// The rows with a cell that their kind of card has no use for.
    pub dropped: BTreeMap<(Kind, Key), Vec<usize>>,
}

impl<'a> Completion<'a> {
    pub fn new(catalog: &'a Catalog, columns: &'a Columns, defaults: BTreeMap<Key, Value>) -> Completion<'a> {
        Completion { catalog, columns, defaults, definitions: BTreeMap::new(), dropped: BTreeMap::new() }
    }

    pub fn has_default(&self, key: Key) -> bool {
        self.defaults.contains_key(&key)
    }

    /// Only a monster has hit points. Returns whether that settles the kind.
    pub fn infer_kind(&self, RowChange { values, .. }: &mut RowChange) -> bool {
        let has_hp = matches!(values.get(&Key::Hp), Some(Some(Value::Number(1..))));
        let is_settled = has_hp && !self.columns.by_key.contains_key(&Key::Kind);
        values.extend(is_settled.then(|| (Key::Kind, Some(Value::Text(Kind::Monster.to_string())))));
        is_settled
    }

    pub fn complete(&mut self, change: &mut RowChange) {
        let kind = change.wanted(Key::Kind).or_else(|| self.defaults.get(&Key::Kind).cloned());
        let Some(kind) = kind.and_then(|kind| Kind::parse(&kind.to_string())) else {
            change.faults.entry(Key::Kind).or_insert_with(|| "it is empty; write monster or magic".to_owned());
            return;
        };
        // A default attack would pass a spell off as finished.
        self.fill_defaults(change, kind, |key| key != Key::Attack);
        let is_only_text = self.mark_unfinished(change, kind);
        self.fill_defaults(change, kind, |_| !is_only_text);
        self.drop_spare_cells(change, kind, is_only_text);
        for key in [Key::Element, Key::Race] {
            if let Some(Some(Value::Text(name))) = change.values.get_mut(&key) {
                *name = self.define(key, name);
            }
        }
        let values = std::mem::take(&mut change.values).into_iter();
        change.values = values.filter(|(key, value)| *value != change.current(*key)).inserted();
        // A file may have the position inside a `target` table, or one `target` for all options. The sheet has neither.
        let aim = [Key::Target, Key::Position, Key::Options];
        if change.card.is_some() && aim.iter().any(|key| change.values.contains_key(key)) {
            change.values.extend(aim.map(|key| (key, change.wanted(key))));
        }
    }

    fn fill_defaults(&self, change: &mut RowChange, kind: Kind, is_due: impl Fn(Key) -> bool) {
        for (&key, value) in &self.defaults {
            let is_in_question = change.card.is_none() || self.columns.by_key.contains_key(&key);
            if is_due(key) && is_in_question && change.applies(key, kind) && change.wanted(key).is_none() {
                change.values.insert(key, Some(value.clone()));
            }
        }
    }

    /// A card is unfinished while it is a spell that does nothing, which is returned, or has a number such as `X`.
    fn mark_unfinished(&self, change: &mut RowChange, kind: Kind) -> bool {
        let was_unfinished = change.current(Key::Unfinished).is_some();
        if change.card.is_some() && !was_unfinished {
            return false;
        }
        let doing = [Key::Script, Key::Code, Key::Attack, Key::Effects, Key::Rules, Key::Options];
        let does_nothing = |value_of: &dyn Fn(Key) -> Option<Value>| {
            let mut values = doing.into_iter().filter(|&key| change.applies(key, kind)).filter_map(value_of);
            kind == Kind::Magic && values.all(|value| value == Value::Number(0))
        };
        let (is_only_text, was_only_text) =
            (does_nothing(&|key| change.wanted(key)), does_nothing(&|key| change.current(key)));
        let mut is_open = false;
        for key in [Key::Cost, Key::Attack, Key::Hp, Key::Defense, Key::Amount] {
            let cell = self.columns.by_key.get(&key).and_then(|&column| change.row.cell(column));
            if change.applies(key, kind) && cell.is_some_and(|cell| vocabulary::is_open_number(&cell.to_string())) {
                let least = Value::Number((key == Key::Hp).into());
                change.faults.remove(&key);
                change.values.insert(key, change.current(key).or(Some(least)));
                is_open = true;
            }
        }
        if is_only_text || is_open {
            change.values.insert(Key::Unfinished, Some(Value::Flag(true)));
        } else if was_unfinished && was_only_text && !self.columns.by_key.contains_key(&Key::Unfinished) {
            change.values.insert(Key::Unfinished, None);
        }
        is_only_text
    }

    /// One table for all kinds has cells that a kind has no use for. A number there that would count is left to `check`.
    fn drop_spare_cells(&mut self, change: &mut RowChange, kind: Kind, is_only_text: bool) {
        for &key in self.columns.by_key.keys() {
            let value = change.values.get(&key).cloned().flatten();
            let is_spare = is_only_text || matches!(key, Key::Element | Key::Race);
            if change.applies(key, kind) {
                continue;
            } else if value == Some(Value::Number(0)) {
                change.values.insert(key, None);
            } else if is_spare && (change.faults.remove(&key).is_some() || value.is_some()) {
                change.values.insert(key, None);
                self.dropped.entry((kind, key)).or_default().push(change.row.number);
            }
        }
    }

    /// The id for what a cell calls `name`.
    fn define(&mut self, key: Key, name: &str) -> String {
        let is_defined = |id: &str| match key {
            Key::Element => self.catalog.elements.find(id).is_some(),
            _ => self.catalog.races.find(id).is_some(),
        };
        match id_from_name(name).filter(|_| !is_defined(name)) {
            Some(id) if is_defined(&id) => id,
            Some(id) => {
                let definition = self.definitions.entry((key, fold(&id)));
                definition.or_insert(Definition { key, id, name: name.to_owned() }).id.clone()
            }
            None => name.to_owned(),
        }
    }
}
