//! One entry of a list: a card, with the count in front of it and the printing after it.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::{SEPARATORS, bare};
use crate::catalog::{CardId, Catalog};
use crate::text::fold_name;

/// A set code, a number, a finish and a few tags.
const MOST_SUFFIXES: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub copies: usize,
    pub card: CardId,
    /// Whether its tags put it beside the deck.
    pub is_aside: bool,
}

/// Finds cards without the search for a hint that [`Catalog::find_card`] makes, since most tries are meant to fail.
pub struct Finder<'a> {
    pub catalog: &'a Catalog,
    /// `None` for a name that several cards share.
    by_name: OnceCell<HashMap<String, Option<CardId>>>,
}

impl Finder<'_> {
    pub fn new(catalog: &Catalog) -> Finder<'_> {
        Finder { catalog, by_name: OnceCell::new() }
    }

    /// `Some(None)` if several cards have that name.
    fn card(&self, text: &str) -> Option<Option<CardId>> {
        let index = || {
            let mut by_name = HashMap::new();
            for (id, card) in self.catalog.cards.iter() {
                by_name.entry(fold_name(&card.name)).and_modify(|only| *only = None).or_insert(Some(id));
            }
            by_name
        };
        let by_id = self.catalog.cards.find(text).map(Some);
        by_id.or_else(|| self.by_name.get_or_init(index).get(&fold_name(text)).copied())
    }

    /// The longest reading of a name wins, so "7 Seals" and "Unit MK 2" are cards if the set has them.
    pub fn entry(&self, text: &str) -> Option<Entry> {
        let text = trimmed(text);
        let readings = printings(unbulleted(text)).flat_map(|(rest, tags)| {
            let (copies, name) = split_count(rest);
            let counted = printings(name).map(move |(name, inner)| (copies, name, [inner, tags]));
            std::iter::once((1, rest, ["", tags])).chain(counted.take(if name.len() < rest.len() {
                MOST_SUFFIXES
            } else {
                0
            }))
        });
        let mut found = std::iter::once((1, text, [""; 2])).chain(readings).filter_map(|(copies, name, tags)| {
            let card = self.card(name).or_else(|| self.card(bare(name)))?;
            let tags = tags.concat().to_lowercase();
            let is_aside = ["sideboard", "maybeboard", "{nodeck}"].iter().any(|tag| tags.contains(tag));
            Some(card.map(|card| Entry { copies, card, is_aside }))
        });
        found.next()?
    }

    /// Why `text` is no entry.
    pub fn problem(&self, text: &str) -> String {
        let rest = printings(unbulleted(trimmed(text))).last().map_or(text, |(rest, _)| rest);
        let name = bare(split_count(rest).1);
        self.catalog.find_card(name).map_or_else(|unknown| unknown.to_string(), |_| format!("`{text}` is no card"))
    }
}

fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || SEPARATORS.contains(&c))
}

fn unbulleted(text: &str) -> &str {
    text.trim_start_matches(['-', '–', '*', '•', ' '])
}

/// `text`, and then `text` with one more mark of its printing cut off each time. With each comes what was cut.
fn printings(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let shorter = std::iter::successors(Some(text), |rest| without_suffix(rest).map(str::trim_end));
    shorter.take_while(|rest| !rest.is_empty()).take(MOST_SUFFIXES).map(move |rest| (rest, &text[rest.len()..]))
}

/// A lone number or a word in round brackets stays, as "Troll 2" and "Troll (Elite)" would be other cards.
fn without_suffix(text: &str) -> Option<&str> {
    let tag = |(open, close)| Some(text.strip_suffix(close)?.rsplit_once(open)?.0);
    let coded = || {
        let (rest, last) = text.rsplit_once(' ')?;
        let is_number = last.len() <= 10 && last.contains(|c: char| c.is_ascii_digit()) && times(last).is_none();
        match rest.trim_end().rsplit_once(' ') {
            _ if in_brackets(last).is_some_and(is_set_code) => Some(rest),
            Some((name, set)) if is_number && in_brackets(set).is_some_and(|set| set.len() <= 8) => Some(name),
            Some((name, set)) if is_number && is_set_code(set) && times(set).is_none() => Some(name),
            _ if is_number && rest.ends_with(']') => Some(rest),
            _ if is_number && last.contains('-') && is_set_code(last) => Some(rest),
            _ => None,
        }
    };
    let piped = || Some(text.split_once('|').filter(|(_, set)| set.split('|').next().is_some_and(is_set_code))?.0);
    [('[', ']'), ('<', '>'), ('*', '*'), ('^', '^')].into_iter().find_map(tag).or_else(coded).or_else(piped)
}

/// Such as `ABC`, `10E` or `BT1-010`.
fn is_set_code(text: &str) -> bool {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'-');
    is_plain
        && (2..=10).contains(&text.len())
        && text.contains(|c: char| c.is_ascii_uppercase())
        && times(text).is_none()
}

fn in_brackets(text: &str) -> Option<&str> {
    text.strip_prefix('(')?.strip_suffix(')')
}

/// `2 name`, `2x name`, `name x2` and `name: 2` are two of it; `2. name` is the second line of a numbered list.
pub fn split_count(text: &str) -> (usize, &str) {
    let is_gap = |c: char| c.is_whitespace() || SEPARATORS.contains(&c);
    if let Some((first, name)) = text.split_once(is_gap) {
        let first = bare(first);
        let count = in_brackets(first).unwrap_or(first);
        if let Some(copies) = number(count).or_else(|| times(count)) {
            let name = name.trim_start();
            let name = name.strip_prefix(TIMES).filter(|rest| rest.starts_with(is_gap)).unwrap_or(name);
            return (copies, without_prefix(name.trim_start()));
        }
        if first.strip_suffix(['.', ')']).and_then(number).is_some() {
            return split_suffixed_count(name);
        }
    }
    let joined = text.split_once(TIMES).and_then(|(count, name)| Some((number(count)?, name)));
    joined.unwrap_or_else(|| split_suffixed_count(text))
}

fn split_suffixed_count(text: &str) -> (usize, &str) {
    let is_gap = |c: char| c == ':' || SEPARATORS.contains(&c);
    let in_a_cell = || text.rsplit_once(is_gap).and_then(|(name, last)| Some((number(bare(last))?, name)));
    let spaced = |(name, last)| Some((times(in_brackets(last).unwrap_or(last))?, name));
    let apart = || text.rsplit_once(" x ").and_then(|(name, last)| Some((number(last)?, name)));
    let last_word = text.rsplit_once(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
    last_word.and_then(spaced).or_else(apart).or_else(in_a_cell).unwrap_or((1, text))
}

/// Without a set or a cost between the count and the name, as in `1 [ABC:12] name` and `1x (5) name`.
fn without_prefix(name: &str) -> &str {
    let set = || Some(name.strip_prefix('[')?.split_once("] ")?.1);
    let cost = || Some(name.strip_prefix('(')?.split_once(") ").filter(|(cost, _)| number(cost).is_some())?.1);
    set().or_else(cost).unwrap_or(name)
}

const TIMES: [char; 3] = ['x', 'X', '×'];

/// `2x` or `x2`.
fn times(text: &str) -> Option<usize> {
    number(text.strip_suffix(TIMES).or_else(|| text.strip_prefix(TIMES))?)
}

/// A spreadsheet may have written it as `2.0`.
pub fn number(text: &str) -> Option<usize> {
    let digits = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros)).unwrap_or(text);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(usize::MAX))
}
