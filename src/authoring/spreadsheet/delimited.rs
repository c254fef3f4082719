//! The table in a CSV file or one of its relatives.

use super::header::{SEARCHED_ROWS, Told};
use super::{Cell, Header, Row, Spreadsheet};
use crate::authoring::Refusal;
use crate::content::{DELIMITERS, Delimited, Record};

/// The delimiter is the one that makes the best header.
pub fn parse(text: &str, told: &[Told]) -> Result<Spreadsheet, Refusal> {
    let text = Delimited::new(text);
    let rows = |delimiter| text.records(delimiter).map(row).filter(|row| !row.cells.is_empty());
    let tops = DELIMITERS.map(|delimiter| (delimiter, rows(delimiter).take(SEARCHED_ROWS).collect::<Vec<_>>()));
    let headers = tops.iter().rev().filter_map(|(delimiter, top)| Some((*delimiter, Header::find(top, told)?)));
    match headers.max_by_key(|(_, header)| (header.weight(), header.titles.len())) {
        Some((delimiter, header)) => Ok(Spreadsheet::below(header, rows(delimiter))),
        None => {
            let widest =
                tops.iter().map(|(_, top)| top).max_by_key(|top| top.iter().map(|row| row.cells.len()).sum::<usize>());
            Err(Header::missing(widest.map_or(&[], Vec::as_slice)))
        }
    }
}

fn misquoted_cell() -> Cell {
    let what = "a quotation mark that is not closed or not doubled".to_owned();
    Cell::Unusable { what, fix: "put the cell between two \" and write each \" inside it twice" }
}

fn row(Record { row, fields, misquoted, .. }: Record) -> Row {
    let width = Some(fields.len());
    let cell = |(column, field)| match misquoted {
        Some(flawed) if flawed == column => (column, misquoted_cell()),
        _ => (column, Cell::Text(field)),
    };
    Row {
        number: row,
        cells: fields.into_iter().enumerate().map(cell).filter(|(_, cell)| !cell.is_blank()).collect(),
        width,
    }
}
