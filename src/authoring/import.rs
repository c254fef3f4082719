//! A spreadsheet's rows as changes to a set. Cards without a row, and keys without a column, stay as they are.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::revision::Edit;
use super::rows::{MOST_MISTAKES, RowReader, listed};
use super::{Key, Refusal, Revision, Spreadsheet, Value};
use crate::catalog::Catalog;
use crate::text::{fold, nearest};

#[derive(Debug, Default, Serialize)]
pub struct Import {
    pub changes: Vec<CardChange>,
    /// How many rows say what the set says already.
    pub unchanged: usize,
}

#[derive(Debug, Serialize)]
pub struct CardChange {
    pub row: usize,
    pub card: String,
    pub new: bool,
    /// A card without a row whose id is nearly that of this new one, which may be a slip.
    #[serde(skip)]
    pub lookalike: Option<String>,
    pub keys: Vec<KeyChange>,
}

/// Both values are as a cell holds them, and `None` for an empty one.
#[derive(Debug, Serialize)]
pub struct KeyChange {
    pub key: Key,
    pub before: Option<String>,
    pub after: Option<String>,
}

impl Import {
    /// Makes the changes in `revision`, and checks the result. New cards go `into` that file of the set.
    pub fn of(sheet: &Spreadsheet, revision: &mut Revision, into: Option<&str>) -> Result<Import, Refusal> {
        let mut rows = RowReader::new(sheet, &revision.catalog)?.read_all()?;
        let with_a_row: HashSet<String> = rows.iter().map(|(_, edit)| fold(&edit.id)).collect();
        rows.retain(|(_, edit)| !edit.values.is_empty());
        let edits = rows.iter().map(|(_, edit)| edit.clone());
        let (changed, added): (Vec<_>, Vec<_>) =
            edits.partition(|edit| revision.catalog.cards.find(&edit.id).is_some());
        revision.change_cards(&changed)?;
        revision.add_cards(&added, into)?;
        if rows.is_empty() {
            return Ok(Import { changes: Vec::new(), unchanged: sheet.rows.len() });
        }
        let revised = revision.check().map_err(|problems| {
            let card_at = revision.card_finder();
            let by_card: HashMap<String, _> =
                rows.iter().map(|(row, edit)| (fold(&edit.id), (row, &edit.id))).collect();
            let mistakes = problems.iter().map(|problem| {
                let place = match card_at(&problem.place).and_then(|card| by_card.get(&card)) {
                    Some((row, card)) => format!("row {row} ({card})"),
                    None => format!("{}:{}", problem.place.file(), problem.place.line()),
                };
                format!("{place}: {}; {}", problem.message, problem.help)
            });
            listed("the set would not pass `check`", mistakes.collect())
        })?;
        let changes = rows.iter().map(|(row, edit)| CardChange::between(&revision.catalog, &revised, *row, edit));
        let mut changes: Vec<CardChange> = changes.filter(|change| !change.keys.is_empty()).collect();
        for change in changes.iter_mut().filter(|change| change.new).take(MOST_MISTAKES) {
            let without_a_row = revision.catalog.cards.spellings().filter(|id| !with_a_row.contains(&fold(id)));
            change.lookalike = nearest(&change.card, without_a_row).map(str::to_owned);
        }
        Ok(Import { unchanged: sheet.rows.len() - changes.len(), changes })
    }
}

impl CardChange {
    /// Read from the two sets, so that it tells what happened and not what was meant to.
    fn between(before: &Catalog, after: &Catalog, row: usize, edit: &Edit) -> CardChange {
        let cell = |catalog: &Catalog, key| Some(Value::of(catalog, catalog.cards.find(&edit.id)?, key)?.to_string());
        let keys =
            edit.values.iter().map(|&(key, _)| KeyChange { key, before: cell(before, key), after: cell(after, key) });
        let keys = keys.filter(|change| change.before != change.after).collect();
        CardChange { row, card: edit.id.clone(), new: before.cards.find(&edit.id).is_none(), lookalike: None, keys }
    }
}
