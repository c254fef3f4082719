//! A deck as a spreadsheet or a site saves it, or as `deck show --csv` prints it.

use unicode_normalization::UnicodeNormalization;

use super::entry::{Entry, Finder, number};
use super::heading::Heading;
use super::{DeckList, ListError, bare};
use crate::authoring::Notation;
use crate::content::{DELIMITERS, Delimited, Record};
use crate::text::fold;

/// Folded, and each in the order of preference.
const CARD_COLUMNS: [&str; 6] = ["id", "card", "name", "cardname", "cardid", "title"];
const COUNT_COLUMNS: [&str; 7] = ["count", "copies", "qty", "quantity", "cardcount", "cardquantity", "cardqty"];
const SECTION_COLUMNS: [&str; 6] = ["board", "section", "zone", "deck", "category", "categories"];
const SIDE_COLUMNS: [&str; 4] = ["sideboard", "sideboarded", "issideboard", "maybeboard"];
/// Titles above the header may take this many rows.
const SEARCHED_ROWS: usize = 50;

struct Columns {
    cards: Vec<usize>,
    count: Option<usize>,
    sections: Vec<usize>,
    side_marks: Vec<usize>,
    width: usize,
}

/// `None` if no line is a table's header.
pub fn read(finder: &Finder, text: &str) -> Option<Result<DeckList, ListError>> {
    let text = Delimited::new(text);
    let headers = DELIMITERS.into_iter().rev().flat_map(|delimiter| {
        let top = text.records(delimiter).take(SEARCHED_ROWS);
        top.filter_map(move |record| Some((delimiter, record.row, Columns::of(&record)?)))
    });
    let (delimiter, header_row, columns) = headers.min_by_key(|(_, row, columns)| (columns.count.is_none(), *row))?;
    let (mut list, mut is_aside) = (DeckList::default(), false);
    let read = text.records(delimiter).filter(|record| record.row > header_row).try_for_each(|record| {
        let added = columns.entry(finder, &record, &mut is_aside).and_then(|entry| match entry {
            Some(entry) => list.add(finder.catalog, entry),
            None => Ok(()),
        });
        added.map_err(|problem| ListError { line: record.line, problem })
    });
    Some(read.map(|()| list))
}

impl Columns {
    fn of(header: &Record) -> Option<Columns> {
        let titles: Vec<String> = header.fields.iter().map(|title| fold(bare(title).trim_end_matches('.'))).collect();
        let find = |names: &[&str]| -> Vec<usize> {
            names.iter().filter_map(|name| titles.iter().position(|title| title == name)).collect()
        };
        // Beside a `kind`, as in `card list --csv`, the amount is the card's own.
        let amount = find(&["amount"]).pop().filter(|_| find(&["kind"]).is_empty());
        let (cards, count) = (find(&CARD_COLUMNS), find(&COUNT_COLUMNS).first().copied().or(amount));
        let (sections, side_marks, width) = (find(&SECTION_COLUMNS), find(&SIDE_COLUMNS), titles.len());
        (width > 1 && !cards.is_empty()).then_some(Columns { cards, count, sections, side_marks, width })
    }

    /// `is_aside` is whether the last heading between the rows was that of side cards.
    fn entry(&self, finder: &Finder, record: &Record, is_aside: &mut bool) -> Result<Option<Entry>, String> {
        let cell = |column: &usize| record.fields.get(*column).map_or("", |field| bare(field));
        if record.misquoted.is_some() {
            return Err("a `\"` is not closed or not doubled".to_owned());
        }
        let names = || self.cards.iter().map(cell).filter(|name| !name.is_empty());
        // A site's `id` is its own number for the card, and then the name counts.
        let found = names().find_map(|name| finder.entry(name));
        let filled: Vec<&str> = record.fields.iter().map(|field| bare(field)).filter(|cell| !cell.is_empty()).collect();
        let words: Vec<&str> = filled.iter().copied().filter(|cell| number(cell).is_none()).collect();
        if let (None, [only]) = (found, &words[..])
            && let Some(heading) = Heading::named(only)
        {
            *is_aside = heading.is_aside(*is_aside);
            return Ok(None);
        }
        let is_marked = |column| ["yes", "true", "1", "x"].contains(&fold(cell(column)).as_str());
        let mut sections = self.sections.iter().flat_map(|column| cell(column).split(','));
        let is_side_card = sections.any(|section| Heading::named(section) == Some(Heading::Aside))
            || self.side_marks.iter().any(is_marked);
        let is_rule = !words.is_empty() && words.iter().all(|cell| cell.chars().all(|c| "-: ".contains(c)));
        let is_header = || Columns::of(record).is_some_and(|again| again.cards == self.cards);
        let Some(name) = names().next_back().filter(|_| !*is_aside && !is_side_card) else { return Ok(None) };
        if cell(&0).starts_with("# ") || (found.is_none() && (is_rule || is_header())) {
            return Ok(None);
        }
        if record.fields.iter().skip(self.width).any(|field| !bare(field).is_empty()) {
            return Err("it has more cells than the header; put a name that holds a comma in double quotes".to_owned());
        }
        let count = self.count.as_ref().map(cell).filter(|count| !count.is_empty());
        let copies = count.map(|count| {
            let copies = Notation::default().read(&count.trim_matches(['x', 'X', '×']).nfkc().collect::<String>());
            copies
                .ok()
                .and_then(|copies| usize::try_from(copies).ok())
                .ok_or_else(|| format!("`{count}` is no count of cards"))
        });
        match (copies.transpose()?, found) {
            (Some(0), _) => Ok(None),
            (copies, Some(entry)) => Ok(Some(Entry { copies: copies.unwrap_or(entry.copies), ..entry })),
            (_, None) => Err(finder.problem(name)),
        }
    }
}
