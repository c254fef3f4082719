//! One set's files, parsed and merged but not yet checked.

use std::collections::{BTreeMap, HashMap, HashSet, btree_map};
use std::sync::{Arc, Mutex, PoisonError};

use super::source::Source;
use super::syntax::{self, Document};
use super::tree::{Entry, Node};
use super::{Encoding, Folder, Place, Problem, Problems, ReadError, Section};
use crate::catalog::{Keyword, limits};
use crate::order::Inserted;
use crate::text::{fold, hint, nearest};

/// Definitions by folded id; in a section without ids, its keys.
pub(super) type Table = BTreeMap<String, Arc<Entry>>;

type ScriptFile = Result<Arc<Source>, ReadError>;

/// Reading it again, with or without patches, reads no file twice.
#[derive(Clone, Debug)]
pub struct Draft {
    folder: Folder,
    set_id: String,
    sources: Arc<Vec<Arc<Source>>>,
    script_files: Arc<Mutex<HashMap<String, ScriptFile>>>,
    /// A copy of the draft shares those that it does not change.
    pub(super) tables: [Arc<Table>; Section::ALL.len()],
    pub(super) patch_arguments: Vec<(String, Encoding)>,
    pub(super) problems: Vec<Problem>,
    pub(super) doubts: Doubts,
}

/// What earlier errors have made uncertain. Complaints about it would only be echoes of them.
#[derive(Clone, Debug, Default)]
pub(super) struct Doubts {
    damaged: HashMap<String, Vec<Place>>,
    /// Folded words that may be ids which were meant to be defined.
    words: HashSet<String>,
    has_unread_file: bool,
}

impl Doubts {
    pub fn covers_place(&self, place: &Place) -> bool {
        self.damaged.get(place.file()).is_some_and(|damaged| {
            let before = damaged.partition_point(|part| part.span().start <= place.span().start);
            before > 0 && place.span().start < damaged[before - 1].span().end
        })
    }

    pub fn covers_name(&self, name: &str) -> bool {
        self.has_unread_file || self.words.contains(&fold(name))
    }
}

impl Draft {
    /// Whatever goes wrong is kept for [`Draft::catalog`] to report.
    pub fn read(folder: &Folder, set_id: &str) -> Draft {
        let mut draft = Draft {
            folder: folder.clone(),
            set_id: set_id.to_owned(),
            sources: Arc::default(),
            script_files: Arc::default(),
            tables: Default::default(),
            patch_arguments: Vec::new(),
            problems: Vec::new(),
            doubts: Doubts::default(),
        };
        for path in folder.set_files(set_id) {
            match folder.read(&path, limits::FILE_BYTES) {
                Ok(text) => draft.add_file(Source::new(&path, &text)),
                Err(error) => {
                    let help = "a set is made of UTF-8 files inside the game folder, of up to 32 MiB each";
                    draft.problems.push(Problem::error(&Place::of_file(&path), format!("`{path}` {error}"), help));
                    draft.doubts.has_unread_file = true;
                }
            }
        }
        draft
    }

    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    pub fn set_id(&self) -> &str {
        &self.set_id
    }

    /// The flags that lay the same patches over it.
    pub fn patch_flags(&self) -> impl Iterator<Item = (&'static str, String)> {
        let encoding = self.patch_arguments.iter().find_map(|(_, encoding)| encoding.flag());
        self.patch_arguments.iter().map(|(patch, _)| ("--patch", patch.clone())).chain(encoding)
    }

    /// How many ids a section defines.
    pub fn count(&self, section: Section) -> usize {
        self.table(section).len()
    }

    /// Where an id is defined. In `[set]`, `[rules]` and `[economy]` the id is a key.
    pub fn place_of(&self, section: Section, id: &str) -> Option<&Place> {
        self.entry(section, id).map(|entry| &entry.place)
    }

    /// What was written for an id, to find the place of a part of it.
    pub fn node_of(&self, section: Section, id: &str) -> Option<&Node> {
        self.entry(section, id).map(|entry| &entry.node)
    }

    /// What was written for each id of a section.
    pub fn nodes(&self, section: Section) -> impl Iterator<Item = &Node> {
        self.table(section).values().map(|entry| &entry.node)
    }

    /// The set's TOML files and the scripts that it or its tests name, by path, without patches.
    /// [`Folder::in_memory`] makes the same set of them.
    pub fn files(&self) -> Result<BTreeMap<String, String>, Problems> {
        self.catalog()?;
        let scripts = self.named_scripts().into_iter().filter_map(|path| self.script_file(&path).ok());
        let sources = self.sources.iter().cloned().chain(scripts);
        Ok(sources.map(|source| (source.name().to_owned(), source.text().to_owned())).inserted())
    }

    /// The path of every script file that the set or one of its tests names.
    pub fn named_scripts(&self) -> HashSet<String> {
        let mut paths =
            HashSet::from_iter(self.node_of(Section::Set, "library").and_then(Node::text).and_then(script_path));
        let mut pending = Vec::from_iter(self.tables.iter().flat_map(|table| table.values()).map(|entry| &entry.node));
        while let Some(node) = pending.pop() {
            let in_a_patch = node.get("set").and_then(|set| set.get("library"));
            paths.extend(node.get("script").or(in_a_patch).and_then(Node::text).and_then(script_path));
            pending.extend(node.entries().iter().map(|entry| &entry.node).chain(node.items()));
        }
        paths
    }

    pub(super) fn table(&self, section: Section) -> &Table {
        &self.tables[section as usize]
    }

    pub(super) fn table_mut(&mut self, section: Section) -> &mut Table {
        Arc::make_mut(&mut self.tables[section as usize])
    }

    fn entry(&self, section: Section, id: &str) -> Option<&Entry> {
        self.table(section).get(&table_key(section, id)).map(Arc::as_ref)
    }

    /// Where to report what the set as a whole lacks.
    pub(super) fn start(&self) -> Place {
        let in_set_table = self.table(Section::Set).values().next().map(|entry| entry.place.clone());
        let first_file = || self.sources.first().map(|source| source.place(0..0));
        in_set_table.or_else(first_file).unwrap_or_else(|| Place::of_file(&format!("cards/{}", self.set_id)))
    }

    pub(super) fn script_file(&self, path: &str) -> ScriptFile {
        let read = || Ok(Source::new(path, &self.folder.read(path, limits::SCRIPT_BYTES)?));
        let mut files = self.script_files.lock().unwrap_or_else(PoisonError::into_inner);
        files.entry(path.to_owned()).or_insert_with(read).clone()
    }

    fn add_file(&mut self, source: Arc<Source>) {
        let Document { entries, problems, damaged } = syntax::parse(&source);
        self.problems.extend(problems);
        let is_separator = |c: char| !c.is_alphanumeric() && c != '-' && c != '_';
        self.doubts.words.extend(damaged.iter().flat_map(|part| part.text().split(is_separator)).map(fold));
        if let Some(first) = damaged.first() {
            self.doubts.damaged.insert(first.file().to_owned(), damaged);
        }
        Arc::make_mut(&mut self.sources).push(source);
        for top in entries {
            let Some(section) = self.section_of(&top) else { continue };
            top.node.into_entries().into_iter().for_each(|entry| self.define(section, entry));
        }
    }

    fn define(&mut self, section: Section, entry: Entry) {
        match Arc::make_mut(&mut self.tables[section as usize]).entry(table_key(section, &entry.key)) {
            btree_map::Entry::Vacant(free) => drop(free.insert(Arc::new(entry))),
            btree_map::Entry::Occupied(first) => {
                let (first, key) = (first.get(), &entry.key);
                let what = if section.has_ids() { format!("{section} `{key}`") } else { format!("`{section}.{key}`") };
                let help = if first.key == entry.key {
                    "rename or remove one of them"
                } else {
                    "ids are the same whatever their case, `-`, `_` and spaces; rename or remove one of them"
                };
                let problem = Problem::error(&entry.place, format!("{what} is defined twice"), help);
                self.problems.push(problem.see(&first.place, "first defined here"));
            }
        }
    }

    /// The section that a top-level key opens. If it opens none, that is reported.
    pub(super) fn section_of(&mut self, top: &Entry) -> Option<Section> {
        let key = top.key.as_str();
        let problem = match Section::named(key) {
            Some(section) if top.node.is_table() => return Some(section),
            Some(section) => {
                let header = if section.has_ids() { format!("[{section}.ID]") } else { format!("[{section}]") };
                let message = format!("`{key}` must be a table, not {}", top.node.sort());
                Problem::error(&top.place, message, format!("write `{header}`, in single brackets, above its keys"))
            }
            None if top.node.is_table() || nearest(key, Section::WORDS.iter().copied()).is_some() => {
                Problem::error(&top.place, format!("unknown table `{key}`"), hint(key, Section::WORDS.iter().copied()))
            }
            None => Problem::error(
                &top.place,
                format!("`{key}` is not in any table"),
                "a key belongs under a header such as `[set]` or `[card.ID]`, or after a path such as `card.ID.`",
            ),
        };
        self.doubts.words.extend(top.node.entries().iter().map(|entry| fold(&entry.key)));
        if !self.doubts.covers_place(&top.place) {
            self.problems.push(problem);
        }
        None
    }
}

pub(super) fn table_key(section: Section, key: &str) -> String {
    if section.has_ids() { fold(key) } else { key.to_owned() }
}

/// The file that `script = written` means, unless that is no Rhai file under `scripts/`.
pub(super) fn script_path(written: &str) -> Option<String> {
    let path = Folder::normalize(written).ok().filter(|path| Folder::has_extension(path, "rhai"))?;
    Some(format!("scripts/{path}"))
}
