//! Which card each row of a spreadsheet is, and in which cells it differs from the set.

use std::collections::HashMap;

use super::cell::{CellReader, repaired, unguarded};
use super::new_card::id_from_name;
use super::revision::Edit;
use super::spreadsheet::{Cell, Notation, Row, column_letters};
use super::{Key, Refusal, Spreadsheet, Value};
use crate::catalog::{CardId, Catalog, limits};
use crate::text::{counted, fold, grouped, nearest};

/// Finding a hint takes a search of the set, so reading stops after this many mistakes.
pub const MOST_MISTAKES: usize = 30;

pub fn listed(summary: &str, mut mistakes: Vec<String>) -> Refusal {
    if mistakes.len() > MOST_MISTAKES {
        mistakes.truncate(MOST_MISTAKES);
        mistakes.push("… and more".to_owned());
    }
    Refusal::new(format!("{summary}, so no file was changed\n  {}", mistakes.join("\n  ")))
}

pub struct RowReader<'a> {
    sheet: &'a Spreadsheet,
    catalog: &'a Catalog,
    /// Every known column but `id`, in the order of the keys.
    columns: Vec<(usize, CellReader<'a>)>,
    by_name: HashMap<String, Vec<CardId>>,
}

impl<'a> RowReader<'a> {
    pub fn new(sheet: &'a Spreadsheet, catalog: &'a Catalog) -> Result<RowReader<'a>, Refusal> {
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
    pub fn read_all(&self) -> Result<Vec<(usize, Edit)>, Refusal> {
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
