//! One table, for a terminal or a spreadsheet.

use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, Width, presets};
use textwrap::core::display_width;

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
        self.within(terminal_size::terminal_size_of(std::io::stdout()).map(|(width, _)| width.0))
    }

    /// No word is broken, since people copy ids. Where the words do not fit side by side, the padding goes, and then
    /// the grid.
    fn within(&self, width: Option<u16>) -> String {
        let mut table = comfy_table::Table::new();
        table.load_style(presets::UTF8_FULL_CONDENSED).set_content_arrangement(ContentArrangement::Dynamic);
        table.set_header(self.headers.iter().map(|header| printable(header)));
        for row in &self.rows {
            table.add_row(row.iter().map(|cell| {
                let alignment =
                    if matches!(cell, Cell::Number(_)) { CellAlignment::Right } else { CellAlignment::Left };
                comfy_table::Cell::new(printable(cell.content())).set_alignment(alignment)
            }));
        }
        let Some(width) = width else { return table.to_string() };
        let words: Vec<usize> = (0..self.headers.len()).map(|column| self.longest_word(column)).collect();
        let needed = |padding: u16| 1 + words.iter().map(|word| word + usize::from(2 * padding) + 1).sum::<usize>();
        let Some(padding) = [1, 0].into_iter().find(|&padding| needed(padding) <= width.into()) else {
            return self.as_paragraphs(width.into());
        };
        for (column, &word) in table.column_iter_mut().zip(&words) {
            let least = Width::Fixed(word as u16 + 2 * padding);
            column.set_padding((padding, padding)).set_constraint(ColumnConstraint::LowerBoundary(least));
        }
        table.set_width(width).to_string()
    }

    fn longest_word(&self, column: usize) -> usize {
        let texts = self.rows.iter().filter_map(|row| row.get(column)).map(Cell::content);
        let longest = |text| printable(text).split([' ', '\n']).map(display_width).max();
        texts.chain([&*self.headers[column]]).filter_map(longest).fold(1, usize::max)
    }

    fn as_paragraphs(&self, width: usize) -> String {
        let options = textwrap::Options::new(width)
            .subsequent_indent("  ")
            .word_separator(textwrap::WordSeparator::AsciiSpace)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        let paragraph = |row: &Vec<Cell>| {
            let cells = self.headers.iter().zip(row).filter(|(_, cell)| !cell.content().is_empty());
            let facts: Vec<String> = cells.map(|(header, cell)| format!("{header}: {}", cell.content())).collect();
            textwrap::fill(&printable(&facts.join("; ")).replace('\n', " "), &options)
        };
        self.rows.iter().map(paragraph).collect::<Vec<_>>().join("\n")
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
    fn no_width_breaks_a_word_or_is_passed() {
        let rows = [
            ["basalt-basilisk", "Basalt Basilisk", "rock drake", "50", "", "on the ally at position 3"],
            ["imp", "火の 小鬼", "magic", "1,200", "54.1 to 60.8", "magic-immune,\nguard"],
        ];
        let headers = ["id", "name", "type", "attack", "95% interval", "abilities"];
        let mut table = Table::new(headers);
        rows.into_iter().for_each(|row| table.push(row.map(Cell::from)));
        for width in 20..120 {
            let shown = table.within(Some(width));
            assert!(shown.lines().all(|line| display_width(line) <= width.into()), "{width}\n{shown}");
            let mut words = rows.iter().flatten().chain(&headers).flat_map(|text| text.split_whitespace());
            assert!(words.all(|word| shown.contains(word)), "{width}\n{shown}");
            // The longest words of the columns have 55 characters, and the borders 7.
            assert_eq!(shown.contains('│'), width >= 62, "{width}\n{shown}");
        }
    }

    #[test]
    fn a_terminal_gets_no_control_codes() {
        let mut table = Table::new(["name"]);
        table.push(["\x1b[31mred".into()]);
        for width in [None, Some(15)] {
            assert!(table.within(width).contains("\\u{1b}[31mre"));
        }
    }
}
