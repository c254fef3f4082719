//! One table, for a terminal or a spreadsheet.

use comfy_table::{CellAlignment, ContentArrangement, presets};

use crate::text::{looks_like_a_formula, printable};

/// What a cell holds decides its alignment, and whether a spreadsheet could take it for a formula.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cell {
    Text(String),
    /// A figure that we formatted.
    Number(String),
}

impl Cell {
    pub fn number(figure: impl ToString) -> Cell {
        Cell::Number(figure.to_string())
    }

    fn content(&self) -> &str {
        match self {
            Cell::Text(content) | Cell::Number(content) => content,
        }
    }
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Cell {
        Cell::Text(text.into())
    }
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    headers: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(headers: impl IntoIterator<Item = impl Into<String>>) -> Table {
        Table { headers: headers.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = Cell>) {
        self.rows.push(row.into_iter().collect());
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Wrapped to the terminal's width, if stdout is one.
    pub fn for_people(&self) -> String {
        let mut table = comfy_table::Table::new();
        table.load_style(presets::UTF8_FULL_CONDENSED).set_content_arrangement(ContentArrangement::Dynamic);
        if let Some((width, _)) = terminal_size::terminal_size_of(std::io::stdout()) {
            table.set_width(width.0);
        }
        table.set_header(self.headers.iter().map(|header| printable(header)));
        for row in &self.rows {
            table.add_row(row.iter().map(|cell| {
                let alignment =
                    if matches!(cell, Cell::Number(_)) { CellAlignment::Right } else { CellAlignment::Left };
                comfy_table::Cell::new(printable(cell.content())).set_alignment(alignment)
            }));
        }
        table.to_string()
    }

    pub fn to_csv(&self) -> String {
        let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
        let header: Vec<Cell> = self.headers.iter().map(Cell::from).collect();
        for row in std::iter::once(&header).chain(&self.rows) {
            let fields = row.iter().map(|cell| match cell {
                Cell::Text(text) if looks_like_a_formula(text) => format!("'{text}"),
                cell => cell.content().to_owned(),
            });
            writer.write_record(fields).expect("writing to memory cannot fail");
        }
        String::from_utf8_lossy(&writer.into_inner().expect("writing to memory cannot fail")).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn csv_guards_text_and_leaves_numbers() {
        let mut table = Table::new(["name", "elo"]);
        table.push(["=cmd(), \"x\"".into(), Cell::number(-10)]);
        table.push(["'-1".into(), Cell::number(5)]);
        assert_eq!(table.to_csv(), "name,elo\n\"'=cmd(), \"\"x\"\"\",-10\n''-1,5\n");
    }

    #[test]
    fn a_terminal_gets_no_control_codes() {
        let mut table = Table::new(["name"]);
        table.push(["\x1b[31mred".into()]);
        assert!(table.for_people().contains("\\u{1b}[31mred"));
    }
}
