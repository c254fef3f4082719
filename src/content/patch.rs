//! Changes laid over a set: tables merge key by key, lists are replaced, and `remove = true` drops.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::draft::table_key;
use super::format::{Key, Shape};
use super::source::Source;
use super::tree::{Entry, Node, Value};
use super::{Draft, Encoding, Place, Problem, Problems, Section, syntax};
use crate::catalog::limits;
use crate::order::Order;
use crate::text::{fold, hint, nearest};

#[derive(Clone, Debug)]
pub struct Patch {
    pub(super) entries: Vec<Entry>,
    /// How the command line gave it, if it did.
    pub(super) argument: Option<(String, Encoding)>,
}

impl Patch {
    /// What `--patch` takes: the path of a TOML file, or TOML itself.
    pub fn from_argument(argument: &str, encoding: Encoding) -> Result<Patch, Problems> {
        Ok(Patch { argument: Some((argument.to_owned(), encoding)), ..Patch::from_file_or_line(argument, encoding)? })
    }

    fn from_file_or_line(argument: &str, encoding: Encoding) -> Result<Patch, Problems> {
        let path = Path::new(argument);
        if argument.contains('=') && !path.is_file() {
            return Patch::from_line(argument);
        }
        let text = encoding.read(path, limits::FILE_BYTES).map_err(|error| {
            let help = "a patch is a TOML file, or a line such as card.smith.attack=30";
            Problem::error(&Place::of_file(argument), format!("the patch file `{argument}` {error}"), help)
        })?;
        Patch::parse(argument, &text)
    }

    /// TOML text, which problems call `name`.
    pub fn parse(name: &str, text: &str) -> Result<Patch, Problems> {
        let document = syntax::parse(&Source::new(name, text));
        if document.problems.is_empty() {
            Ok(Patch { entries: document.entries, argument: None })
        } else {
            Err(document.problems.into_iter().collect())
        }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Shells swallow quotes, so `card.smith.element=water` is taken to have them.
    fn from_line(line: &str) -> Result<Patch, Problems> {
        Patch::parse("--patch", line).or_else(|problems| match line.split_once('=') {
            Some((path, word)) if word.trim().starts_with(char::is_alphabetic) && !word.contains(['=', '\n']) => {
                Patch::parse("--patch", &format!("{path}=\"{}\"", word.trim())).map_err(|_| problems)
            }
            _ => Err(problems),
        })
    }
}

impl Draft {
    /// This draft with `patches` laid over it in order.
    pub fn patched(&self, patches: &[Patch]) -> Draft {
        let mut draft = self.clone();
        draft.patch_arguments.extend(patches.iter().filter_map(|patch| patch.argument.clone()));
        for top in patches.iter().flat_map(|patch| &patch.entries) {
            let Some(section) = draft.section_of(top) else { continue };
            top.node.entries().iter().for_each(|change| draft.apply(section, change));
        }
        draft
    }

    fn apply(&mut self, section: Section, change: &Entry) {
        let key = self.key_meant(section, change);
        let table = Arc::make_mut(&mut self.tables[section as usize]);
        if is_removal(&change.node, &mut self.problems) {
            if table.remove(&key).is_none() {
                let present = self.table(section).values().take(if self.is_hopeless() { 12 } else { usize::MAX });
                self.problems.push(nothing_to_remove(change, present.map(|entry| entry.key.as_str())));
            }
        } else if let Some(entry) = table.get_mut(&key) {
            merge(&mut Arc::make_mut(entry).node, &change.node, Shape::Table(section.keys()), &mut self.problems);
        } else if let Some(problem) = self.likely_slip(section, change) {
            let is_only_a_doubt = problem.severity == super::Severity::Warning;
            self.problems.push(problem);
            if is_only_a_doubt {
                self.add(section, key, change);
            }
        } else {
            self.add(section, key, change);
        }
    }

    fn add(&mut self, section: Section, key: String, change: &Entry) {
        let mut entry = change.clone();
        if let Value::Table(entries) = &mut entry.node.value {
            entries.retain(|entry| !is_remove_key(entry));
        }
        self.table_mut(section).insert(key, Arc::new(entry));
    }

    /// A card may go by its name, unless the patch defines a whole new one.
    fn key_meant(&self, section: Section, change: &Entry) -> String {
        let (key, table) = (table_key(section, &change.key), self.table(section));
        if section != Section::Card
            || table.contains_key(&key)
            || change.node.get("kind").is_some()
            || self.is_hopeless()
        {
            return key;
        }
        let has_the_name = |node: &Node| node.get("name").and_then(Node::text).is_some_and(|name| fold(name) == key);
        let named: Vec<&String> = table.iter().filter(|(_, card)| has_the_name(&card.node)).map(|(id, _)| id).collect();
        if let [id] = named[..] { id.clone() } else { key }
    }

    /// Each search of a table takes time, so a patch that is wrong throughout gets no more of them.
    fn is_hopeless(&self) -> bool {
        self.problems.len() > 50
    }

    /// A new id is often a misspelled old one, which would leave the set unchanged in silence.
    fn likely_slip(&self, section: Section, change: &Entry) -> Option<Problem> {
        let (id, node) = (&change.key, &change.node);
        let ids = self.table(section).values().map(|entry| entry.key.as_str());
        match section {
            _ if self.is_hopeless() || !node.is_table() => None,
            Section::Card if node.get("kind").is_none() && node.entries().len() < 3 => {
                let message = format!("there is no card `{id}` to change, and a new card needs a `kind`");
                Some(Problem::error(&change.place, message, hint(id, ids)))
            }
            Section::Element | Section::Race | Section::Effect
                if ["rules", "flags"].iter().all(|key| node.get(key).is_none()) =>
            {
                let help = format!("did you mean `{}`?", nearest(id, ids)?);
                Some(Problem::warning(&change.place, format!("the patch adds a new {section} `{id}`"), help))
            }
            _ => None,
        }
    }
}

/// Keys keep their order and new ones come last, since the order of options and abilities numbers them.
fn merge(old: &mut Node, new: &Node, shape: Shape, problems: &mut Vec<Problem>) {
    let (Value::Table(entries), Value::Table(changes)) = (&mut old.value, &new.value) else {
        *old = new.clone();
        return;
    };
    let keys: &[Key] = if let Shape::Table(keys) = shape { keys } else { &[] };
    let declared = |name: &str| keys.iter().find(|key| key.name == name);
    let slot = |name: &str| declared(name).map_or(name, |key| key.slot()).to_owned();
    let order: HashMap<String, usize> = entries.iter().map(|entry| entry.key.clone()).zip(0..).collect();
    let mut kept: HashMap<String, Entry> = entries.drain(..).map(|entry| (entry.key.clone(), entry)).collect();
    for change in changes.iter().filter(|change| !is_remove_key(change)) {
        let alternatives = keys.iter().filter(|key| key.slot() == slot(&change.key)).map(|key| key.name);
        let replaced = alternatives.chain([change.key.as_str()]).filter_map(|name| kept.remove(name)).last();
        match replaced {
            None if is_removal(&change.node, problems) => {
                let mut present: Vec<&str> = kept.keys().take(100).map(String::as_str).collect();
                present.order_by_key(|name| order[*name]);
                problems.push(nothing_to_remove(change, present.into_iter()));
            }
            Some(_) if is_removal(&change.node, problems) => {}
            Some(mut entry) if entry.node.is_table() => {
                let inner = match shape {
                    Shape::Map(inner) => *inner,
                    _ => declared(&change.key).map_or(Shape::Patch, |key| key.shape),
                };
                merge(&mut entry.node, &change.node, inner, problems);
                entries.push(entry);
            }
            _ => entries.push(change.clone()),
        }
    }
    entries.extend(kept.into_values());
    entries.order_by_key(|entry| order.get(&entry.key).copied().unwrap_or(usize::MAX));
}

fn is_remove_key(entry: &Entry) -> bool {
    entry.key == "remove" && matches!(entry.node.value, Value::Switch(_))
}

fn is_removal(node: &Node, problems: &mut Vec<Problem>) -> bool {
    let Some(Node { place, value: Value::Switch(true) }) = node.get("remove") else { return false };
    if node.entries().len() > 1 {
        problems.push(Problem::error(place, "this is both removed and changed", "keep `remove`, or the other keys"));
    }
    true
}

fn nothing_to_remove<'a>(change: &Entry, present: impl Iterator<Item = &'a str> + Clone) -> Problem {
    Problem::error(&change.place, format!("there is no `{}` to remove", change.key), hint(&change.key, present))
}
