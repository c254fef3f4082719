//! Aligned columns without borders.

use textwrap::core::display_width;

use crate::cli::play::console::WIDTH;

const GAP: &str = "  ";
/// The last column moves to a line of its own rather than be squeezed below this.
const NARROWEST: usize = 16;

/// Rows of cells, of which the last is wrapped. Columns that are empty in every row take no room.
pub fn columns(rows: &[Vec<String>]) -> Vec<String> {
    let padded = rows.first().map_or(0, |row| row.len() - 1);
    let widest = |column: usize| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..padded).map(widest).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).filter(|&(_, &width)| width > 0);
        let lead: String =
            cells.map(|(cell, width)| format!("{GAP}{cell}{}", " ".repeat(width - display_width(cell)))).collect();
        let (last, indent) = (&row[padded], display_width(&lead) + GAP.len());
        if last.is_empty() {
            lead.trim_end().to_owned()
        } else if indent + NARROWEST.min(display_width(last)) > WIDTH {
            format!("{}\n{}", lead.trim_end(), hanging("", 9, last))
        } else {
            hanging(&(lead + GAP), indent, last)
        }
    };
    rows.iter().map(line).collect()
}

/// As many items to a line as fit, in columns of one width.
pub fn grid(items: &[String]) -> Vec<String> {
    let width = items.iter().map(|item| display_width(item)).max().unwrap_or(0);
    let line = |items: &[String]| items.iter().map(|item| format!("{GAP}{item:width$}")).collect::<String>();
    items.chunks((WIDTH / (width + GAP.len())).max(1)).map(|items| line(items).trim_end().to_owned()).collect()
}

/// `text` after `lead`, wrapped so that all of it stands `indent` columns in.
pub fn hanging(lead: &str, indent: usize, text: &str) -> String {
    let margin = " ".repeat(indent);
    let first = if lead.is_empty() { &margin } else { lead };
    textwrap::fill(text, textwrap::Options::new(WIDTH).initial_indent(first).subsequent_indent(&margin))
}

/// Users' text, safe for a terminal and on one line.
pub fn inline(text: &str) -> String {
    crate::text::printable(text).split_whitespace().collect::<Vec<_>>().join(" ")
}
