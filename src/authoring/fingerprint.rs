//! What a card held when it was exported, so that an import can tell the sheet's edits from the set's later ones.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use sha2::{Digest, Sha256};

use super::cell::{comparable, repaired};
use super::spreadsheet::Cell;
use super::{Key, Value, meta};
use crate::catalog::{CardId, Catalog, Keyword};
use crate::text::fold;

/// A short hash of each key that has a value, written as a letter for the key and six hexadecimal digits.
/// A column of `meta` takes two of these, for its name and its value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fingerprint(BTreeMap<Column, u32>);

/// What a hash in a fingerprint is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Lettered(char),
    /// With the hash of its name.
    Meta(u32),
}

impl Column {
    pub fn of(key: Key) -> Column {
        Column::Lettered(letter(key))
    }

    pub fn meta(name: &str) -> Column {
        Column::Meta(hash(&fold(name)))
    }
}

const SET: Column = Column::Lettered('z');
const META_NAME: char = 'x';
const META_VALUE: char = 'y';

impl Fingerprint {
    pub const COLUMN: &str = "fingerprint";

    pub fn of(catalog: &Catalog, card: CardId) -> Fingerprint {
        let mut fingerprint = Fingerprint(BTreeMap::from([(SET, hash(&catalog.id))]));
        let id = catalog.cards.spelling(card);
        for &key in Key::ALL {
            fingerprint.set(Column::of(key), Value::of(catalog, card, key).as_ref(), id);
        }
        for (name, _) in &catalog.cards[card].meta {
            fingerprint.set(Column::meta(name), meta::value(&catalog.cards[card], name).as_ref(), id);
        }
        fingerprint
    }

    /// `None` unless it is that of the card `id`. A row that was copied to make a new card brings another's along.
    pub(super) fn read(text: &str, id: &str) -> Option<Fingerprint> {
        let part = |part: &[u8]| {
            let (letter, digits) = str::from_utf8(part).ok()?.split_at_checked(1)?;
            Some((letter.chars().next()?, u32::from_str_radix(digits, 16).ok()?))
        };
        let (text, mut fingerprint) = (text.to_lowercase(), Fingerprint::default());
        let mut parts = text.as_bytes().chunks(7).map(part);
        while let Some(part) = parts.next() {
            match part? {
                (META_NAME, name) => fingerprint.0.insert(Column::Meta(name), parts.next()??.1),
                (letter, hash) => fingerprint.0.insert(Column::Lettered(letter), hash),
            };
        }
        fingerprint.has_text(Column::of(Key::Id), id).then_some(fingerprint)
    }

    pub(super) fn is_from(&self, catalog: &Catalog) -> bool {
        self.0.get(&SET) == Some(&hash(&catalog.id))
    }

    fn has(&self, column: Column, value: Option<&Value>, id: &str) -> bool {
        self.0.get(&column).copied() == value_hash(column, value, id)
    }

    /// For a cell that may no longer be a value, such as an effect that was removed since.
    fn has_text(&self, column: Column, text: &str) -> bool {
        self.0.get(&column) == Some(&hash(text))
    }

    fn set(&mut self, column: Column, value: Option<&Value>, id: &str) {
        match value_hash(column, value, id) {
            Some(hash) => self.0.insert(column, hash),
            None => self.0.remove(&column),
        };
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(column, hash)| match column {
            Column::Lettered(letter) => write!(f, "{letter}{hash:06x}"),
            Column::Meta(name) => write!(f, "{META_NAME}{name:06x}{META_VALUE}{hash:06x}"),
        })
    }
}

/// Saved exports hold these, so none may change.
fn letter(key: Key) -> char {
    match key {
        Key::Tags => '1',
        Key::Flags => '2',
        Key::Trap => '3',
        Key::Options => '4',
        Key::Abilities => '5',
        Key::Numbers => '6',
        Key::Cost => '7',
        Key::Id => 'a',
        Key::Name => 'b',
        Key::Kind => 'c',
        Key::Element => 'd',
        Key::Race => 'e',
        Key::Attack => 'f',
        Key::Hp => 'g',
        Key::Defense => 'h',
        Key::Effects => 'i',
        Key::Amount => 'j',
        Key::Target => 'k',
        Key::Position => 'l',
        Key::On => 'm',
        Key::Script => 'n',
        Key::Price => 'o',
        Key::Collectible => 'p',
        Key::Description => 'q',
        Key::Image => 'r',
        Key::Rules => 's',
        Key::Code => 't',
        Key::Unfinished => 'u',
        Key::Rarity => 'v',
    }
}

fn value_hash(column: Column, value: Option<&Value>, id: &str) -> Option<u32> {
    let key = Key::ALL.iter().find(|&&key| Column::of(key) == column);
    value.filter(|value| key.is_none_or(|&key| !value.is_default(key, id))).map(|value| hash(&value.to_string()))
}

fn hash(text: &str) -> u32 {
    let digest = Sha256::digest(comparable(text));
    u32::from_be_bytes([0, digest[0], digest[1], digest[2]])
}

/// Where a value was changed since the export. If in neither place, the sheet's is as good as the set's.
pub enum EditedIn {
    Sheet,
    Set,
    Both,
}

/// What one row of an export held before.
pub struct History<'a> {
    id: &'a str,
    exported: Fingerprint,
    /// When it was last imported, or else exported.
    last: Fingerprint,
}

impl<'a> History<'a> {
    pub fn of(exported: Fingerprint, last_import: &ImportedRows, id: &'a str) -> History<'a> {
        let imported = last_import.get(&exported.to_string()).and_then(|text| Fingerprint::read(text, id));
        History { id, last: imported.unwrap_or_else(|| exported.clone()), exported }
    }

    /// `read` is what was made of `cell`. It is noted for the next import.
    pub fn compare(
        &mut self,
        column: Column,
        cell: Option<&Cell>,
        read: &Result<Option<Value>, String>,
        current: Option<&Value>,
    ) -> EditedIn {
        let is_set_edited = !self.exported.has(column, current, self.id) && !self.last.has(column, current, self.id);
        let text = cell.map(Cell::to_string).map(|text| repaired(&text).unwrap_or(text));
        let is_sheet_edited = !text.is_some_and(|text| self.last.has_text(column, &text))
            && !read.as_ref().is_ok_and(|value| self.last.has(column, value.as_ref(), self.id));
        if let (true, Ok(value)) = (is_sheet_edited, read) {
            self.last.set(column, value.as_ref(), self.id);
        }
        match (is_set_edited, is_sheet_edited) {
            (false, _) => EditedIn::Sheet,
            (true, false) => EditedIn::Set,
            (true, true) => EditedIn::Both,
        }
    }

    pub fn into_log_entry(self) -> Option<(String, String)> {
        (self.exported != self.last).then(|| (self.exported.to_string(), self.last.to_string()))
    }
}

/// What the edited rows of exports held when they were last imported. Without it, a second edit of a cell would look
/// like a conflict with the first.
#[derive(Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct ImportLog(BTreeMap<String, ImportedRows>);

/// From a row's fingerprint in the export to that of what it held.
pub type ImportedRows = BTreeMap<String, String>;

impl ImportLog {
    /// In the game folder.
    pub const FILE: &str = ".imports.toml";

    /// A damaged log is as good as none: it only makes an import ask where it need not.
    pub fn parse(text: &str) -> ImportLog {
        toml::from_str(text).unwrap_or_default()
    }

    /// The log may be shared with the game, so it holds no paths.
    pub fn rows_of(&mut self, spreadsheet: &Path, set_id: &str) -> &mut ImportedRows {
        self.0.entry(format!("{set_id}-{:06x}", hash(&spreadsheet.to_string_lossy()))).or_default()
    }

    pub fn to_toml(&self) -> String {
        let tables = toml::to_string(self).unwrap_or_default();
        format!("# What `duelsmith card import` last read from each export. It is safe to delete.\n\n{tables}")
    }
}
