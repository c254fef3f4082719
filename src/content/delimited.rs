//! CSV and its relatives as records that know where they stand.

pub const DELIMITERS: [u8; 4] = *b",;\t|";

/// Text in which every line ends in `\n`.
pub struct Delimited(String);

#[derive(Debug, PartialEq, Eq)]
pub struct Record {
    /// From 1, as a spreadsheet counts them: a cell may hold line breaks.
    pub row: usize,
    /// The line on which it starts, from 1.
    pub line: usize,
    pub fields: Vec<String>,
    /// The first field with a `"` that is not closed or not doubled. It may have swallowed the rows after it.
    pub misquoted: Option<usize>,
}

impl Delimited {
    pub fn new(text: &str) -> Delimited {
        let text = text.trim_end_matches('\u{1a}').replace("\r\r\n", "\n").replace("\r\n", "\n");
        Delimited(text.replace('\r', "\n") + "\n")
    }

    /// Empty lines are counted, and give no record.
    pub fn records(&self, delimiter: u8) -> impl Iterator<Item = Record> {
        let mut format = csv::ReaderBuilder::new();
        let mut reader = format.delimiter(delimiter).has_headers(false).flexible(true).from_reader(self.0.as_bytes());
        let (mut record, mut start, mut row, mut next_line) = (csv::StringRecord::new(), 0, 0, 1);
        std::iter::from_fn(move || {
            // Valid UTF-8 in memory, with rows of any length, cannot fail to read.
            reader.read_record(&mut record).ok().filter(|&found| found)?;
            let end = reader.position().byte() as usize;
            let source = self.0.get(start..end)?.trim_start_matches('\n');
            let empty_lines = end - start - source.len();
            let line = next_line + empty_lines;
            (start, row, next_line) = (end, row + empty_lines + 1, line + source.matches('\n').count());
            Some(Record {
                row,
                line,
                fields: record.iter().map(unpadded).collect(),
                misquoted: misquoted(&record, source),
            })
        })
    }
}

/// After a space, as in `a, "b"`, the reader takes quotes for text.
fn unpadded(field: &str) -> String {
    let quoted = || field.strip_prefix(' ')?.trim().strip_prefix('"')?.strip_suffix('"');
    quoted().map_or_else(|| field.to_owned(), |inner| inner.replace("\"\"", "\""))
}

/// The reader forgives every misplaced quote, so each field is looked up in `source` as it should be written.
fn misquoted(record: &csv::StringRecord, mut source: &str) -> Option<usize> {
    record.iter().position(|field| {
        let field = field.trim_end_matches(' ');
        let rest = match source.strip_prefix('"') {
            Some(inside) => inside
                .strip_prefix(&field.replace('"', "\"\""))
                .and_then(|rest| rest.trim_start_matches(' ').strip_prefix('"')),
            None => source.strip_prefix(field),
        };
        rest.map(|rest| source = rest.trim_start_matches(' ').get(1..).unwrap_or("")).is_none()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn records(text: &str) -> Vec<Record> {
        Delimited::new(text).records(b',').collect()
    }

    #[test]
    fn rows_and_lines_are_counted_apart() {
        let found = records("a\r\n\r\n\"b\r\nc\",d\re");
        assert_eq!(Vec::from_iter(found.iter().map(|record| (record.row, record.line))), [(1, 1), (3, 3), (4, 5)]);
    }

    #[test]
    fn only_a_misplaced_quote_is_a_flaw() {
        for sound in ["5\" tall,\"a \"\"b\"\" \" , \"c\"", "\"\",,\"a,\nb\""] {
            assert_eq!(records(sound)[0].misquoted, None, "{sound}");
        }
        for flawed in ["a,\"open", "a,\"open\nb,\"shut\"", "a,\"one\nb,\"two\n", "a,\"Run\" he said"] {
            assert_eq!(records(flawed)[0].misquoted, Some(1), "{flawed}");
        }
    }
}
