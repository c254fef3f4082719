//! Which column of a spreadsheet is read as which key.

use std::collections::{BTreeMap, BTreeSet};

use super::cell::CellReader;
use super::number_columns;
use super::spreadsheet::{Cell, Claim, Meaning, Notation, Title, column_letters};
use super::{Key, Refusal, Spreadsheet, meta, vocabulary};
use crate::catalog::{Catalog, Keyword};
use crate::order::{Inserted, Order};
use crate::text::{fold, nearest};

#[derive(Debug, Default)]
pub struct Columns {
    pub by_key: BTreeMap<Key, usize>,
    /// The designer's own, by their names in `meta`.
    pub meta: Vec<(String, usize)>,
    pub fingerprint: Option<usize>,
    /// Those of single `numbers`, by name. The first of them stands for all in `by_key`.
    pub numbers: Vec<(String, usize)>,
    /// The titles that were taken for a key which they do not spell.
    pub understood: Vec<(String, Key)>,
    pub ignored: Vec<Ignored>,
}

#[derive(Debug)]
pub struct Ignored {
    /// Its letters, if it has none.
    pub title: String,
    /// What more there is to say than that it is no key.
    pub remark: Option<String>,
}

impl Columns {
    /// With `keeps_all`, every titled column that is no key is one of `meta`.
    pub fn of(sheet: &Spreadsheet, catalog: &Catalog, keeps_all: bool) -> Result<Columns, Refusal> {
        let (mut columns, mut claims, mut unknown) = (Columns::default(), BTreeMap::new(), Vec::new());
        let (known, mut spare) = (meta::names(catalog), Vec::new());
        for title in &sheet.header.titles {
            if columns.add_number(title, sheet)? > 1 {
                continue;
            }
            match claim(title, sheet, catalog) {
                _ if is_meta(title, &known) => columns.keep(title, &known, sheet)?,
                Ok(Some((key, claim))) => claims.entry(key).or_insert_with(Vec::new).push((claim, title)),
                Ok(None) if title.meaning == Meaning::Fingerprint => columns.fingerprint = Some(title.column),
                Ok(None) => unknown.extend((title.meaning == Meaning::Unknown).then_some(title)),
                Err(remark) => spare.push((title, Some(remark))),
            }
        }
        for (key, mut rivals) in claims {
            rivals.order_by_key(|&(claim, _)| std::cmp::Reverse(claim));
            let (claim, title) = rivals[0];
            if let Some((_, other)) = rivals.get(1).filter(|(other, _)| *other == claim) {
                return Err(both_are(key, sheet.header.row, title, other));
            }
            columns.by_key.insert(key, title.column);
            columns.understood.extend((claim < Claim::Exact).then(|| (title.text.clone(), key)));
            for (_, other) in &rivals[1..] {
                spare.push((other, Some(format!("`{key}` is read from column {}", column_letters(title.column)))));
            }
        }
        for title in unknown {
            spare.push((title, columns.key_like(&title.text).map(|key| format!("did you mean `{key}`?"))));
        }
        for (title, remark) in spare {
            if keeps_all || known.iter().any(|name| fold(name) == fold(&title.text)) {
                columns.keep(title, &known, sheet)?;
            } else {
                columns.ignored.push(Ignored { title: title.text.clone(), remark });
            }
        }
        let filled = sheet.rows.iter().filter(|row| !row.is_a_comment()).flat_map(|row| &row.cells);
        let mut untitled: BTreeSet<usize> = filled.map(|(column, _)| *column).inserted();
        sheet.header.titles.iter().for_each(|title| _ = untitled.remove(&title.column));
        let untitled = untitled.into_iter().map(|column| format!("{} (no title)", column_letters(column)));
        columns.ignored.extend(untitled.map(|title| Ignored { title, remark: None }));
        Ok(columns)
    }

    /// Whether any column says more of a card than which it is.
    pub fn has_values(&self) -> bool {
        !self.meta.is_empty() || self.by_key.keys().any(|key| !key.names_a_card())
    }

    pub fn none_understood(&self) -> Refusal {
        let example = self.ignored.first().map_or("TITLE", |column| column.title.trim_end_matches(" (no title)"));
        Refusal::new(format!(
            "no column was understood but the cards' ids or names, so nothing was imported; \
             say what a column holds, as in --column '{example}=attack'"
        ))
    }

    /// Reads a column into `meta`, under the spelling that the set has for it.
    fn keep(&mut self, title: &Title, known: &[&str], sheet: &Spreadsheet) -> Result<(), Refusal> {
        let letters = column_letters(title.column);
        let name =
            meta::name_in(&title.text).unwrap_or(if fold(&title.text).is_empty() { &letters } else { &title.text });
        let name = known.iter().find(|known| fold(known) == fold(name)).unwrap_or(&name).to_string();
        if let Some((_, other)) = self.meta.iter().find(|(other, _)| fold(other) == fold(&name)) {
            return Err(Refusal::new(format!(
                "row {}: columns {} and {letters} are both `{}`; leave one out, as in --column '{letters}='",
                sheet.header.row,
                column_letters(*other),
                meta::title(&name)
            )));
        }
        self.meta.push((name, title.column));
        Ok(())
    }

    /// Notes a column such as `numbers.bite`, and tells which of those it is, from 1. Any other is 0.
    fn add_number(&mut self, title: &Title, sheet: &Spreadsheet) -> Result<usize, Refusal> {
        let name =
            number_columns::name_in(&title.text).filter(|_| matches!(title.meaning, Meaning::Key(Key::Numbers, _)));
        let Some(name) = name else { return Ok(0) };
        let earlier = self.numbers.iter().find(|(known, _)| known == name);
        if let Some(other) = earlier.and_then(|(_, at)| sheet.header.titles.iter().find(|other| other.column == *at)) {
            return Err(both_are(Key::Numbers, sheet.header.row, other, title));
        }
        self.numbers.push((name.to_owned(), title.column));
        Ok(self.numbers.len())
    }

    /// The key without a column that `title` may be a slip for.
    fn key_like(&self, title: &str) -> Option<&'static str> {
        let absent = || Key::ALL.iter().filter(|key| !self.by_key.contains_key(key)).map(|key| key.word());
        let long = || absent().filter(|word| word.len() > 4);
        nearest(title, long()).or_else(|| long().find(|word| fold(title).contains(word)))
    }
}

/// A name that the set's `meta` has counts for more than a guess from a synonym.
fn is_meta(title: &Title, known: &[&str]) -> bool {
    let is_a_guess = match title.meaning {
        Meaning::Key(key, claim) => claim == Claim::Synonym && !key.names_a_card(),
        meaning => meaning == Meaning::EffectsOrText,
    };
    title.meaning == Meaning::Meta || (is_a_guess && known.iter().any(|name| fold(name) == fold(&title.text)))
}

/// The key that a column may hold, or why its title misleads. A synonym counts only if the cells bear it out.
fn claim(title: &Title, sheet: &Spreadsheet, catalog: &Catalog) -> Result<Option<(Key, Claim)>, String> {
    let is_empty = || sheet.rows.iter().all(|row| row.cell(title.column).is_none_or(Cell::is_placeholder));
    let effects = CellReader::strict(catalog, Key::Effects, Notation::default());
    let has_effects = || sheet.texts(title.column).any(|text| effects.parse(text).is_ok());
    let is_a_file =
        |text: &str| !text.contains(':') && text.rsplit_once('.').is_some_and(|(_, end)| (3..=4).contains(&end.len()));
    // A designer's own sheet may use these words for something else. An export does not.
    let is_foreign = |key: Key| {
        let reader = CellReader::strict(catalog, key, Notation::default());
        [Key::Flags, Key::Trap, Key::Options, Key::Abilities, Key::Numbers].contains(&key)
            && number_columns::name_in(&title.text).is_none()
            && sheet.header.titles.iter().all(|title| title.meaning != Meaning::Fingerprint)
            && !is_empty()
            && !sheet.texts(title.column).any(|text| reader.parse(text).is_ok() || text.contains("= {"))
    };
    match title.meaning {
        Meaning::Key(Key::Abilities, Claim::Exact | Claim::Decorated) if is_foreign(Key::Abilities) => {
            claim(&Title { meaning: Meaning::EffectsOrText, ..title.clone() }, sheet, catalog)
        }
        Meaning::Key(key, Claim::Exact | Claim::Decorated) if is_foreign(key) => {
            Err(format!("no cell of it holds a card's `{key}`"))
        }
        Meaning::Key(key, _) if !key.applies_to(catalog.mode(), None) => {
            Err(format!("cards have no `{key}` in a {} set", catalog.mode()))
        }
        Meaning::Key(key, Claim::Synonym) if !key.names_a_card() && is_empty() => Ok(None),
        Meaning::Key(Key::Cost, Claim::Synonym) if sheet.texts(title.column).any(vocabulary::is_mana_symbols) => {
            Err("it holds mana symbols, and a `cost` is one number".to_owned())
        }
        Meaning::Key(Key::Effects, Claim::Synonym) if !has_effects() => {
            Err("no cell of it lists effects of the set".to_owned())
        }
        Meaning::Key(Key::Image, Claim::Synonym) if !sheet.texts(title.column).any(is_a_file) => {
            Err("no cell of it is the path of a picture".to_owned())
        }
        Meaning::Key(key, claim) => Ok(Some((key, claim))),
        Meaning::EffectsOrText if has_effects() => Ok(Some((Key::Effects, Claim::Synonym))),
        Meaning::EffectsOrText if !is_empty() => Ok(Some((Key::Description, Claim::Synonym))),
        _ => Ok(None),
    }
}

fn both_are(key: Key, row: usize, one: &Title, other: &Title) -> Refusal {
    let [first, second] = [one, other].map(|title| column_letters(title.column));
    let name = if fold(&one.text) == fold(&other.text) { &second } else { &other.text };
    Refusal::new(format!(
        "row {row}: columns {first} and {second} are both `{key}` (`{}` and `{}`); leave one out, as in --column '{name}='",
        one.text, other.text
    ))
}
