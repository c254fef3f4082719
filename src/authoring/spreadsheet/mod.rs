//! Finds the table of cards in whatever a spreadsheet program saved.

mod delimited;
mod header;
mod number;
mod package;
mod workbook;

use std::path::Path;

pub use header::{Claim, Header, Meaning, Title, Told};
pub use number::Notation;

use super::{Refusal, vocabulary};
use crate::catalog::limits;
use crate::content::Encoding;
use crate::text::{hint, looks_like_a_formula};

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Text(String),
    /// Only a workbook knows that a cell is a number.
    Number(f64),
    /// What it holds in place of a value, and what to do about that.
    Unusable {
        what: String,
        fix: &'static str,
    },
}

impl Cell {
    pub fn error(error: impl std::fmt::Display) -> Cell {
        let fix = "mend its formula; text that starts with = + - @ needs a ' first";
        Cell::Unusable { what: format!("the spreadsheet error `{error}`"), fix }
    }

    pub fn is_blank(&self) -> bool {
        matches!(self, Cell::Text(text) if trimmed(text).is_empty())
    }

    /// The export writes a real `-` as `'-`.
    pub fn is_placeholder(&self) -> bool {
        matches!(self, Cell::Text(text) if vocabulary::is_placeholder(trimmed(text)))
    }
}

/// Without padding, and without the `'` that keeps a spreadsheet from running the text.
impl std::fmt::Display for Cell {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Cell::Text(text) => {
                let guarded = trimmed(text).strip_prefix('\'').filter(|rest| looks_like_a_formula(rest));
                f.write_str(trimmed(guarded.unwrap_or(text)))
            }
            Cell::Number(number) => number.fmt(f),
            Cell::Unusable { what, .. } => f.write_str(what),
        }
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

    /// `#12` is a card's number, and `#REF!` a mistake.
    pub fn is_a_comment(&self) -> bool {
        let Some(Cell::Text(text)) = self.cell(0) else { return false };
        let text = trimmed(text);
        let is_a_number = text.trim_start_matches('#').starts_with(|c: char| c.is_ascii_digit());
        let is_a_rule = self.cells.len() == 1 && text.bytes().all(|byte| byte == b'#');
        is_a_rule
            || text.starts_with("//")
            || (text.starts_with('#') && !is_a_number && !vocabulary::is_formula_error(text))
    }
}

#[derive(Debug)]
pub struct Spreadsheet {
    pub header: Header,
    /// The rows below the header that hold anything.
    pub rows: Vec<Row>,
    /// What was passed over.
    pub notes: Vec<String>,
}

/// What the user says of a file.
#[derive(Debug, Default)]
pub struct Layout {
    pub sheet: Option<String>,
    pub encoding: Encoding,
    pub columns: Vec<Told>,
}

impl Spreadsheet {
    /// Whatever calamine does not take for a workbook is text. The file's `name` only picks the error to show.
    pub fn parse(name: &Path, bytes: &[u8], layout: &Layout) -> Result<Spreadsheet, Refusal> {
        if bytes.len() > limits::FILE_BYTES {
            return Err(too_large());
        }
        let sheet = match workbook::parse(bytes, layout)? {
            Some(sheet) => sheet,
            None => {
                let text = layout.encoding.decode(bytes).map_err(|error| Refusal::new(format!("it {error}")));
                let sheet = text.and_then(|text| delimited::parse(&text, &layout.columns));
                let sheet = sheet.map_err(|refusal| workbook::fault(name, bytes).unwrap_or(refusal))?;
                if layout.sheet.is_some() {
                    return Err(Refusal::new("it is a text file, which has no sheets; leave out --sheet"));
                }
                sheet
            }
        };
        if let Some((title, _)) = layout.columns.iter().find(|(title, _)| !sheet.header.has(title)) {
            let hint = hint(title, sheet.header.titles.iter().map(|title| title.text.as_str()));
            return Err(Refusal::new(format!("--column: row {} has no title `{title}`; {hint}", sheet.header.row)));
        }
        Ok(sheet)
    }

    /// The cells of a column that hold text.
    pub fn texts(&self, column: usize) -> impl Iterator<Item = &str> {
        let cells = self.rows.iter().filter(|row| !row.is_a_comment()).filter_map(move |row| row.cell(column));
        cells.filter_map(|cell| if let Cell::Text(text) = cell { Some(trimmed(text)) } else { None })
    }

    /// What `--column` calls a column.
    pub fn title(&self, column: usize) -> String {
        let title = self.header.titles.iter().find(|title| title.column == column && !title.text.is_empty());
        title.map_or_else(|| column_letters(column), |title| title.text.clone())
    }

    fn below(header: Header, rows: impl IntoIterator<Item = Row>) -> Spreadsheet {
        let is_a_rule =
            |row: &Row| row.cells.iter().all(|(_, cell)| cell.to_string().chars().all(|c| "-:=".contains(c)));
        let cards =
            rows.into_iter().filter(|row| row.number > header.row && !header.is_repeated_by(row) && !is_a_rule(row));
        // One more than may be imported, so that the limit is reported.
        let rows = cards.take(limits::CARDS + 1).collect();
        Spreadsheet { header, rows, notes: Vec::new() }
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
