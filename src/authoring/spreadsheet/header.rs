//! The row that names the columns.

use super::{Cell, Row, trimmed};
use crate::authoring::{Key, Refusal};
use crate::catalog::Keyword;

/// Titles and notes above the header may take this many rows.
pub const SEARCHED_ROWS: usize = 50;

#[derive(Clone, Debug)]
pub struct Header {
    pub row: usize,
    pub known: Vec<(usize, Key)>,
    pub unknown: Vec<(usize, String)>,
    pub width: Option<usize>,
}

impl Header {
    /// The first row with an `id` or a `name` column, and no fewer known columns than any other.
    pub fn find(rows: &[Row]) -> Option<Header> {
        let candidates = rows.iter().take(SEARCHED_ROWS).map(Header::of);
        let naming = candidates.filter(|header| header.column(Key::Id).or(header.column(Key::Name)).is_some());
        naming.rev().max_by_key(|header| header.known.len())
    }

    pub fn missing() -> Refusal {
        Refusal::new("it has no header row with an `id` or a `name` column; `card list --csv` writes one to start from")
    }

    fn of(row: &Row) -> Header {
        let mut header = Header { row: row.number, known: Vec::new(), unknown: Vec::new(), width: row.width };
        for (column, cell) in &row.cells {
            let title = match cell {
                Cell::Text(text) | Cell::Unusable(text) => trimmed(text).to_owned(),
                Cell::Number(number) => number.to_string(),
            };
            match Key::parse(&title) {
                Some(key) => header.known.push((*column, key)),
                None => header.unknown.push((*column, title)),
            }
        }
        header
    }

    pub fn column(&self, key: Key) -> Option<usize> {
        self.known.iter().find(|(_, known)| *known == key).map(|&(column, _)| column)
    }

    pub fn has_title_at(&self, column: usize) -> bool {
        self.known.iter().any(|(at, _)| *at == column)
            || self.unknown.binary_search_by_key(&column, |(at, _)| *at).is_ok()
    }

    /// Tables that were pasted below each other bring their headers along.
    pub fn is_repeated_by(&self, row: &Row) -> bool {
        let repeats = |&(column, key): &(usize, Key)| matches!(row.cell(column), Some(Cell::Text(text)) if Key::parse(trimmed(text)) == Some(key));
        self.known.iter().all(repeats)
    }
}
