//! A set's files with changes that are not saved yet.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::fs::File;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::surgery::{self, Setting, Written};
use super::{Definition, Key, Refusal, Value};
use crate::catalog::{Catalog, Keyword, limits};
use crate::content::{self, Draft, Folder, Place, Problems, Severity};
use crate::lint;
use crate::order::Inserted;
use crate::save::{Batch, Replaces};
use crate::text::fold;

/// New values for some keys of one card. `None` removes the key.
#[derive(Clone, Debug)]
pub struct Edit {
    pub id: String,
    pub values: Vec<(Key, Option<Value>)>,
    /// The same for the columns of its `meta`.
    pub meta: Vec<(String, Option<Value>)>,
}

impl Edit {
    pub fn settings(&self) -> Vec<Setting> {
        self.values.iter().filter_map(|(key, value)| Some(Setting(key.word(), value.as_ref()?.written()))).collect()
    }

    pub fn value(&self, wanted: Key) -> Option<&Value> {
        self.values.iter().find(|(key, _)| *key == wanted)?.1.as_ref()
    }
}

pub struct Revision {
    folder: Folder,
    /// The set as it is on disk.
    pub catalog: Catalog,
    files: BTreeMap<String, CardFile>,
    /// Held so that two commands take turns, and neither undoes the other's work.
    _turn: Option<File>,
}

#[derive(Default)]
struct CardFile {
    /// `None` for a file that does not exist yet.
    bytes: Option<Vec<u8>>,
    text: String,
    is_changed: bool,
}

impl Revision {
    pub fn open(folder: &Folder, set_id: &str) -> Result<Revision, Refusal> {
        // Not every platform can lock a folder. Saving notices a file that changed meanwhile, too.
        let turn = folder.root().and_then(|root| File::open(root).ok()).filter(|root| root.lock().is_ok());
        let catalog = content::load(folder, set_id, &[]).map_err(Refusal::new)?;
        let mut files = BTreeMap::new();
        for path in folder.set_files(set_id) {
            files.insert(path.clone(), CardFile::read(folder, &path)?);
        }
        Ok(Revision { folder: folder.clone(), catalog, files, _turn: turn })
    }

    /// Changes cards that exist, wherever they are written.
    pub(super) fn change_cards(&mut self, edits: &[Edit]) -> Result<(), Refusal> {
        let mut by_key: BTreeMap<Key, HashMap<String, Option<Written>>> = BTreeMap::new();
        for edit in edits {
            for (key, value) in &edit.values {
                by_key.entry(*key).or_default().insert(fold(&edit.id), value.as_ref().map(Value::written));
            }
        }
        for (key, values) in &by_key {
            for (path, file) in &mut self.files {
                file.rewrite(path, |text| surgery::set_key(text, "card", &key.spellings(), values))?;
            }
        }
        Ok(())
    }

    pub(super) fn change_meta<'a>(&mut self, edits: impl Iterator<Item = &'a Edit>) -> Result<(), Refusal> {
        let mut by_name: BTreeMap<&str, HashMap<String, Option<Written>>> = BTreeMap::new();
        for edit in edits {
            for (name, value) in &edit.meta {
                by_name.entry(name).or_default().insert(fold(&edit.id), value.as_ref().map(Value::written));
            }
        }
        by_name.iter().try_for_each(|(name, values)| {
            self.rewrite_set(|text| surgery::set_inner_key(text, ["card", "meta"], name, values))
        })
    }

    /// Gives the player `first` or `second` a number of their own, beside the players' tables that the set has.
    pub(super) fn change_player(&mut self, player: &str, name: &str, number: i32) -> Result<(), Refusal> {
        let tables = |file: &CardFile| surgery::entries(&file.text, "player").unwrap_or_default();
        if self.files.values().flat_map(tables).any(|table| fold(&table.id) == player) {
            let values = HashMap::from([(player.to_owned(), Some(Value::Number(number.into()).written()))]);
            return self.rewrite_set(|text| surgery::set_inner_key(text, ["player", "numbers"], name, &values));
        }
        let numbers = Value::Numbers(BTreeMap::from([(name.to_owned(), number.into())]));
        let added = [(player, vec![Setting("numbers", numbers.written())])];
        let mut home = self.files.iter_mut().filter(|(_, file)| !tables(file).is_empty()).take(1);
        home.try_for_each(|(path, file)| file.rewrite(path, |text| surgery::add_entries(text, "player", &added)))
    }

    /// Puts each of the set's TOML files through `change`.
    pub(super) fn rewrite_set(
        &mut self,
        change: impl Fn(&str) -> Result<String, toml_edit::TomlError>,
    ) -> Result<(), Refusal> {
        let mut of_the_set = self.files.iter_mut().filter(|(path, _)| path.starts_with("cards/"));
        of_the_set.try_for_each(|(path, file)| file.rewrite(path, &change))
    }

    /// Writes `text` in each of these places, which are in the set's files or its scripts as they are on disk.
    pub(super) fn replace<'a>(&mut self, places: impl Iterator<Item = &'a Place>, text: &str) -> Result<(), Refusal> {
        let mut by_file: BTreeMap<&str, Vec<&Place>> = BTreeMap::new();
        places.for_each(|place| by_file.entry(place.file()).or_default().push(place));
        for (path, places) in by_file {
            let file = match self.files.entry(path.to_owned()) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(script) => script.insert(CardFile::read(&self.folder, path)?),
            };
            let spans: Option<Vec<_>> = places.iter().map(|place| place.span_in(&file.text)).collect();
            let spans = spans.ok_or_else(|| Refusal::new(format!("{path} was changed meanwhile; try again")))?;
            file.rewrite(path, |old| Ok(surgery::replace(old, spans, text)))?;
        }
        Ok(())
    }

    /// Adds each card to the file `into`, or else to the one that holds the most cards like it.
    pub(super) fn add_cards(&mut self, cards: &[Edit], into: Option<&str>) -> Result<(), Refusal> {
        let into = into.map(|file| self.path_in_set(file)).transpose()?;
        let census = if into.is_none() && !cards.is_empty() { self.census() } else { Vec::new() };
        let mut homes: HashMap<Likeness, String> = HashMap::new();
        let mut by_file: BTreeMap<String, Vec<(&str, Vec<Setting>)>> = BTreeMap::new();
        for card in cards {
            let likeness = LIKENESS.map(|key| card.value(key).map(Value::to_string));
            let home = homes.entry(likeness).or_insert_with_key(|likeness| {
                let fallback = || format!("cards/{}/cards.toml", self.catalog.id);
                into.clone().or_else(|| home_of(likeness, &census)).unwrap_or_else(fallback)
            });
            by_file.entry(home.clone()).or_default().push((&card.id, card.settings()));
        }
        by_file.into_iter().try_for_each(|(path, added)| {
            let file = self.files.entry(path.clone()).or_default();
            file.rewrite(&path, |text| surgery::add_entries(text, "card", &added))
        })
    }

    /// Adds each element or race to the file with the most of them, or else with the most elements.
    pub(super) fn define(&mut self, definitions: &[Definition]) -> Result<(), Refusal> {
        for alike in definitions.chunk_by(|one, other| one.key == other.key) {
            let table = alike[0].key.word();
            let count = |file: &CardFile, table| surgery::entries(&file.text, table).map_or(0, |found| found.len());
            let home = self.files.iter_mut().max_by_key(|(_, file)| [table, "element"].map(|table| count(file, table)));
            let named = |name: &String| vec![Setting("name", Value::Text(name.clone()).written())];
            let added: Vec<_> = alike.iter().map(|Definition { id, name, .. }| (id.as_str(), named(name))).collect();
            if let Some((path, file)) = home {
                file.rewrite(path, |text| surgery::add_entries(text, table, &added))?;
            }
        }
        Ok(())
    }

    /// A file of the game folder that is no part of the set, or nothing if it cannot be read.
    pub(super) fn read(&self, path: &str) -> String {
        self.folder.read(path, limits::FILE_BYTES).unwrap_or_default()
    }

    /// Has such a file saved along with the set's.
    pub(super) fn write(&mut self, path: &str, text: String) {
        let bytes = self.folder.read_bytes(path, limits::FILE_BYTES).ok();
        self.files.insert(path.to_owned(), CardFile { bytes, text, is_changed: true });
    }

    /// The likeness of each card of each file.
    fn census(&self) -> Vec<(String, Vec<Likeness>)> {
        let likeness = |card: &surgery::Listed| {
            let id = self.catalog.cards.find(&card.id)?;
            Some(LIKENESS.map(|key| Value::of(&self.catalog, id, key).map(|value| value.to_string())))
        };
        self.files
            .iter()
            .map(|(path, file)| (path.clone(), file.cards().iter().filter_map(likeness).collect()))
            .inserted()
    }

    /// `file` may be given from the game folder or from the set's.
    fn path_in_set(&self, file: &str) -> Result<String, Refusal> {
        let home = format!("cards/{}/", self.catalog.id);
        let path =
            Folder::normalize(file).map(|path| if path.starts_with("cards/") { path } else { format!("{home}{path}") });
        let is_loaded =
            |path: &String| path.starts_with(&home) && !path.contains("/.") && Folder::has_extension(path, "toml");
        path.ok().filter(is_loaded).ok_or_else(|| {
            Refusal::new(format!("--into: `{file}` is not a TOML file in {home}; give a name such as more-cards.toml"))
        })
    }

    /// The set with the changes so far.
    pub(super) fn draft(&self) -> Draft {
        let changed = self.files.iter().filter(|(_, file)| file.is_changed);
        let folder = self.folder.with_files(changed.map(|(path, file)| (path.clone(), file.text.clone())));
        Draft::read(&folder, &self.catalog.id)
    }

    /// The revised set, or the errors that `check` would find in it.
    pub(super) fn check(&self) -> Result<Catalog, Problems> {
        let draft = self.draft();
        let errors: Problems =
            lint::check_set(&draft).into_iter().filter(|one| one.severity == Severity::Error).collect();
        if errors.is_empty() { draft.catalog() } else { Err(errors) }
    }

    /// Like [`Revision::check`] for a change that is to alter no battle, so that each test passes if it did before.
    pub(super) fn check_with_tests(&self) -> Result<Catalog, Problems> {
        let catalog = self.check()?;
        let mut failures = lint::failing_tests(&self.draft(), &catalog);
        if !failures.is_empty() {
            let earlier = lint::failing_tests(&Draft::read(&self.folder, &catalog.id), &self.catalog);
            failures.retain(|name, _| !earlier.contains_key(name));
        }
        if failures.is_empty() { Ok(catalog) } else { Err(failures.into_values().flatten().collect()) }
    }

    /// Tells the card, by folded id, whose text holds a place in the revised files.
    pub(super) fn card_finder(&self) -> impl Fn(&Place) -> Option<String> {
        let mut owners = HashMap::new();
        for (path, file) in &self.files {
            for card in file.cards() {
                owners.extend(card.lines.iter().map(|&line| ((path.clone(), line), fold(&card.id))));
            }
        }
        move |place| owners.get(&(place.file().to_owned(), place.line())).cloned()
    }

    /// Of the set's own, and its scripts.
    pub fn changed_files(&self) -> Vec<String> {
        self.files
            .iter()
            .filter(|(path, file)| file.is_changed && (path.starts_with("cards/") || path.starts_with("scripts/")))
            .map(|(path, _)| path.clone())
            .inserted()
    }

    /// Writes every changed file, or none.
    pub fn save(self) -> Result<(), Refusal> {
        let root = self.folder.root().ok_or_else(|| Refusal::new(format!("{} cannot be written", self.folder)))?;
        let mut batch = Batch::within(root);
        for (path, file) in self.files.iter().filter(|(_, file)| file.is_changed) {
            let replaces = file.bytes.as_deref().map_or(Replaces::Nothing, Replaces::Exactly);
            let added = batch.add(path, replaces, &file.encoded());
            added.map_err(|error| Refusal::new(format!("{error}; no file was changed")))?;
        }
        batch.commit().map_err(Refusal::new)
    }
}

impl CardFile {
    fn read(folder: &Folder, path: &str) -> Result<CardFile, Refusal> {
        let unreadable = |error| Refusal::new(format!("{path} {error}"));
        let bytes = folder.read_bytes(path, limits::FILE_BYTES).map_err(unreadable)?;
        let text = content::decode(&bytes, limits::FILE_BYTES).map_err(unreadable)?;
        Ok(CardFile { bytes: Some(bytes), text, is_changed: false })
    }

    fn rewrite(
        &mut self,
        path: &str,
        change: impl FnOnce(&str) -> Result<String, toml_edit::TomlError>,
    ) -> Result<(), Refusal> {
        let text = change(&self.text).map_err(|error| Refusal::new(format!("{path} cannot be edited: {error}")))?;
        self.is_changed |= text != self.text;
        self.text = text;
        Ok(())
    }

    /// The text under the byte order mark that the file had, if any.
    fn encoded(&self) -> Vec<u8> {
        let marked = format!("\u{feff}{}", self.text);
        match self.bytes.as_deref().and_then(Encoding::for_bom) {
            None => self.text.clone().into_bytes(),
            Some((encoding, _)) if encoding == UTF_16LE => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some((encoding, _)) if encoding == UTF_16BE => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Some(_) => marked.into_bytes(),
        }
    }

    fn cards(&self) -> Vec<surgery::Listed> {
        surgery::entries(&self.text, "card").unwrap_or_default()
    }
}

/// What sets are split into files by, the likeliest first.
const LIKENESS: [Key; 3] = [Key::Kind, Key::Element, Key::Race];
type Likeness = [Option<String>; 3];

fn home_of(card: &Likeness, census: &[(String, Vec<Likeness>)]) -> Option<String> {
    let alike =
        |cards: &[Likeness]| [3, 2, 1, 0].map(|keys| cards.iter().filter(|one| one[..keys] == card[..keys]).count());
    let holding = census.iter().filter(|(_, cards)| !cards.is_empty());
    holding.rev().max_by_key(|(_, cards)| alike(cards)).map(|(path, _)| path.clone())
}
