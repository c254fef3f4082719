//! From a stretch of a script back to the file that holds it.

use std::ops::Range;

use super::Place;

#[derive(Clone, Debug)]
pub enum ScriptOrigin {
    /// The start of a Rhai file.
    File(Place),
    /// A TOML string, with its quotes.
    Inline(Place),
}

impl ScriptOrigin {
    /// The place of `span`, given in bytes of the script's source.
    pub fn place(&self, span: Range<usize>) -> Place {
        match self {
            ScriptOrigin::File(start) => start.source().place(span),
            ScriptOrigin::Inline(string) => {
                let [start, end] = [span.start, span.end].map(|at| string.span().start + as_written(string.text(), at));
                string.source().place(start..end)
            }
        }
    }

    /// The text on a line of the file that holds the script.
    pub fn line(&self, line: usize) -> Place {
        let (ScriptOrigin::File(place) | ScriptOrigin::Inline(place)) = self;
        let on_one_line = matches!(self, ScriptOrigin::Inline(_)) && !place.text().contains('\n');
        if on_one_line { place.clone() } else { place.source().line(line) }
    }
}

/// Where byte `offset` of a TOML string's value stands in the string as it was written.
fn as_written(written: &str, offset: usize) -> usize {
    let quotes = if written.starts_with("'''") || written.starts_with("\"\"\"") { 3 } else { 1 };
    let mut at = quotes + usize::from(quotes == 3 && written[3..].starts_with('\n'));
    if !written.starts_with('"') {
        return at + offset;
    }
    let mut decoded = 0;
    loop {
        let rest = written.get(at..).unwrap_or_default();
        let code_point = |digits: usize| {
            let code = rest.get(2..2 + digits).and_then(|hex| u32::from_str_radix(hex, 16).ok());
            (2 + digits, code.and_then(char::from_u32).map_or(1, char::len_utf8))
        };
        let (taken, given) = match rest.as_bytes() {
            [b'\\', b' ' | b'\t' | b'\n', ..] => (rest.len() - rest[1..].trim_ascii_start().len(), 0),
            _ if decoded >= offset => return at,
            [b'\\', b'x', ..] => code_point(2),
            [b'\\', b'u', ..] => code_point(4),
            [b'\\', b'U', ..] => code_point(8),
            [b'\\', ..] => (2, 1),
            _ => rest.chars().next().map_or((0, offset), |c| (c.len_utf8(), c.len_utf8())),
        };
        at += taken;
        decoded += given;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_pass_quotes_and_escapes() {
        for (written, offset) in [("'abX'", 2), ("'''\nabX'''", 2), (r#""\"\u00e9X""#, 3), ("\"\"\"a\\\n  X\"\"\"", 1)]
        {
            assert_eq!(Some(as_written(written, offset)), written.find('X'), "{written}");
        }
    }
}
