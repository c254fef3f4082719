//! In which cells each row of a spreadsheet differs from the set, and which of them are the sheet's own edits.

use std::collections::HashMap;

use serde::Serialize;

use super::cell::{CellReader, NewIds};
use super::completion::{Completion, RowChange};
use super::fingerprint::{Column, EditedIn, History, ImportedRows};
use super::identity::{Identifier, Identity};
use super::mistakes::Mistakes;
use super::number_columns;
use super::revision::Edit;
use super::spreadsheet::{Cell, Notation, Row};
use super::{Choices, Columns, Fingerprint, Key, Refusal, Side, Spreadsheet, Value, meta, vocabulary};
use crate::catalog::{CardId, Catalog, limits};
use crate::text::{fold, fold_name, grouped};

/// What the rows of a spreadsheet say.
#[derive(Default)]
pub struct Reading {
    /// With each row's number. An edit without values is a row that changes nothing.
    pub edits: Vec<(usize, Edit)>,
    pub fillers: Vec<usize>,
    pub labels: Vec<(usize, String)>,
    pub kept: Vec<Kept>,
    pub imported_rows: ImportedRows,
}

/// Something that changed in the set after the export, and that stays so.
#[derive(Debug, Serialize)]
pub struct Kept {
    pub row: usize,
    pub card: String,
    /// `None` if the card was removed.
    pub key: Option<String>,
}

pub struct RowReader<'a> {
    sheet: &'a Spreadsheet,
    columns: &'a Columns,
    catalog: &'a Catalog,
    choices: &'a Choices,
    last_import: &'a ImportedRows,
    /// For every known column but `id`.
    readers: Vec<(usize, CellReader<'a>)>,
    pub identifier: Identifier<'a>,
    pub completion: Completion<'a>,
    reading: Reading,
    mistakes: Mistakes,
}

impl<'a> RowReader<'a> {
    pub fn new(
        sheet: &'a Spreadsheet,
        columns: &'a Columns,
        catalog: &'a Catalog,
        choices: &'a Choices,
        last_import: &'a ImportedRows,
    ) -> Result<RowReader<'a>, Refusal> {
        if sheet.rows.len() > limits::CARDS {
            return Err(Refusal::new(format!("it has more than the limit of {} cards", grouped(limits::CARDS as u64))));
        }
        let numbers = columns.by_key.iter().filter(|(key, _)| key.holds_a_number());
        let notation = Notation::of(numbers.flat_map(|(_, &column)| sheet.texts(column)), choices.decimal_mark);
        let new_ids = if choices.create { NewIds::Any } else { NewIds::UnlikeTheOld };
        let reader = |key| CellReader { catalog, key, notation, new_ids, kinds: &choices.kinds };
        let readers = columns.by_key.iter().filter(|(key, _)| **key != Key::Id).map(|(&key, &at)| (at, reader(key)));
        let default = |(key, text): &(Key, String)| {
            let value = reader(*key).parse(text).map_err(|cause| Refusal::new(format!("--default {key}: {cause}")))?;
            Ok((*key, value))
        };
        let defaults = choices.defaults.iter().map(default).collect::<Result<_, Refusal>>()?;
        Ok(RowReader {
            sheet,
            columns,
            catalog,
            choices,
            last_import,
            readers: readers.collect(),
            identifier: Identifier::new(sheet, columns, catalog),
            completion: Completion::new(catalog, columns, defaults),
            reading: Reading::default(),
            mistakes: Mistakes::default(),
        })
    }

    pub fn read_all(&mut self) -> Result<Reading, Refusal> {
        let mut first_rows: HashMap<String, &Row> = HashMap::new();
        for row in &self.sheet.rows {
            let (id, card) = match self.identify(row) {
                Ok(Identity::Known(card)) => (self.catalog.cards.spelling(card).to_owned(), Some(card)),
                Ok(Identity::New(id)) => (id, None),
                other => {
                    match other {
                        Ok(Identity::Label(text)) => self.reading.labels.push((row.number, text)),
                        Err(cause) => self.mistakes.add_quoting(format!("row {}", row.number), "", &cause),
                        _ => self.reading.fillers.push(row.number),
                    }
                    continue;
                }
            };
            let first = *first_rows.entry(fold(&id)).or_insert(row);
            let has_same_numbers = self.columns.numbers.iter().all(|&(_, at)| first.cell(at) == row.cell(at));
            let is_the_same = |&column: &usize| has_same_numbers && first.cell(column) == row.cell(column);
            if first.number == row.number {
                self.read_card(row, id, card);
            } else if self.columns.by_key.values().chain(self.columns.meta.iter().map(|(_, at)| at)).all(is_the_same) {
                // A sheet that is printed from has a row for each copy.
                self.reading.fillers.push(row.number);
            } else {
                let other = format!("row {}", first.number);
                let cause = format!("{other} is the same card; keep one, or give each its own id");
                self.mistakes.add(place(row.number, &id), &other, &cause);
                self.read_card(row, id, card);
            }
        }
        self.check_names(|id| first_rows.contains_key(&fold(id)));
        std::mem::take(&mut self.mistakes).refuse("not every row can be read")?;
        Ok(std::mem::take(&mut self.reading))
    }

    fn identify(&mut self, row: &Row) -> Result<Identity, String> {
        let kind = self.columns.by_key.get(&Key::Kind).and_then(|&column| row.cell(column));
        let is_left_out =
            kind.is_some_and(|kind| vocabulary::kind(&kind.to_string(), &self.choices.kinds) == Some(None));
        match (row.width, self.sheet.header.width) {
            (Some(cells), Some(titles)) if cells > titles && !row.is_a_comment() => Err(format!(
                "it has more cells than the header; with {cells} for {titles} they may have slipped, so put text or a \
                 number that holds the delimiter in double quotes"
            )),
            _ if is_left_out => Ok(Identity::Filler),
            _ => self.identifier.identify(row),
        }
    }

    fn read_card(&mut self, row: &Row, id: String, card: Option<CardId>) {
        let exported =
            self.columns.fingerprint.and_then(|column| Fingerprint::read(&row.cell(column)?.to_string(), &id));
        if card.is_none() && !self.choices.overwrite && exported.as_ref().is_some_and(|it| it.is_from(self.catalog)) {
            return self.reading.kept.push(Kept { row: row.number, card: id, key: None });
        }
        let mut change = RowChange { catalog: self.catalog, row, card, values: <_>::default(), faults: <_>::default() };
        let mut history = exported.filter(|_| card.is_some()).map(|it| History::of(it, self.last_import, &id));
        self.find_differences(&mut change, &id, &mut history);
        let meta = self.meta_differences(&change, &id, &mut history);
        self.reading.imported_rows.extend(history.and_then(History::into_log_entry));
        if card.is_none() && !self.find_kind(&mut change, &id) {
            return;
        }
        self.completion.complete(&mut change);
        for (key, cause) in change.faults {
            self.mistakes.add_quoting(place(row.number, &id), &format!("`{key}`: "), &cause);
        }
        self.reading.edits.push((row.number, Edit { id, values: change.values.into_iter().collect(), meta }));
    }

    fn find_differences(&mut self, change: &mut RowChange, id: &str, history: &mut Option<History>) {
        let row = change.row;
        let id_cell = self.columns.by_key.get(&Key::Id).and_then(|&column| row.cell(column));
        let is_found_by_name = change.card.is_some() && id_cell.is_none_or(Cell::is_placeholder);
        for (column, reader) in self.readers.iter().filter(|(_, it)| !(it.key == Key::Name && is_found_by_name)) {
            let (key, cell, current) = (reader.key, row.cell(*column), change.current(reader.key));
            let read = match &self.columns.numbers[..] {
                columns @ [_, ..] if key == Key::Numbers => {
                    number_columns::read(columns, row, reader, current.as_ref())
                }
                _ => cell.map_or(Ok(None), |cell| reader.read(cell, (row.number, *column), current.as_ref())),
            };
            let edited_in = history.as_mut().map(|it| it.compare(Column::of(key), cell, &read, current.as_ref()));
            let essence = |value: &Option<Value>| value.clone().filter(|value| !value.is_default(key, id));
            if read.as_ref().is_ok_and(|value| essence(value) == essence(&current)) {
                continue;
            }
            match self.settle(read, edited_in, current.as_ref(), (row, *column)) {
                None => {
                    self.reading.kept.push(Kept { row: row.number, card: id.to_owned(), key: Some(key.to_string()) })
                }
                Some(Err(cause)) => drop(change.faults.insert(key, cause)),
                Some(Ok(value)) => drop(change.values.insert(key, value)),
            }
        }
    }

    fn meta_differences(
        &mut self,
        change: &RowChange,
        id: &str,
        history: &mut Option<History>,
    ) -> Vec<(String, Option<Value>)> {
        let (row, mut values) = (change.row, Vec::new());
        let as_text = CellReader::strict(self.catalog, Key::Description, Notation::default());
        for (name, column) in &self.columns.meta {
            let (cell, current) =
                (row.cell(*column), change.card.and_then(|card| meta::value(&self.catalog.cards[card], name)));
            let read = cell.map_or(Ok(None), |cell| as_text.read(cell, (row.number, *column), current.as_ref()));
            let read = read.map(|value| value.map(|value| meta::typed(&value.to_string())));
            let edited_in = history.as_mut().map(|it| it.compare(Column::meta(name), cell, &read, current.as_ref()));
            if read.as_ref() == Ok(&current) {
                continue;
            }
            let title = meta::title(name);
            match self.settle(read, edited_in, current.as_ref(), (row, *column)) {
                None => self.reading.kept.push(Kept { row: row.number, card: id.to_owned(), key: Some(title) }),
                Some(Err(cause)) => self.mistakes.add_quoting(place(row.number, id), &format!("`{title}`: "), &cause),
                Some(Ok(value)) => values.push((name.clone(), value)),
            }
        }
        values
    }

    /// What to take from a cell that differs from the set. `None` if the set's value stays.
    fn settle(
        &self,
        read: Result<Option<Value>, String>,
        edited_in: Option<EditedIn>,
        current: Option<&Value>,
        (row, column): (&Row, usize),
    ) -> Option<Result<Option<Value>, String>> {
        let winner = match edited_in {
            _ if self.choices.overwrite => Some(Side::Sheet),
            None | Some(EditedIn::Sheet) => Some(Side::Sheet),
            Some(EditedIn::Set) => Some(Side::Set),
            Some(EditedIn::Both) => self.choices.prefer,
        };
        Some(match (read, winner) {
            (_, Some(Side::Set)) => return None,
            (Ok(_), None) => Err(conflict(current)),
            (Ok(None), _) if row.width.is_some_and(|width| column >= width) => {
                Err("the row ends before this cell; to clear it, add the missing delimiters".to_owned())
            }
            (read, _) => read,
        })
    }

    /// Whether a new card's kind is given. If its id is nearly another's, its numbers alone do not make it a card.
    fn find_kind(&mut self, change: &mut RowChange, id: &str) -> bool {
        if change.values.contains_key(&Key::Kind)
            || change.faults.contains_key(&Key::Kind)
            || self.completion.has_default(Key::Kind)
        {
            return true;
        }
        let near = self.identifier.lookalike(id, |_| true);
        if near.is_none() && self.completion.infer_kind(change) {
            return true;
        }
        let guess = near.map(|near| format!("did you mean `{near}`? If not, ")).unwrap_or_default();
        let fix = format!("{guess}fill it in, or add --default kind=monster");
        let cause = format!("there is no card `{id}`, and a new card needs a `kind`; {fix}");
        self.mistakes.add_quoting(format!("row {}", change.row.number), "", &cause);
        false
    }

    /// An id that only numbers its row would copy a card, or write one over another.
    fn check_names(&mut self, has_a_row: impl Fn(&str) -> bool) {
        let Some(&id_column) = self.columns.by_key.get(&Key::Id) else { return };
        let (cards, by_name) =
            (&self.catalog.cards, format!("find cards by name with --column '{}='", self.sheet.title(id_column)));
        let trusts_numbers = self.choices.overwrite || self.columns.fingerprint.is_some();
        for (row, edit) in &self.reading.edits {
            let Some(name) = edit.value(Key::Name).map(Value::to_string) else { continue };
            let is_a_number = edit.id.trim_start_matches('#').parse::<u64>().is_ok();
            let cause = match cards.find(&edit.id).map(|card| &cards[card].name) {
                None => {
                    let mut namesakes = self.identifier.named(&name).iter().map(|&card| cards.spelling(card));
                    let Some(other) = namesakes.find(|other| !has_a_row(other)) else { continue };
                    format!(
                        "the name `{name}` is another card's; give the row the id `{other}` or another name, or {by_name}"
                    )
                }
                Some(old)
                    if is_a_number && !trusts_numbers && *old != edit.id && fold_name(old) != fold_name(&name) =>
                {
                    format!("the card of that number is called `{old}`; add --overwrite to rename it, or {by_name}")
                }
                Some(_) => continue,
            };
            self.mistakes.add_quoting(place(*row, &edit.id), "", &cause);
        }
    }
}

pub fn place(row: usize, card: &str) -> String {
    format!("row {row} ({card})")
}

fn conflict(current: Option<&Value>) -> String {
    let now = current.map_or("(none)".to_owned(), Value::to_string);
    format!(
        "it was edited in the sheet, and since the export also in the set, which has `{now}`; choose with --prefer sheet or --prefer set"
    )
}
