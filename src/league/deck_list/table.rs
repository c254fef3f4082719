//! A deck as a spreadsheet saves it, or as `deck show --csv` prints it.

use super::{SEPARATORS, bare};

/// Each in the order of preference.
const CARD_COLUMNS: [&str; 3] = ["id", "card", "name"];
const COUNT_COLUMNS: [&str; 4] = ["count", "copies", "qty", "quantity"];

/// Each row's line, from 1, and its card as a list would have it. `None` if no line is a table's header.
/// Titles above the header are passed over.
pub fn entries(lines: &[&str]) -> Option<Vec<(usize, String)>> {
    let under_header = |at: usize| SEPARATORS.into_iter().find_map(|separator| rows(lines, at, separator));
    (0..lines.len()).find_map(under_header)
}

fn rows(lines: &[&str], header_at: usize, separator: char) -> Option<Vec<(usize, String)>> {
    let header: Vec<&str> = lines[header_at].split(separator).map(bare).collect();
    let column =
        |names: &[&str]| names.iter().find_map(|name| header.iter().position(|title| title.eq_ignore_ascii_case(name)));
    let (card, count) = (column(&CARD_COLUMNS).filter(|_| header.len() > 1)?, column(&COUNT_COLUMNS));
    let body = lines[header_at + 1..].join("\n");
    let mut format = csv::ReaderBuilder::new();
    format.delimiter(separator as u8).has_headers(false).flexible(true);
    let (mut entries, mut line, mut counted_to) = (Vec::new(), header_at + 2, 0);
    for row in format.from_reader(body.as_bytes()).into_records() {
        let row = row.ok()?;
        // The reader's position is in front of any blank lines that it passed over.
        let start = body.len() - body.get(row.position()?.byte() as usize..)?.trim_start_matches('\n').len();
        line += body[counted_to..start].matches('\n').count();
        counted_to = start;
        let cell = |column: usize| row.get(column).map_or("", bare);
        if !cell(0).starts_with("# ") && !cell(card).is_empty() {
            entries.push((line, format!("{} {}", count.map_or("", cell), cell(card))));
        }
    }
    Some(entries)
}
