//! CSV and its relatives, in the encodings that spreadsheets save.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::header::SEARCHED_ROWS;
use super::{Cell, Header, Row, Spreadsheet};
use crate::authoring::Refusal;

const DELIMITERS: [u8; 4] = *b",;\t|";

pub fn parse(bytes: &[u8]) -> Result<Spreadsheet, Refusal> {
    let (text, encoding) = decode(bytes)?;
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let headers = DELIMITERS.into_iter().rev().filter_map(|delimiter| {
        let top: Vec<Row> = rows(text, delimiter).take(SEARCHED_ROWS).collect();
        Some((delimiter, Header::find(&top)?))
    });
    let (delimiter, header) = headers.max_by_key(|(_, header)| header.known.len()).ok_or_else(Header::missing)?;
    let mut sheet = Spreadsheet::below(header, rows(text, delimiter), if delimiter == b';' { ',' } else { '.' });
    if encoding == WINDOWS_1252 {
        sheet.notes.push("it is not UTF-8, so it was read as Windows-1252".to_owned());
    }
    Ok(sheet)
}

fn decode(bytes: &[u8]) -> Result<(String, &'static Encoding), Refusal> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked_encoding(bytes), 0));
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
    match text {
        Some(text) if !text.contains('\0') => Ok((text.into_owned(), encoding)),
        Some(_) => Err(Refusal::new("it is not text in UTF-8, UTF-16 or Windows-1252; save it as CSV UTF-8 or .xlsx")),
        None => Err(Refusal::new(format!("it starts as {} but is damaged; save it again", encoding.name()))),
    }
}

/// Delimiters and line breaks are ASCII, so in UTF-16 every other byte is often 0.
fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    let zeros_from = |start| bytes.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros_from(0), zeros_from(1)) {
        (even, odd) if odd > even && odd > bytes.len() / 16 => UTF_16LE,
        (even, _) if even > bytes.len() / 16 => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

/// The rows that hold anything.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut record, mut start, mut number) = (csv::StringRecord::new(), 0, 0);
    let all = std::iter::from_fn(move || {
        // Valid UTF-8 in memory, with rows of any length, cannot fail to read.
        reader.read_record(&mut record).ok().filter(|&found| found)?;
        let end = reader.position().byte() as usize;
        let line = text.get(start..end)?.trim_start_matches('\n');
        number += end - start - line.len() + 1;
        start = end;
        let mut rest = line;
        let cells = record.iter().map(|field| cell(field, &mut rest)).enumerate();
        Some(Row { number, cells: cells.filter(|(_, cell)| !cell.is_blank()).collect(), width: Some(record.len()) })
    });
    all.filter(|row| !row.cells.is_empty())
}

/// Reads `field` off the start of `line`. The CSV reader forgives a quote that is never closed, which swallows
/// the rows after it, so the field is compared with how it should have been written.
fn cell(field: &str, line: &mut &str) -> Cell {
    let content = field.trim_end_matches(' ');
    let rest = if line.starts_with('"') {
        let closed = |content: &str| line.strip_prefix(&format!("\"{}\"", content.replace('"', "\"\"")));
        closed(field).or_else(|| (content.len()..field.len()).take(64).find_map(|end| closed(&field[..end])))
    } else {
        line.strip_prefix(field)
    };
    let was_quoted = line.starts_with('"');
    let after = rest.map(|rest| rest.trim_start_matches(' '));
    *line = after.and_then(|after| after.get(1..)).unwrap_or("");
    let padded_quotes = content.trim_start().strip_prefix('"').and_then(|inner| inner.strip_suffix('"'));
    match (rest, padded_quotes) {
        (None, _) if was_quoted => Cell::Unusable("a `\"` that is not closed or not doubled".to_owned()),
        (_, Some(inner)) if !was_quoted => Cell::Text(inner.replace("\"\"", "\"")),
        _ => Cell::Text(field.to_owned()),
    }
}
