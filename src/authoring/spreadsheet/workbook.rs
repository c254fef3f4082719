//! `.xlsx` and `.ods` files.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;

use calamine::{Data, Ods, OdsError, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use super::header::SEARCHED_ROWS;
use super::package::Package;
use super::{Cell, Header, Layout, Row, Spreadsheet, too_large};
use crate::authoring::Refusal;
use crate::catalog::limits;
use crate::text::{fold, hint};

/// calamine reads `.xls` too, but panics on a damaged one.
enum Book<'a> {
    Xlsx(Box<Xlsx<Cursor<&'a [u8]>>>),
    Ods(Box<Ods<Cursor<&'a [u8]>>>),
}

/// The cells of one sheet by row and column, both from 0. A workbook is compressed, so their size is counted.
#[derive(Default)]
struct Grid {
    cells: BTreeMap<(u32, u32), Cell>,
    bytes: usize,
}

/// `None` if the bytes are no workbook.
pub fn parse(bytes: &[u8], layout: &Layout) -> Result<Option<Spreadsheet>, Refusal> {
    let package = Package::inspect(bytes)?;
    let book = match (Xlsx::new(Cursor::new(bytes)), Ods::new(Cursor::new(bytes))) {
        (_, Ok(book)) => Book::Ods(Box::new(book)),
        (Ok(book), _) => Book::Xlsx(Box::new(book)),
        (Err(XlsxError::Password), _) | (_, Err(OdsError::Password)) => return Err(unreadable("it has a password")),
        _ => return Ok(None),
    };
    choose(book, &package, layout).map(Some)
}

/// Why a file that is named like a workbook is none.
pub fn fault(name: &Path, bytes: &[u8]) -> Option<Refusal> {
    match name.extension()?.to_ascii_lowercase().to_str()? {
        "xlsx" | "xlsm" => Xlsx::new(Cursor::new(bytes)).err().map(unreadable),
        "ods" => Ods::new(Cursor::new(bytes)).err().map(unreadable),
        "xls" | "xlsb" | "numbers" => Some(unreadable("that format is not supported")),
        _ => None,
    }
}

pub fn unreadable(error: impl std::fmt::Display) -> Refusal {
    Refusal::new(format!("it is not a readable workbook ({error}); save it again as .xlsx, .ods or CSV"))
}

/// The sheet that the user names, or else the only visible one that may hold cards.
fn choose(mut book: Book, package: &Package, layout: &Layout) -> Result<Spreadsheet, Refusal> {
    let all = match &book {
        Book::Xlsx(book) => book.sheets_metadata(),
        Book::Ods(book) => book.sheets_metadata(),
    };
    let sheets: Vec<_> = all.iter().filter(|s| s.typ == SheetType::WorkSheet).cloned().collect();
    let is_wanted = |sheet: &&calamine::Sheet| match &layout.sheet {
        Some(name) => fold(&sheet.name) == fold(name),
        None => sheet.visible == SheetVisible::Visible,
    };
    if let Some(name) = layout.sheet.as_ref().filter(|_| !sheets.iter().any(|sheet| is_wanted(&sheet))) {
        let hint = hint(name, sheets.iter().map(|sheet| sheet.name.as_str()));
        return Err(Refusal::new(format!("it has no sheet `{name}`; {hint}")));
    }
    let (mut names, mut chosen) = (Vec::new(), Vec::new());
    for sheet in sheets.iter().filter(is_wanted) {
        let rows = grid(&mut book, package, &sheet.name)?.rows();
        let may_hold_cards = may_hold_cards(&rows, layout);
        if may_hold_cards || (names.is_empty() && rows.len() > chosen.len()) {
            chosen = rows;
        }
        names.extend(may_hold_cards.then_some(sheet.name.as_str()));
    }
    if names.len() > 1 {
        return Err(Refusal::new(format!(
            "the sheets `{}` may all hold cards; pick one with --sheet",
            names.join("`, `")
        )));
    }
    let header = Header::find(&chosen, &layout.columns).ok_or_else(|| Header::missing(&chosen))?;
    let mut table = Spreadsheet::below(header, chosen);
    if let ([name], 2.., None) = (&names[..], sheets.len(), &layout.sheet) {
        table.notes.push(format!("of its {} sheets, only `{name}` was read", sheets.len()));
    }
    Ok(table)
}

/// A sheet counts even if its column of names is not recognised, or a lesser sheet would be read in its place.
fn may_hold_cards(rows: &[Row], layout: &Layout) -> bool {
    let mut with_rows_below = rows.iter().take(SEARCHED_ROWS.min(rows.len().saturating_sub(1)));
    with_rows_below.any(|row| row.cells.len() > 1 && Header::of(row, &layout.columns).keys().next().is_some())
}

fn grid(book: &mut Book, package: &Package, name: &str) -> Result<Grid, Refusal> {
    let mut grid = Grid::default();
    let merges = match book {
        Book::Xlsx(book) => {
            let mut reader = book.worksheet_cells_reader(name).map_err(unreadable)?;
            while let Some(found) = reader.next_cell_with_formula_metadata().map_err(unreadable)? {
                let (data, is_formula) = (Data::from(found.value), found.formula.is_some());
                let is_stale = is_formula && (data == Data::Empty || package.wants_recalculation);
                grid.put(found.pos, if is_stale { uncalculated() } else { cell(&data) })?;
            }
            drop(reader);
            book.merge_cells_by_sheet_name(name).map_err(unreadable)?
        }
        Book::Ods(book) => {
            let values = book.worksheet_range(name).map_err(unreadable)?;
            used_cells(&values).try_for_each(|(at, data)| grid.put(at, cell(data)))?;
            for (at, _) in used_cells(&book.worksheet_formula(name).map_err(unreadable)?) {
                if values.get_value(at).is_none_or(|value| *value == Data::Empty) {
                    grid.put(at, uncalculated())?;
                }
            }
            package.ods_merges.get(name).cloned().unwrap_or_default()
        }
    };
    // A cell merged down several rows stands for each of them.
    for merged in merges {
        let (first, column) = merged.start;
        let Some(cell) = grid.cells.get(&merged.start).cloned() else { continue };
        for row in (first..=merged.end.0).skip(1) {
            grid.put((row, column), cell.clone())?;
        }
    }
    Ok(grid)
}

/// With their places in the sheet, not in the range.
fn used_cells<T: calamine::CellType>(range: &calamine::Range<T>) -> impl Iterator<Item = ((u32, u32), &T)> {
    let (top, left) = range.start().unwrap_or_default();
    range.used_cells().map(move |(row, column, cell)| ((top + row as u32, left + column as u32), cell))
}

fn uncalculated() -> Cell {
    let fix = "open the workbook in a spreadsheet program and save it, as it asks to be recalculated";
    Cell::Unusable { what: "a formula that was never calculated".to_owned(), fix }
}

fn cell(data: &Data) -> Cell {
    match data {
        Data::Int(number) => Cell::Number(*number as f64),
        Data::Float(number) => Cell::Number(*number),
        Data::Error(error) => Cell::error(error),
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => Cell::Unusable {
            what: "a date or a time".to_owned(),
            fix: "if the spreadsheet made that of what you typed, type it again after a '",
        },
        Data::String(_) | Data::Bool(_) | Data::Empty => Cell::Text(data.to_string()),
    }
}

impl Grid {
    fn put(&mut self, position: (u32, u32), cell: Cell) -> Result<(), Refusal> {
        if cell.is_blank() {
            return Ok(());
        }
        self.bytes += size_of::<f64>() + if let Cell::Text(text) = &cell { text.len() } else { 0 };
        self.cells.insert(position, cell);
        if self.bytes > limits::FILE_BYTES { Err(too_large()) } else { Ok(()) }
    }

    fn rows(self) -> Vec<Row> {
        let mut rows: Vec<Row> = Vec::new();
        for ((row, column), cell) in self.cells {
            let (number, cell) = (row as usize + 1, (column as usize, cell));
            match rows.last_mut() {
                Some(last) if last.number == number => last.cells.push(cell),
                _ => rows.push(Row { number, cells: vec![cell], width: None }),
            }
        }
        rows
    }
}
