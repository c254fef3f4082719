//! Texts, and places in them.

use std::ops::Range;
use std::sync::Arc;

/// Characters are counted ahead for blocks of this many bytes, so that a long line makes no column slow.
const BLOCK: usize = 256;

/// A file's text, with every line ended by `\n`.
#[derive(Debug)]
pub struct Source {
    name: String,
    text: String,
    line_starts: Vec<usize>,
    chars_before_block: Vec<usize>,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Arc<Source> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let mut chars_before_block = vec![0];
        for (index, block) in text.as_bytes().chunks(BLOCK).enumerate() {
            chars_before_block.push(chars_before_block[index] + count_chars(block));
        }
        Arc::new(Source { name: name.to_owned(), text, line_starts, chars_before_block })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn place(self: &Arc<Source>, span: Range<usize>) -> Place {
        let start = self.text.floor_char_boundary(span.start);
        Place { source: Arc::clone(self), span: start..self.text.ceil_char_boundary(span.end).max(start) }
    }

    /// The text of a line, counted from 1, without the space around it.
    pub fn line(self: &Arc<Source>, line: usize) -> Place {
        let start = self.line_starts[line.clamp(1, self.line_starts.len()) - 1];
        let text = self.text[start..].lines().next().unwrap_or_default().trim_end();
        self.place(start + text.len() - text.trim_start().len()..start + text.len())
    }

    fn chars_before(&self, at: usize) -> usize {
        self.chars_before_block[at / BLOCK] + count_chars(&self.text.as_bytes()[at - at % BLOCK..at])
    }
}

fn count_chars(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
}

/// A stretch of one file.
#[derive(Clone)]
pub struct Place {
    source: Arc<Source>,
    span: Range<usize>,
}

impl Place {
    /// Stands for a whole file or folder, whose text is not at hand.
    pub fn of_file(name: &str) -> Place {
        Source::new(name, "").place(0..0)
    }

    /// The path inside the game folder, or what a patch is called.
    pub fn file(&self) -> &str {
        &self.source.name
    }

    /// From 1.
    pub fn line(&self) -> usize {
        self.source.line_starts.partition_point(|&start| start <= self.span.start)
    }

    /// From 1, in characters.
    pub fn column(&self) -> usize {
        self.source.chars_before(self.span.start) - self.source.chars_before(self.line_span().start) + 1
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.span.clone()]
    }

    /// The text of the whole file, with `replacement` in this place.
    pub fn file_with(&self, replacement: &str) -> String {
        [&self.source.text[..self.span.start], replacement, &self.source.text[self.span.end..]].concat()
    }

    /// Its bytes in the file's text with the line ends as they were written. `None` if that is another text.
    pub fn span_in(&self, written: &str) -> Option<Range<usize>> {
        let breaks = written.match_indices("\r\n").enumerate().map(|(earlier, (at, _))| at - earlier);
        let [start, end] = [self.span.start, self.span.end]
            .map(|at| at + breaks.clone().take_while(|&line_end| line_end < at).count());
        (written.get(start..end)?.replace("\r\n", "\n") == self.text()).then_some(start..end)
    }

    pub(super) fn source(&self) -> &Arc<Source> {
        &self.source
    }

    pub(super) fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The line on which it starts, without the line break.
    pub(super) fn line_span(&self) -> Range<usize> {
        let (line, starts) = (self.line(), &self.source.line_starts);
        starts[line - 1]..starts.get(line).map_or(self.source.text.len(), |next| next - 1)
    }
}

impl std::fmt::Debug for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}:{}", self.file(), self.line(), self.column())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_on_lines_of_any_length() {
        let source = Source::new("f", &format!("one\r\n{}x", "é".repeat(1000)));
        let end = source.text().len();
        assert_eq!(format!("{:?}", source.place(end - 1..end)), "f:2:1001");
        assert_eq!(format!("{:?}", source.place(end + 5..end + 9)), "f:2:1002");
    }
}
