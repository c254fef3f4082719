//! Finds the table of cards in whatever a spreadsheet program saved.

mod delimited;
mod header;
mod number;
mod packing;
mod workbook;

use std::collections::BTreeSet;

pub use header::Header;
pub use number::Notation;

use super::{Key, Refusal};
use crate::catalog::{Keyword, limits};
use crate::text::{fold, nearest};

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Text(String),
    /// Only a workbook knows that a cell is a number.
    Number(f64),
    /// What it holds in place of a usable value.
    Unusable(String),
}

impl Cell {
    pub fn is_blank(&self) -> bool {
        matches!(self, Cell::Text(text) if trimmed(text).is_empty())
    }
}

/// Without the spaces around it, the invisible ones of pasted text included.
pub fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}'))
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    /// As the spreadsheet program counts them.
    pub number: usize,
    /// The cells that are not blank, each with its column from 0, from left to right.
    pub cells: Vec<(usize, Cell)>,
    /// How many cells a line of text has, blank ones included. A workbook's rows have no end.
    pub width: Option<usize>,
}

impl Row {
    pub fn cell(&self, column: usize) -> Option<&Cell> {
        self.cells.binary_search_by_key(&column, |(at, _)| *at).ok().map(|found| &self.cells[found].1)
    }
}

#[derive(Debug)]
pub struct Spreadsheet {
    pub header: Header,
    /// The rows below the header that hold anything.
    pub rows: Vec<Row>,
    /// The decimal mark that its kind of file suggests.
    pub decimal_mark: char,
    /// What was assumed or passed over.
    pub notes: Vec<String>,
}

impl Spreadsheet {
    /// The bytes decide the format, not the file's name. `tab` picks one sheet of a workbook.
    pub fn parse(bytes: &[u8], tab: Option<&str>) -> Result<Spreadsheet, Refusal> {
        if bytes.len() > limits::FILE_BYTES {
            return Err(too_large());
        }
        if bytes.starts_with(b"PK\x03\x04") {
            workbook::parse(bytes, tab)
        } else if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            Err(Refusal::new("it is an old .xls workbook, or has a password; save it as .xlsx or CSV without one"))
        } else if tab.is_some() {
            Err(Refusal::new("it is a text file, which has no sheets; leave out --sheet"))
        } else {
            delimited::parse(bytes)
        }
    }

    /// The title of each column that is passed over, or its letters if it has none.
    pub fn ignored_columns(&self) -> Vec<String> {
        let columns = self.rows.iter().flat_map(|row| &row.cells).map(|(column, _)| *column);
        let untitled: BTreeSet<usize> = columns.filter(|&at| !self.header.has_title_at(at)).collect();
        let untitled = untitled.into_iter().map(|column| format!("{} (no title)", column_letters(column)));
        self.header.unknown.iter().map(|(_, title)| title.clone()).chain(untitled).collect()
    }

    /// The key without a column that `title` may be a slip for.
    pub fn key_like(&self, title: &str) -> Option<&'static str> {
        let absent = || Key::ALL.iter().filter(|&&key| self.header.column(key).is_none()).map(|key| key.word());
        nearest(title, absent()).or_else(|| absent().find(|word| word.len() > 3 && fold(title).contains(word)))
    }

    fn below(header: Header, rows: impl IntoIterator<Item = Row>, decimal_mark: char) -> Spreadsheet {
        let cards = rows.into_iter().filter(|row| row.number > header.row && !header.is_repeated_by(row));
        // One more than may be imported, so that the limit is reported.
        let rows = cards.take(limits::CARDS + 1).collect();
        Spreadsheet { header, rows, decimal_mark, notes: Vec::new() }
    }
}

fn too_large() -> Refusal {
    Refusal::new(format!("it holds more than the limit of {} MiB", limits::FILE_BYTES >> 20))
}

/// `0` is column A.
pub fn column_letters(column: usize) -> String {
    let letter = char::from(b'A' + (column % 26) as u8);
    if column < 26 { letter.to_string() } else { format!("{}{letter}", column_letters(column / 26 - 1)) }
}
