//! A TOML table, whether it is written as a `[section]`, in braces or as dotted keys.

use std::fmt;
use std::ops::Range;

use toml_edit::{Array, Document, Item, Key, TableLike, Value};

use super::splice::{self, Splice};
use crate::order::Order;
use crate::text::fold;

/// A value as TOML text. A list is kept apart by item, so that comments between its items survive a change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Written {
    Single(String),
    List(Vec<String>),
    /// Keys and their values, kept apart likewise.
    Table(Vec<(String, String)>),
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Written::Single(value) => f.write_str(value),
            Written::List(items) => write!(f, "[{}]", items.join(", ")),
            Written::Table(pairs) => write!(f, "{{ {} }}", pairs.iter().map(pair_text).collect::<Vec<_>>().join(", ")),
        }
    }
}

/// `key = value`.
#[derive(Clone, Debug)]
pub struct Setting(pub &'static str, pub Written);

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.0, self.1)
    }
}

/// `name` as a key, in quotes if it needs them.
pub fn key_text(name: &str) -> String {
    Key::new(name).display_repr().into_owned()
}

fn pair_text((name, value): &(String, String)) -> String {
    format!("{} = {value}", key_text(name))
}

pub struct Scope<'a> {
    text: &'a str,
    item: &'a Item,
    table: &'a dyn TableLike,
    /// Its keys from the root, each followed by a dot.
    path: String,
    /// The end of `path` that has to be written before each of its keys.
    prefix: String,
    inline: bool,
}

impl<'a> Scope<'a> {
    pub fn root(document: &'a Document<&'a str>) -> Scope<'a> {
        let (text, item, table) = (document.raw(), document.as_item(), document.as_table());
        Scope { text, item, table, path: String::new(), prefix: String::new(), inline: false }
    }

    pub fn is_inline(&self) -> bool {
        self.inline
    }

    pub fn items(&self) -> impl Iterator<Item = &'a Item> + use<'a> {
        self.table.iter().map(|(_, item)| item)
    }

    pub fn children(&self) -> impl Iterator<Item = (&'a str, Scope<'a>)> {
        self.table.iter().filter_map(|(name, item)| {
            let table = item.as_table_like()?;
            let step = format!("{}.", key_text(name));
            let prefix = if table.is_dotted() { format!("{}{step}", self.prefix) } else { String::new() };
            let inline = self.inline || item.is_inline_table();
            Some((name, Scope { text: self.text, item, table, path: format!("{}{step}", self.path), prefix, inline }))
        })
    }

    pub fn child(&self, name: &str) -> Option<Scope<'a>> {
        self.children().find(|(found, _)| fold(found) == name).map(|(_, child)| child)
    }

    /// The stretches of text that belong to it.
    pub fn spans(&self) -> Vec<Range<usize>> {
        spans_of(self.item)
    }

    /// Where the key holds a table, takes away some of what `new` has no use for: as much as is safe in one go.
    /// Once it finds nothing, [`Scope::set`] can do the rest.
    pub fn prune(&self, spellings: &[&str], new: Option<&Written>) -> Vec<Splice> {
        let Some(old) = spellings.iter().find_map(|spelling| self.child(spelling)) else { return Vec::new() };
        let is_kept =
            |name: &str| matches!(new, Some(Written::Table(pairs)) if pairs.iter().any(|pair| pair.0 == name));
        let is_merged = matches!(new, Some(Written::Table(_)));
        if is_merged || (old.inline && old.table.is_dotted()) {
            let spare = old.table.get_values().into_iter().find(|(keys, _)| !is_kept(keys[0].get()));
            spare.map(|(keys, value)| old.remove(keys.last().and_then(|key| key.span()), value)).unwrap_or_default()
        } else if old.inline {
            Vec::new()
        } else {
            self.remove_lines(old.item)
        }
    }

    /// Replaces, adds or removes the key that has one of `spellings`.
    pub fn set(&self, spellings: &[&str], new: Option<&Written>) -> Vec<Splice> {
        if let (Some(old), Some(Written::Table(pairs))) = (self.child(spellings[0]), new) {
            return old.merge(pairs);
        }
        let found = self.table.iter().find(|(name, _)| spellings.contains(&fold(name).as_str()));
        let added = || new.map(|new| self.append(vec![format!("{} = {new}", spellings[0])]));
        let Some((name, item)) = found else { return added().into_iter().collect() };
        let relisted = |old: &Array, items: &[String]| Splice {
            range: span(old.span()),
            text: relist(&self.text[span(old.span())], items),
        };
        match (item.as_value(), new) {
            (Some(Value::Array(old)), Some(Written::List(items))) => vec![relisted(old, items)],
            // An empty list means the same as none, and can hold the comments.
            (Some(Value::Array(old)), None) if relisted(old, &[]).text.contains('#') => vec![relisted(old, &[])],
            (Some(old), Some(new)) => vec![Splice { range: span(old.span()), text: new.to_string() }],
            (Some(old), None) => self.remove(self.table.key(name).and_then(Key::span), old),
            // `[[sections]]` give way to a plain list.
            (None, _) => self.remove_lines(item).into_iter().chain(added()).collect(),
        }
    }

    /// Replaces the values that differ, and adds the keys that it lacks.
    fn merge(&self, pairs: &[(String, String)]) -> Vec<Splice> {
        let (had, lacking): (Vec<_>, Vec<_>) = pairs.iter().partition(|(name, _)| self.table.contains_key(name));
        let replaced = had.into_iter().filter_map(|(name, text)| {
            let old = self.table.get(name)?;
            let is_the_same = old.as_integer().is_some_and(|number| number.to_string() == *text);
            (!is_the_same).then(|| Splice { range: span(old.span()), text: text.clone() })
        });
        let added = (!lacking.is_empty()).then(|| self.append(lacking.into_iter().map(pair_text).collect()));
        replaced.chain(added).collect()
    }

    fn remove(&self, key: Option<Range<usize>>, value: &Value) -> Vec<Splice> {
        let pair = self.pair(key, value);
        if self.inline { splice::remove_item(self.text, pair) } else { vec![splice::remove_line(self.text, pair)] }
    }

    /// For an item that is written as sections or as dotted keys.
    fn remove_lines(&self, item: &Item) -> Vec<Splice> {
        let whole_lines = |range: Range<usize>| {
            let start = splice::skip_spaces(self.text, splice::line_start(self.text, range.start));
            splice::remove_line(self.text, start..range.end)
        };
        spans_of(item).into_iter().map(whole_lines).collect()
    }

    /// Adds `key = value` pairs after its last one.
    pub fn append(&self, pairs: Vec<String>) -> Splice {
        let pairs: Vec<String> = pairs.into_iter().map(|pair| format!("{}{pair}", self.prefix)).collect();
        let last = self.table.get_values().into_iter().max_by_key(|(_, value)| span(value.span()).end);
        match last.map(|(keys, value)| self.pair(keys.last().and_then(|key| key.span()), value)) {
            Some(last) if self.inline => splice::items_after(self.text, last, &pairs),
            Some(last) => splice::lines_after(self.text, last, &pairs),
            None if self.inline => {
                let braces = span(self.item.span());
                let inside = self.text[braces.start + 1..braces.end - 1].trim_start_matches(' ');
                let inside = if inside.is_empty() { " " } else { inside };
                Splice { range: braces, text: format!("{{ {}{inside}}}", pairs.join(", ")) }
            }
            None if self.item.as_table().is_some_and(|table| table.is_implicit()) => {
                let header = self.path.trim_end_matches('.');
                splice::at_the_end(self.text, &format!("[{header}]\n{}\n", pairs.join("\n")))
            }
            None => splice::lines_after(self.text, span(self.item.span()), &pairs),
        }
    }

    /// A whole `key = value`, with the dotted keys before `key`.
    fn pair(&self, key: Option<Range<usize>>, value: &Value) -> Range<usize> {
        let openers: &[char] = if self.inline { &['\n', '{', ','] } else { &['\n'] };
        let start = self.text[..span(key).start].rfind(openers).map_or(0, |opener| opener + 1);
        splice::skip_spaces(self.text, start)..span(value.span()).end
    }
}

/// Whatever was parsed has a span.
fn span(span: Option<Range<usize>>) -> Range<usize> {
    span.unwrap_or_default()
}

/// The headers and values under `item`.
fn spans_of(item: &Item) -> Vec<Range<usize>> {
    let of_table = |table: &toml_edit::Table| {
        let header = table.span().filter(|_| !table.is_dotted() && !table.is_implicit());
        header.into_iter().chain(table.iter().flat_map(|(_, item)| spans_of(item))).collect::<Vec<_>>()
    };
    match item {
        Item::Table(table) => of_table(table),
        Item::ArrayOfTables(tables) => tables.iter().flat_map(of_table).collect(),
        Item::Value(Value::InlineTable(table)) if table.is_dotted() => {
            TableLike::iter(table).flat_map(|(_, item)| spans_of(item)).collect()
        }
        item => item.span().into_iter().collect(),
    }
}

pub fn end_of(item: &Item) -> usize {
    spans_of(item).into_iter().map(|span| span.end).max().unwrap_or(0)
}

/// The list `old` with `items` in it. Items that stay keep their lines and comments.
fn relist(old: &str, items: &[String]) -> String {
    let spans = |list: &str| -> Vec<Range<usize>> {
        let Ok(document) = Document::parse(format!("x={list}")) else { return Vec::new() };
        let items = document.get("x").and_then(Item::as_array).into_iter().flat_map(Array::iter);
        items.map(|item| span(item.span())).map(|item| item.start - 2..item.end - 2).collect()
    };
    let had: Vec<&str> = spans(old).into_iter().map(|item| &old[item]).collect();
    let mut list = old.to_owned();
    // Drop the surplus, choosing items that are gone; then what is left lines up with `items`.
    let is_gone = |at: &usize| !items.iter().any(|item| item == had[*at]);
    let (gone, kept): (Vec<usize>, Vec<usize>) = (0..had.len()).rev().partition(is_gone);
    let mut surplus: Vec<usize> = gone.into_iter().chain(kept).take(had.len().saturating_sub(items.len())).collect();
    surplus.order();
    for at in surplus.into_iter().rev() {
        let Some(item) = spans(&list).get(at).cloned() else { break };
        list = splice::apply(&list, splice::remove_item(&list, item));
    }
    let places = spans(&list);
    let extra = items.get(places.len()..).filter(|extra| !extra.is_empty());
    let added = extra.map(|extra| match places.last() {
        Some(last) => splice::items_after(&list, last.clone(), extra),
        None => Splice::insert("[".len(), extra.join(", ")),
    });
    let replaced = places.into_iter().zip(items).map(|(range, item)| Splice { range, text: item.clone() });
    splice::apply(&list, replaced.chain(added).collect())
}
