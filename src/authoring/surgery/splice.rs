//! Replacing stretches of text, and the comma and line work around the items of a TOML table or list.

use std::ops::Range;

use crate::order::Order;

/// `text` has `\n` line breaks, which become those of the file.
pub struct Splice {
    pub range: Range<usize>,
    pub text: String,
}

impl Splice {
    pub fn insert(at: usize, text: String) -> Splice {
        Splice { range: at..at, text }
    }

    fn delete(range: Range<usize>) -> Splice {
        Splice { range, text: String::new() }
    }
}

/// The splices must not overlap.
pub fn apply(text: &str, mut splices: Vec<Splice>) -> String {
    let is_crlf = text.find('\n').is_some_and(|at| text[..at].ends_with('\r'));
    splices.order_by_key(|splice| (splice.range.start, splice.range.end));
    let (mut result, mut copied) = (String::with_capacity(text.len()), 0);
    for Splice { range, text: new } in splices {
        result += &text[copied..range.start.max(copied)];
        result += &if is_crlf { new.replace("\r\n", "\n").replace('\n', "\r\n") } else { new };
        copied = range.end.max(copied);
    }
    result + &text[copied..]
}

pub fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |found| found + 1)
}

/// Where the line's break starts.
pub fn line_end(text: &str, at: usize) -> usize {
    text[at..].find(['\r', '\n']).map_or(text.len(), |found| at + found)
}

fn next_line(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |found| at + found + 1)
}

pub fn skip_spaces(text: &str, at: usize) -> usize {
    text.len() - text[at..].trim_start_matches([' ', '\t']).len()
}

/// The spaces before `at`, if nothing else is before it on its line.
fn indent(text: &str, at: usize) -> Option<&str> {
    let before = &text[..at];
    let rest = before.trim_end_matches([' ', '\t']);
    (rest.is_empty() || rest.ends_with('\n')).then(|| &before[rest.len()..])
}

/// The comma that follows the item ending at `at`, past any comments.
fn comma_after(text: &str, mut at: usize) -> Option<usize> {
    loop {
        at = text.len() - text[at..].trim_start().len();
        match text[at..].chars().next()? {
            ',' => return Some(at),
            '#' => at = line_end(text, at),
            _ => return None,
        }
    }
}

fn ends_its_line(text: &str, at: usize) -> bool {
    text[skip_spaces(text, at)..].chars().next().is_none_or(|next| matches!(next, '#' | '\r' | '\n'))
}

/// `section` after a blank line at the end of the file.
pub fn at_the_end(text: &str, section: &str) -> Splice {
    let breaks = text[text.trim_end().len()..].matches('\n').count();
    let missing = if text.trim().is_empty() { 0 } else { 2usize.saturating_sub(breaks) };
    Splice::insert(text.len(), "\n".repeat(missing) + section)
}

/// New lines below `neighbour`, indented like it.
pub fn lines_after(text: &str, neighbour: Range<usize>, lines: &[String]) -> Splice {
    let indent = indent(text, neighbour.start).unwrap_or("");
    Splice::insert(line_end(text, neighbour.end), lines.iter().map(|line| format!("\n{indent}{line}")).collect())
}

/// New items after `neighbour` in braces or brackets: on lines of their own if it has one.
pub fn items_after(text: &str, neighbour: Range<usize>, items: &[String]) -> Splice {
    let comma = comma_after(text, neighbour.end);
    let end = comma.map_or(neighbour.end, |comma| comma + 1);
    match indent(text, neighbour.start).filter(|_| ends_its_line(text, end)) {
        Some(indent) => {
            let (first, last) = if comma.is_some() { ("", ",") } else { (",", "") };
            let comment = &text[end..line_end(text, end)];
            let lines = items.join(&format!(",\n{indent}"));
            Splice { range: end..end + comment.len(), text: format!("{first}{comment}\n{indent}{lines}{last}") }
        }
        None => Splice::insert(neighbour.end, items.iter().map(|item| format!(", {item}")).collect()),
    }
}

/// Removes what stands at `range`, and its line unless a comment or another item shares it.
pub fn remove_line(text: &str, range: Range<usize>) -> Splice {
    let after = skip_spaces(text, range.end);
    match indent(text, range.start) {
        Some(indent) if after == line_end(text, after) => {
            Splice::delete(range.start - indent.len()..next_line(text, after))
        }
        _ => Splice::delete(range.start..after),
    }
}

/// Removes the lines that `spans` touch, the comments between neighbours, and a blank line that would be left over.
pub fn remove_lines(text: &str, mut spans: Vec<Range<usize>>) -> Vec<Splice> {
    spans.order_by_key(|span| span.start);
    let is_filler =
        |between: &str| between.lines().all(|line| line.trim().is_empty() || line.trim_start().starts_with('#'));
    let mut blocks: Vec<Range<usize>> = Vec::new();
    for span in spans {
        let lines = line_start(text, span.start)..next_line(text, span.end);
        match blocks.last_mut() {
            Some(last) if is_filler(&text[last.end.min(lines.start)..lines.start]) => last.end = lines.end,
            _ => blocks.push(lines),
        }
    }
    let with_gap = |block: Range<usize>| {
        let gapped =
            line_start(text, text.floor_char_boundary(block.start.saturating_sub(1)))..next_line(text, block.end);
        let is_set_off =
            text[gapped.start..block.start].trim().is_empty() && text[block.end..gapped.end].trim().is_empty();
        match is_set_off {
            true if block.end == text.len() => gapped,
            true => block.start..gapped.end,
            false => block,
        }
    };
    blocks.into_iter().map(with_gap).map(Splice::delete).collect()
}

/// Removes an item in braces or brackets, with one comma.
pub fn remove_item(text: &str, item: Range<usize>) -> Vec<Splice> {
    let before = text[..item.start].trim_end_matches([' ', '\t']);
    match comma_after(text, item.end) {
        Some(comma) if comma == skip_spaces(text, item.end) => vec![remove_line(text, item.start..comma + 1)],
        Some(comma) => vec![remove_line(text, item), Splice::delete(comma..comma + 1)],
        None if before.ends_with(',') => vec![Splice::delete(before.len() - 1..item.end)],
        None => vec![remove_line(text, item)],
    }
}
