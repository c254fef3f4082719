//! Parsing one TOML text, and carrying on past its syntax errors.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use toml::de::DeTable;

use super::source::Source;
use super::tree::{self, Entry};
use super::{Place, Problem, Section};
use crate::order::Order;

pub struct Document {
    pub entries: Vec<Entry>,
    pub problems: Vec<Problem>,
    /// Each definition that holds a syntax error, in order. What the parser made of it is a guess.
    pub damaged: Vec<Place>,
}

pub fn parse(source: &Arc<Source>) -> Document {
    let (table, errors) = DeTable::parse_recoverable(source.text());
    let entries = tree::from_document(source, table.into_inner());
    if errors.is_empty() {
        return Document { entries, problems: Vec::new(), damaged: Vec::new() };
    }
    let mut errors: Vec<(Place, &str)> =
        errors.iter().map(|error| (source.place(error.span().unwrap_or(0..0)), error.message())).collect();
    errors.order_by_key(|(place, _)| place.span().start);

    let sections = entries.iter().filter(|entry| Section::named(&entry.key).is_some());
    let mut starts: Vec<usize> =
        sections.flat_map(|section| section.node.entries()).map(|entry| entry.place.line_span().start).collect();
    starts.order();

    let earlier = Earlier::index(source, &entries);
    let (mut problems, mut damaged) = (Vec::new(), Vec::<Place>::new());
    // The later errors of one definition mostly follow from the first.
    for (place, message) in errors {
        let next = starts.partition_point(|&start| start <= place.span().start);
        let start = next.checked_sub(1).map_or(0, |index| starts[index]);
        if damaged.last().is_none_or(|last| last.span().start != start) {
            damaged.push(source.place(start..starts.get(next).copied().unwrap_or(source.text().len())));
            problems.push(if message == "duplicate key" {
                earlier.duplicate(&place)
            } else {
                explain(&place, message)
            });
        }
    }
    Document { entries, problems, damaged }
}

fn explain(place: &Place, message: &str) -> Problem {
    let (text, line) = (place.source().text(), place.line_span());
    let nearby = &text[line.start.max(text.floor_char_boundary(place.span().start.saturating_sub(80)))
        ..line.end.min(text.floor_char_boundary(place.span().start + 80))];
    let help = if nearby.contains(['“', '”', '‘', '’']) {
        "TOML needs straight quotes (\"), and this line has curly ones"
    } else if nearby.contains(['\u{a0}', '\u{200b}', '\u{feff}']) {
        "this line has a no-break space or an invisible character; type it again"
    } else if nearby.trim_start().starts_with("//") {
        "a TOML comment starts with `#`"
    } else if nearby.starts_with("```") {
        "this line is a Markdown fence; remove it"
    } else if message.contains("unquoted key") {
        "put a key in quotes if it has more than A-Z, digits, `-` and `_`"
    } else if message.contains("must be quoted") {
        "put text in quotes, as in element = \"fire\""
    } else if message.contains("escape") {
        "write a backslash twice, or put the text in 'single quotes'"
    } else if message.contains("cannot extend") {
        "write all of a table's keys in one place"
    } else {
        "lines are `key = value` or `[table.id]`; look for a missing quote, comma or bracket here or just before"
    };
    Problem::error(place, format!("invalid TOML: {message}"), help)
}

/// Where keys and headers were first written, since the parser only tells of the second time.
struct Earlier<'a> {
    headers: HashMap<&'a str, Range<usize>>,
    keys: HashMap<&'a str, Vec<&'a Place>>,
}

impl<'a> Earlier<'a> {
    fn index(source: &'a Source, entries: &'a [Entry]) -> Earlier<'a> {
        let mut earlier = Earlier { headers: HashMap::new(), keys: HashMap::new() };
        let mut start = 0;
        for line in source.text().split_inclusive('\n') {
            if let Some(header) = header(line) {
                earlier.headers.entry(header).or_insert(start..start + line.trim_end().len());
            }
            start += line.len();
        }
        let mut pending: Vec<&Entry> = entries.iter().collect();
        while let Some(entry) = pending.pop() {
            earlier.keys.entry(&entry.key).or_default().push(&entry.place);
            pending
                .extend(entry.node.entries().iter().chain(entry.node.items().iter().flat_map(|item| item.entries())));
        }
        earlier.keys.values_mut().for_each(|places| places.order_by_key(|place| place.span().start));
        earlier
    }

    fn duplicate(&self, place: &Place) -> Problem {
        let (key, line) = (place.text().trim_matches(['"', '\'']), place.line_span());
        let same_header = header(&place.source().text()[line.clone()]).and_then(|header| self.headers.get(header));
        let same_key = || {
            let places = self.keys.get(key)?;
            let before = places.partition_point(|other| other.span().start < place.span().start);
            Some(places[before.checked_sub(1)?].clone())
        };
        let first =
            same_header.filter(|first| first.start < line.start).map(|first| place.source().place(first.clone()));
        let problem = Problem::error(place, format!("`{key}` is defined twice"), "rename or remove one of them");
        match first.or_else(same_key) {
            Some(first) => problem.see(&first, "first defined here"),
            None => problem,
        }
    }
}

fn header(line: &str) -> Option<&str> {
    Some(line.trim_start().strip_prefix('[')?.split_once(']')?.0.trim())
}
