//! `.xlsx` and `.ods` files.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Seek};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};

use super::{Cell, Header, Row, Spreadsheet, packing, too_large};
use crate::authoring::Refusal;
use crate::catalog::limits;
use crate::text::{fold, hint};

/// The cells of one sheet by row and column, both from 0. A workbook is compressed, so their size is counted.
#[derive(Default)]
struct Grid {
    cells: BTreeMap<(u32, u32), Cell>,
    bytes: usize,
}

pub fn parse(bytes: &[u8], tab: Option<&str>) -> Result<Spreadsheet, Refusal> {
    const ODS_MARK: &[u8] = b"opendocument.spreadsheet";
    packing::check(bytes)?;
    if bytes.windows(ODS_MARK.len()).take(128).any(|window| window == ODS_MARK) {
        choose(Ods::new(Cursor::new(bytes)).map_err(unreadable)?, tab, ods_grid)
    } else {
        choose(Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?, tab, xlsx_grid)
    }
}

pub fn unreadable(error: impl std::fmt::Display) -> Refusal {
    Refusal::new(format!("it is not a readable .xlsx or .ods workbook ({error}); save it again, or as CSV"))
}

/// The sheet named `tab`, or else the only visible one with a table of cards.
fn choose<File: Read + Seek, Book: Reader<File>>(
    mut book: Book,
    tab: Option<&str>,
    grid: fn(&mut Book, &str) -> Result<Grid, Refusal>,
) -> Result<Spreadsheet, Refusal> {
    let sheets: Vec<_> = book.sheets_metadata().iter().filter(|s| s.typ == SheetType::WorkSheet).cloned().collect();
    let is_wanted = |sheet: &&calamine::Sheet| match tab {
        Some(tab) => fold(&sheet.name) == fold(tab),
        None => sheet.visible == SheetVisible::Visible,
    };
    if let Some(tab) = tab.filter(|_| !sheets.iter().any(|sheet| is_wanted(&sheet))) {
        let hint = hint(tab, sheets.iter().map(|sheet| sheet.name.as_str()));
        return Err(Refusal::new(format!("it has no sheet `{tab}`; {hint}")));
    }
    let (mut names, mut table) = (Vec::new(), None);
    for sheet in sheets.iter().filter(is_wanted) {
        let rows = grid(&mut book, &sheet.name)?.rows();
        if let Some(header) = Header::find(&rows).filter(|header| header.known.len() > 1 || sheets.len() == 1) {
            names.push(sheet.name.as_str());
            table = Some(Spreadsheet::below(header, rows, '.'));
        }
    }
    let mut table = table.ok_or_else(Header::missing)?;
    if names.len() > 1 {
        return Err(Refusal::new(format!("the sheets `{}` all hold cards; pick one with --sheet", names.join("`, `"))));
    }
    if sheets.len() > 1 && tab.is_none() {
        table.notes.push(format!("of its {} sheets, only `{}` was read", sheets.len(), names[0]));
    }
    Ok(table)
}

fn xlsx_grid(book: &mut Xlsx<Cursor<&[u8]>>, name: &str) -> Result<Grid, Refusal> {
    let mut grid = Grid::default();
    let mut reader = book.worksheet_cells_reader(name).map_err(unreadable)?;
    while let Some(found) = reader.next_cell_with_formula_metadata().map_err(unreadable)? {
        let cell = match Data::from(found.value) {
            Data::Empty if found.formula.is_some() => Cell::Unusable("a formula that was never calculated".to_owned()),
            data => cell(&data),
        };
        grid.put(found.pos, cell)?;
    }
    drop(reader);
    // A cell merged down several rows stands for each of them.
    for merged in book.merge_cells_by_sheet_name(name).map_err(unreadable)? {
        let (first, column) = merged.start;
        let Some(cell) = grid.cells.get(&merged.start).cloned() else { continue };
        for row in (first..=merged.end.0).skip(1) {
            grid.put((row, column), cell.clone())?;
        }
    }
    Ok(grid)
}

fn ods_grid(book: &mut Ods<Cursor<&[u8]>>, name: &str) -> Result<Grid, Refusal> {
    let mut grid = Grid::default();
    let range = book.worksheet_range(name).map_err(unreadable)?;
    let (top, left) = range.start().unwrap_or_default();
    for (row, column, data) in range.used_cells() {
        grid.put((top + row as u32, left + column as u32), cell(data))?;
    }
    Ok(grid)
}

fn cell(data: &Data) -> Cell {
    match data {
        Data::Int(number) => Cell::Number(*number as f64),
        Data::Float(number) => Cell::Number(*number),
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => {
            Cell::Unusable("a date or a time, which the spreadsheet may have made of what was typed".to_owned())
        }
        Data::String(_) | Data::Bool(_) | Data::Error(_) | Data::Empty => Cell::Text(data.to_string()),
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
