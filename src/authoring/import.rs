//! A spreadsheet's rows as changes to a set. Cards without a row, and keys without a column, stay as they are.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use serde::Serialize;

use super::completion::{Completion, Definition};
use super::fingerprint::{ImportLog, ImportedRows};
use super::mistakes::{Mistakes, some_of};
use super::revision::Edit;
use super::rows::{Kept, Reading, RowReader, place};
use super::vocabulary::ToldKind;
use super::{Columns, Key, Refusal, Revision, Spreadsheet, Value, meta};
use crate::catalog::Catalog;
use crate::content::Problems;
use crate::order::Order;
use crate::text::fold;

/// What the user has settled that a spreadsheet leaves open.
#[derive(Debug, Default)]
pub struct Choices {
    /// The spreadsheet's real path, if it has one.
    pub path: Option<PathBuf>,
    /// The set's file for new cards.
    pub into: Option<String>,
    pub decimal_mark: Option<char>,
    pub kinds: Vec<ToldKind>,
    /// Texts for empty cells, and for the keys of new cards that have no column.
    pub defaults: Vec<(Key, String)>,
    /// Whether a new element or race is meant even if its name is nearly that of an old one.
    pub create: bool,
    /// Who wins where both changed a value since the export.
    pub prefer: Option<Side>,
    /// Whether every cell counts, also one that the set has moved on from.
    pub overwrite: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Sheet,
    Set,
}

#[derive(Debug, Default, Serialize)]
pub struct Import {
    pub changes: Vec<CardChange>,
    /// How many cards with a row stay as they are.
    pub unchanged: usize,
    pub definitions: Vec<Definition>,
    pub kept: Vec<Kept>,
    pub skipped_rows: Vec<usize>,
    /// What was passed over or made up, and may not be what the designer meant.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct CardChange {
    pub row: usize,
    pub card: String,
    pub new: bool,
    pub keys: Vec<KeyChange>,
}

/// Both values are as a cell holds them, and `None` for an empty one.
#[derive(Debug, Serialize)]
pub struct KeyChange {
    pub key: String,
    pub before: Option<String>,
    pub after: Option<String>,
}

impl Import {
    /// Makes the changes in `revision`, and checks the result.
    pub fn of(
        sheet: &Spreadsheet,
        columns: &Columns,
        revision: &mut Revision,
        choices: &Choices,
    ) -> Result<Import, Refusal> {
        if columns.by_key.len() + columns.meta.len() < 2 && choices.defaults.is_empty() {
            return Err(columns.none_understood());
        }
        let (mut log, mut unlogged) = (ImportLog::parse(&revision.read(ImportLog::FILE)), ImportedRows::new());
        let last_import = choices.path.as_ref().map_or(&mut unlogged, |path| log.rows_of(path, &revision.catalog.id));
        let mut reader = RowReader::new(sheet, columns, &revision.catalog, choices, last_import)?;
        let reading = reader.read_all()?;
        let mut warnings = warnings(&reading, &reader.completion);
        let Reading { edits: mut rows, fillers, labels, kept, imported_rows } = reading;
        if rows.is_empty() && kept.is_empty() {
            return Err(Refusal::new(format!("no row below the header in row {} is a card", sheet.header.row)));
        }
        let with_a_row: HashSet<String> = rows.iter().map(|(_, edit)| fold(&edit.id)).collect();
        rows.retain(|(_, edit)| !edit.values.is_empty() || !edit.meta.is_empty());
        let is_new = |edit: &Edit| revision.catalog.cards.find(&edit.id).is_none();
        for (row, Edit { id, .. }) in rows.iter().filter(|(_, edit)| is_new(edit)) {
            let old = reader.identifier.lookalike(id, |other| !with_a_row.contains(&fold(other)));
            warnings.extend(
                old.map(|old| format!("row {row} is a new card `{id}`, and no row is `{old}`; is that a slip?")),
            );
        }
        let unfinished = rows.iter().filter(|(_, edit)| edit.value(Key::Unfinished) == Some(&Value::Flag(true)));
        let unfinished = some_of(unfinished.map(|(_, edit)| edit.id.clone()).collect());
        if !unfinished.is_empty() {
            warnings
                .push(format!("unfinished, so that `check` lists them and no measurement draws them: {unfinished}"));
        }
        let definitions: Vec<Definition> = reader.completion.definitions.into_values().collect();
        let (added, changed): (Vec<_>, Vec<_>) = rows.iter().map(|(_, edit)| edit.clone()).partition(is_new);

        revision.change_cards(&changed)?;
        revision.add_cards(&added, choices.into.as_deref())?;
        revision.change_meta(rows.iter().map(|(_, edit)| edit))?;
        revision.define(&definitions)?;
        let mut changes = Vec::new();
        if !rows.is_empty() {
            let revised = revision.check().map_err(|problems| by_row(&problems, &rows, revision))?;
            changes.extend(rows.iter().map(|(row, edit)| CardChange::between(&revision.catalog, &revised, *row, edit)));
            changes.retain(|change| !change.keys.is_empty());
        }
        if changes.is_empty() && !columns.has_values() && !columns.ignored.is_empty() {
            return Err(columns.none_understood());
        }
        if choices.path.is_some() && *last_import != imported_rows {
            *last_import = imported_rows;
            revision.write(ImportLog::FILE, log.to_toml());
        }
        let mut skipped_rows: Vec<usize> = fillers.into_iter().chain(labels.iter().map(|(row, _)| *row)).collect();
        skipped_rows.order();
        Ok(Import { unchanged: with_a_row.len() - changes.len(), changes, definitions, kept, skipped_rows, warnings })
    }

    /// The rows that were skipped, for a message.
    pub fn skipped(&self) -> Option<String> {
        (!self.skipped_rows.is_empty()).then(|| row_numbers(&self.skipped_rows))
    }
}

fn row_numbers(rows: &[usize]) -> String {
    format!("{} {}", if rows.len() == 1 { "row" } else { "rows" }, some_of(rows.iter().map(usize::to_string).collect()))
}

fn warnings(reading: &Reading, completion: &Completion) -> Vec<String> {
    let mut warnings = Vec::new();
    if !reading.labels.is_empty() {
        let labels = some_of(reading.labels.iter().map(|(row, text)| format!("row {row} `{text}`")).collect());
        warnings.push(format!("taken for a heading or a sum, and not for a card: {labels}"));
    }
    for ((kind, key), rows) in &completion.dropped {
        warnings.push(format!("a {kind} card has no `{key}` here, so that is not imported from {}", row_numbers(rows)));
    }
    if !reading.kept.is_empty() {
        let what = |Kept { card, key, .. }: &Kept| match key {
            Some(key) => format!("`{key}` of {card}"),
            None => format!("the removal of {card}"),
        };
        let kept = some_of(reading.kept.iter().map(what).collect());
        warnings
            .push(format!("the set was edited after this export, and that is kept: {kept}; --overwrite would undo it"));
    }
    warnings
}

/// The errors of the revised set, told by the rows that they come from.
fn by_row(problems: &Problems, rows: &[(usize, Edit)], revision: &Revision) -> Refusal {
    let card_at = revision.card_finder();
    let by_card: HashMap<String, _> = rows.iter().map(|(row, edit)| (fold(&edit.id), (*row, &edit.id))).collect();
    let mut mistakes = Mistakes::default();
    for problem in problems.iter() {
        let (at, message) = (&problem.place, &problem.message);
        let Some(&(row, card)) = card_at(at).and_then(|card| by_card.get(&card)) else {
            mistakes.add(format!("{}:{}", at.file(), at.line()), "", &format!("{message}; {}", problem.help));
            continue;
        };
        let missing = message.strip_prefix(&format!("card `{card}` has no `")).map(|key| key.trim_end_matches('`'));
        let (subject, help) = match missing {
            Some(key) => (format!("`{card}`"), format!("fill it in, or give it with --column or --default {key}=…")),
            None if message.starts_with('`') && !message.contains(", not ") => (String::new(), problem.help.clone()),
            None => (at.text().trim_matches('"').to_owned(), problem.help.clone()),
        };
        mistakes.add(place(row, card), &subject, &format!("{message}; {help}"));
    }
    mistakes.refusal("the set would not pass `check`")
}

impl CardChange {
    /// Read from the two sets, so that it tells what happened and not what was meant to.
    fn between(before: &Catalog, after: &Catalog, row: usize, edit: &Edit) -> CardChange {
        let cell = |catalog: &Catalog, key| Some(Value::of(catalog, catalog.cards.find(&edit.id)?, key)?.to_string());
        let own_cell = |catalog: &Catalog, name| {
            Some(meta::value(&catalog.cards[catalog.cards.find(&edit.id)?], name)?.to_string())
        };
        let keys = edit.values.iter().map(|&(key, _)| (key.to_string(), [before, after].map(|set| cell(set, key))));
        let own = edit.meta.iter().map(|(name, _)| (meta::title(name), [before, after].map(|set| own_cell(set, name))));
        let keys = keys.chain(own).map(|(key, [before, after])| KeyChange { key, before, after });
        let keys = keys.filter(|change| change.before != change.after).collect();
        CardChange { row, card: edit.id.clone(), new: before.cards.find(&edit.id).is_none(), keys }
    }
}
