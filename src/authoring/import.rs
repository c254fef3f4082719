//! A spreadsheet's rows as changes to a set. Cards without a row, and keys without a column, stay as they are.

use std::collections::HashMap;

use serde::Serialize;

use super::cell::{CellReader, repaired, unguarded};
use super::new_card::id_from_name;
use super::revision::Edit;
use super::spreadsheet::{Cell, Notation, Row, column_letters};
use super::{Key, Refusal, Revision, Spreadsheet, Value};
use crate::catalog::{CardId, Catalog, Keyword, limits};
use crate::text::{counted, fold, grouped, nearest};

/// Finding a hint takes a search of the set, so reading stops after this many mistakes.
const MOST_MISTAKES: usize = 30;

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
        let changes: Vec<CardChange> = changes.filter(|change| !change.keys.is_empty()).collect();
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
        CardChange { row, card: edit.id.clone(), new: before.cards.find(&edit.id).is_none(), keys }
    }
}

fn listed(summary: &str, mut mistakes: Vec<String>) -> Refusal {
    if mistakes.len() > MOST_MISTAKES {
        mistakes.truncate(MOST_MISTAKES);
        mistakes.push("… and more".to_owned());
    }
    Refusal::new(format!("{summary}, so no file was changed\n  {}", mistakes.join("\n  ")))
}

struct RowReader<'a> {
    sheet: &'a Spreadsheet,
    catalog: &'a Catalog,
    /// Every known column but `id`, in the order of the keys.
    columns: Vec<(usize, CellReader<'a>)>,
    by_name: HashMap<String, Vec<CardId>>,
}

impl<'a> RowReader<'a> {
    fn new(sheet: &'a Spreadsheet, catalog: &'a Catalog) -> Result<RowReader<'a>, Refusal> {
        let header = &sheet.header;
        if sheet.rows.len() > limits::CARDS {
            return Err(Refusal::new(format!("it has more than the limit of {} cards", grouped(limits::CARDS as u64))));
        }
        let mut columns = Vec::new();
        for &(column, key) in &header.known {
            if let Some(first) = header.column(key).filter(|&first| first != column) {
                let (row, first, second) = (header.row, column_letters(first), column_letters(column));
                return Err(Refusal::new(format!(
                    "row {row}: columns {first} and {second} are both `{key}`; keep one"
                )));
            }
            let texts = sheet.rows.iter().filter_map(|row| match row.cell(column) {
                Some(Cell::Text(text)) => Some(text.as_str()),
                _ => None,
            });
            let notation = Notation::of(texts, sheet.decimal_mark);
            columns.extend((key != Key::Id).then_some((column, CellReader { catalog, key, notation })));
        }
        columns.sort_by_key(|(_, reader)| reader.key);
        let mut by_name: HashMap<String, Vec<CardId>> = HashMap::new();
        catalog.cards.iter().for_each(|(id, card)| by_name.entry(fold(&card.name)).or_default().push(id));
        Ok(RowReader { sheet, catalog, columns, by_name })
    }

    /// Each row's number, with what differs from the set.
    fn read_all(&self) -> Result<Vec<(usize, Edit)>, Refusal> {
        let (mut edits, mut mistakes, mut first_rows) = (Vec::new(), Vec::new(), HashMap::new());
        for row in &self.sheet.rows {
            match self.card_of(row) {
                Ok(id) => {
                    let mut causes = Vec::new();
                    if let Some(first) = first_rows.insert(fold(&id), row.number) {
                        causes.push(format!("row {first} is the same card; keep one, or give each its own id"));
                    }
                    let edit = self.edit(row, id, &mut causes);
                    mistakes.extend(causes.iter().map(|cause| format!("row {} ({}): {cause}", row.number, edit.id)));
                    edits.push((row.number, edit));
                }
                Err(cause) => mistakes.push(format!("row {}: {cause}", row.number)),
            }
            if mistakes.len() > MOST_MISTAKES {
                break;
            }
        }
        if mistakes.is_empty() { Ok(edits) } else { Err(listed("not every row can be read", mistakes)) }
    }

    /// The id of the card that the row is about, which need not exist yet.
    fn card_of(&self, row: &Row) -> Result<String, String> {
        let header = &self.sheet.header;
        if let Some((column, _)) =
            row.cells.iter().find(|(column, _)| header.width.is_some_and(|width| *column >= width))
        {
            return Err(format!(
                "column {} is past the end of the header, so cells may have slipped; put text or a number that holds \
                 the delimiter in double quotes",
                column_letters(*column)
            ));
        }
        let text = |key| match header.column(key).and_then(|column| row.cell(column)) {
            Some(Cell::Text(text)) => Ok(Some(unguarded(text).to_owned())),
            Some(Cell::Number(number)) => Ok(Some(number.to_string())),
            Some(Cell::Unusable(what)) => Err(format!("`{key}`: the cell holds {what}")),
            None => Ok(None),
        };
        let cards = &self.catalog.cards;
        let (written, is_id) = match text(Key::Id)? {
            Some(id) => (id, true),
            None => {
                (text(Key::Name)?.ok_or("it has neither an `id` nor a `name`; fill one in, or clear the row")?, false)
            }
        };
        let written = repaired(&written).unwrap_or(written);
        // An `id` cell may hold a card's name too, unless the row names a new card of its own.
        let may_be_a_name = !is_id || text(Key::Kind)?.is_none();
        let named = self.by_name.get(&fold(&written)).filter(|_| may_be_a_name).map(Vec::as_slice);
        match (cards.find(&written), named) {
            (Some(id), _) if is_id || named.is_none() => Ok(cards.spelling(id).to_owned()),
            (_, Some(&[id])) => Ok(cards.spelling(id).to_owned()),
            (_, Some(several)) => {
                Err(format!("{} have the name `{written}`; give the `id`", counted(several.len() as u64, "card")))
            }
            _ if text(Key::Kind)?.is_none() => {
                let guess = nearest(&written, cards.spellings()).map(|id| format!("; did you mean `{id}`?"));
                Err(format!("there is no card `{written}`, and a new card needs a `kind`{}", guess.unwrap_or_default()))
            }
            _ if is_id => Ok(written),
            _ => id_from_name(&written).ok_or_else(|| format!("the name `{written}` makes no id; fill in the `id`")),
        }
    }

    fn edit(&self, row: &Row, id: String, causes: &mut Vec<String>) -> Edit {
        let card = self.catalog.cards.find(&id);
        let is_found_by_name = self.sheet.header.column(Key::Id).is_none_or(|column| row.cell(column).is_none());
        let mut values = Vec::new();
        for (column, reader) in &self.columns {
            let key = reader.key;
            if key == Key::Name && is_found_by_name && card.is_some() {
                continue;
            }
            let current = card.and_then(|card| Value::of(self.catalog, card, key));
            let essence = |value: &Option<Value>| value.clone().filter(|value| !value.is_default(key, &id));
            match row.cell(*column).map(|cell| reader.read(cell, current.as_ref())).transpose() {
                Err(cause) => causes.push(format!("`{key}`: {cause}")),
                Ok(value) if essence(&value) == essence(&current) => {}
                Ok(None) if row.width.is_some_and(|width| *column >= width) => {
                    causes.push(format!("it ends before its `{key}` cell; to clear that, add the missing delimiters"));
                    break;
                }
                Ok(None) if key == Key::Kind => causes.push("`kind` is empty; write monster or magic".to_owned()),
                Ok(value) => values.push((key, value)),
            }
        }
        Edit { id, values }
    }
}

impl Spreadsheet {
    /// The title of each column that is passed over, or its letters if it has none.
    pub fn ignored_columns(&self) -> Vec<String> {
        let columns = self.rows.iter().flat_map(|row| &row.cells).map(|(column, _)| *column);
        let untitled: std::collections::BTreeSet<usize> = columns.filter(|&at| !self.header.has_title_at(at)).collect();
        let untitled = untitled.into_iter().map(|column| format!("{} (no title)", column_letters(column)));
        self.header.unknown.iter().map(|(_, title)| title.clone()).chain(untitled).collect()
    }

    /// The key without a column that `title` may be a slip for.
    pub fn key_like(&self, title: &str) -> Option<&'static str> {
        let absent = || Key::ALL.iter().filter(|&&key| self.header.column(key).is_none()).map(|key| key.word());
        nearest(title, absent()).or_else(|| absent().find(|word| word.len() > 3 && fold(title).contains(word)))
    }
}
