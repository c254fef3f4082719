//! A set's files with changes that are not saved yet.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;

use super::save::{self, Replacement};
use super::surgery::{self, Setting, Written};
use super::{Key, Refusal, Value};
use crate::catalog::{Catalog, Keyword, limits};
use crate::content::{self, Draft, Folder, Place, Problems, Severity};
use crate::lint;
use crate::text::fold;

/// New values for some keys of one card. `None` removes the key.
#[derive(Clone, Debug)]
pub struct Edit {
    pub id: String,
    pub values: Vec<(Key, Option<Value>)>,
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
            let unreadable = |error| Refusal::new(format!("{path} {error}"));
            let bytes = folder.read_bytes(&path, limits::FILE_BYTES).map_err(unreadable)?;
            let text = content::decode(&bytes, limits::FILE_BYTES).map_err(unreadable)?;
            files.insert(path, CardFile { bytes: Some(bytes), text, is_changed: false });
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

    /// The likeness of each card of each file.
    fn census(&self) -> Vec<(String, Vec<Likeness>)> {
        let likeness = |card: &surgery::Listed| {
            let id = self.catalog.cards.find(&card.id)?;
            Some(LIKENESS.map(|key| Value::of(&self.catalog, id, key).map(|value| value.to_string())))
        };
        self.files
            .iter()
            .map(|(path, file)| (path.clone(), file.cards().iter().filter_map(likeness).collect()))
            .collect()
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

    /// The revised set, or the errors that `check` would find in it.
    pub(super) fn check(&self) -> Result<Catalog, Problems> {
        let changed = self.files.iter().filter(|(_, file)| file.is_changed);
        let folder = self.folder.with_files(changed.map(|(path, file)| (path.clone(), file.text.clone())));
        let draft = Draft::read(&folder, &self.catalog.id);
        let errors: Problems =
            lint::check_set(&draft).into_iter().filter(|one| one.severity == Severity::Error).collect();
        if errors.is_empty() { draft.catalog() } else { Err(errors) }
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

    pub fn changed_files(&self) -> Vec<String> {
        self.files.iter().filter(|(_, file)| file.is_changed).map(|(path, _)| path.clone()).collect()
    }

    /// Writes every changed file, or none.
    pub fn save(self) -> Result<(), Refusal> {
        let root = self.folder.root().ok_or_else(|| Refusal::new(format!("{} cannot be written", self.folder)))?;
        let changed = self.files.iter().filter(|(_, file)| file.is_changed);
        let replacements =
            changed.map(|(path, file)| Replacement { path, old: file.bytes.as_deref(), text: &file.text });
        save::all_or_none(root, &replacements.collect::<Vec<_>>())
    }
}

impl CardFile {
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
