//! Changes to TOML text that leave every other byte as it was.
//!
//! toml_edit only finds the places. Printing its tree back would regroup dotted keys and change line endings.

mod keys;
mod scope;
mod splice;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::ops::Range;

use toml_edit::{Document, Item, TomlError};

use crate::order::Order;
use crate::text::fold;
pub use keys::rename_keys;
use scope::Scope;
pub use scope::{Setting, Written, key_text};

/// Where the entries of a table such as `card` stand in one file.
pub struct Listed {
    pub id: String,
    /// The lines, from 1, of its headers and values.
    pub lines: Vec<usize>,
}

pub fn entries(text: &str, table: &str) -> Result<Vec<Listed>, TomlError> {
    let document = Document::parse(text)?;
    let Some(table) = Scope::root(&document).child(table) else { return Ok(Vec::new()) };
    let breaks: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line = |offset: usize| breaks.partition_point(|&at| at < offset) + 1;
    let listed = table.children().map(|(id, entry)| Listed {
        id: id.to_owned(),
        lines: entry.spans().into_iter().flat_map(|span| line(span.start)..=line(span.end)).collect(),
    });
    Ok(listed.collect())
}

/// Gives one key its new value in each entry of `table` that `settings` has, by folded id. `None` removes the key.
///
/// `spellings` are the key and its synonyms.
pub fn set_key(
    text: &str,
    table: &str,
    spellings: &[&str],
    settings: &HashMap<String, Option<Written>>,
) -> Result<String, TomlError> {
    let mut text = text.to_owned();
    loop {
        let document = Document::parse(text.as_str())?;
        let parent = Scope::root(&document).child(table);
        let entries = parent.iter().flat_map(Scope::children);
        let entries: Vec<_> =
            entries.filter_map(|(id, entry)| Some((entry, settings.get(&fold(id))?.as_ref()))).collect();
        let pruned: Vec<_> = entries.iter().flat_map(|(entry, value)| entry.prune(spellings, *value)).collect();
        if pruned.is_empty() {
            let splices = entries.iter().flat_map(|(entry, value)| entry.set(spellings, *value));
            return Ok(splice::apply(&text, splices.collect()));
        }
        text = splice::apply(&text, pruned);
    }
}

/// Like [`set_key`] for a key in the table `inner` of each entry, which is made if need be.
pub fn set_inner_key(
    text: &str,
    [table, inner]: [&str; 2],
    key: &str,
    settings: &HashMap<String, Option<Written>>,
) -> Result<String, TomlError> {
    let (document, written) = (Document::parse(text)?, key_text(key));
    let mut splices = Vec::new();
    for (id, entry) in Scope::root(&document).child(table).iter().flat_map(Scope::children) {
        match (settings.get(&fold(id)), entry.child(inner)) {
            (Some(value), Some(inner)) => splices.extend(inner.set(&[&written, &fold(key)], value.as_ref())),
            (Some(Some(value)), None) => splices.push(entry.append(vec![format!("{inner}.{written} = {value}")])),
            _ => {}
        }
    }
    Ok(splice::apply(text, splices))
}

/// Removes an entry of `table`, with the comments on and between its own lines.
pub fn remove_entry(text: &str, table: &str, id: &str) -> Result<String, TomlError> {
    let (document, id) = (Document::parse(text)?, fold(id));
    let parent = Scope::root(&document).child(table);
    let splices = match parent.as_ref().and_then(|parent| Some((parent, parent.child(&id)?))) {
        None => Vec::new(),
        Some((parent, _)) if parent.is_inline() => parent.set(&[&id], None),
        Some((_, entry)) => splice::remove_lines(text, entry.spans()),
    };
    Ok(splice::apply(text, splices))
}

/// `text` with `new` in each of `spans`, which may repeat but not overlap.
pub fn replace(text: &str, mut spans: Vec<Range<usize>>, new: &str) -> String {
    spans.order_by_key(|span| span.start);
    spans.dedup();
    splice::apply(text, spans.into_iter().map(|range| splice::Splice { range, text: new.to_owned() }).collect())
}

/// Adds entries to `table` after those that are there, written in the style of the last of them.
pub fn add_entries(text: &str, table: &str, added: &[(&str, Vec<Setting>)]) -> Result<String, TomlError> {
    let document = Document::parse(text)?;
    let parent = Scope::root(&document).child(table);
    let last = parent.as_ref().and_then(|parent| parent.items().max_by_key(|item| scope::end_of(item)));
    let splice = match (&parent, last) {
        (Some(parent), Some(last)) if is_dotted(last) => {
            let settings = added
                .iter()
                .flat_map(|(id, settings)| settings.iter().map(move |setting| format!("{}.{setting}", key_text(id))));
            parent.append(settings.collect())
        }
        (Some(parent), last) if parent.is_inline() || last.is_some_and(Item::is_inline_table) => {
            let inline = |(id, settings): &(&str, Vec<Setting>)| {
                let settings: Vec<String> = settings.iter().map(Setting::to_string).collect();
                format!("{} = {{ {} }}", key_text(id), settings.join(", "))
            };
            parent.append(added.iter().map(inline).collect())
        }
        _ => {
            let sections: Vec<String> = added.iter().map(|(id, settings)| section(table, id, settings)).collect();
            splice::at_the_end(text, &sections.join("\n"))
        }
    };
    Ok(splice::apply(text, vec![splice]))
}

/// An entry as a `[table.id]` section.
pub fn section(table: &str, id: &str, settings: &[Setting]) -> String {
    let lines: String = settings.iter().map(|setting| format!("{setting}\n")).collect();
    format!("[{table}.{}]\n{lines}", key_text(id))
}

fn is_dotted(item: &Item) -> bool {
    item.as_table_like().is_some_and(|table| table.is_dotted())
}
