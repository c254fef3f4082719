//! Lists of cards as people write them and deck sites export them, in a file or on a command line.

mod entry;
mod heading;
mod table;
#[cfg(test)]
mod tests;

use entry::{Entry, Finder};
use heading::Heading;

use crate::catalog::{CardId, Catalog, limits};
use crate::text::nearest;

/// Tabs and semicolons are what a spreadsheet puts between cells.
const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// A name may hold separators itself, as in "Arla, Tide Queen", so up to this many pieces are tried as one.
const PIECES_IN_A_NAME: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}")]
pub struct ListError {
    /// From 1.
    pub line: usize,
    pub problem: String,
}

#[derive(Debug, Default)]
pub struct DeckList {
    /// In the order listed, repeats included. Whether they make a deck is for the caller to check.
    pub cards: Vec<CardId>,
    /// How many stand before the only gap of a list that is all counted cards. Some sites mark side cards no other way.
    pub before_gap: Option<usize>,
    /// Whether cards of the set were left out as side cards.
    pub has_side_cards: bool,
}

/// The cards of a [`DeckList`].
pub fn parse(catalog: &Catalog, text: &str) -> Result<Vec<CardId>, ListError> {
    DeckList::read(catalog, text).map(|list| list.cards)
}

/// The cards of a command's arguments, where no word is a heading.
pub fn of_arguments(catalog: &Catalog, arguments: &[String]) -> Result<Vec<CardId>, ListError> {
    let finder = Finder::new(catalog);
    let mut reader = LineReader { finder: &finder, list: DeckList::default(), is_aside: false };
    for (line, argument) in (1..).zip(arguments.iter().flat_map(|argument| argument.lines())) {
        let entries = reader.commented_entries(argument).map_err(|unknown| finder.problem(unknown));
        let added =
            entries.and_then(|entries| entries.into_iter().try_for_each(|entry| reader.list.add(catalog, entry)));
        added.map_err(|problem| ListError { line, problem })?;
    }
    Ok(reader.list.cards)
}

/// A list that [`parse`] reads back as the same cards.
pub fn write<'a>(title: &str, ids_and_names: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let rows: Vec<_> = ids_and_names.into_iter().collect();
    let width = rows.iter().map(|(id, _)| id.chars().count()).max().unwrap_or(0);
    let row = |(id, name)| if id == name { format!("{id}\n") } else { format!("{id:width$}  # {}\n", one_line(name)) };
    let main = if Heading::named(title) == Some(Heading::Aside) { "# Main deck\n" } else { "" };
    format!("# {}\n{main}{}", one_line(title), rows.into_iter().map(row).collect::<String>())
}

/// "2x wolf, bolt", which [`parse`] reads back in the same order.
pub fn in_a_line<Id: AsRef<str>>(ids: &[Id]) -> String {
    let entry = |copies: &[Id]| match copies {
        [only] => only.as_ref().to_owned(),
        _ => format!("{}x {}", copies.len(), copies[0].as_ref()),
    };
    ids.chunk_by(|one, next| one.as_ref() == next.as_ref()).map(entry).collect::<Vec<_>>().join(", ")
}

impl DeckList {
    /// Cards stand one to a line or between commas, under headings if the writer likes, or in a column of a table.
    pub fn read(catalog: &Catalog, text: &str) -> Result<DeckList, ListError> {
        let (finder, text) = (Finder::new(catalog), text.replace("\r\n", "\n").replace(['\u{a0}', '\u{202f}'], " "));
        // A list that was copied from a chat or a forum comes between fences.
        let lines = text.split(['\n', '\r']).map(|line| if line.starts_with("```") { "" } else { line.trim() });
        let lines: Vec<&str> = lines.collect();
        let lines = beside_a_deck_code(&finder, &lines).unwrap_or(lines);
        let mut reader = LineReader { finder: &finder, list: DeckList::default(), is_aside: false };
        let (title_line, mut gaps) = (title_line(&lines), Vec::new());
        for (line, content) in (1..).zip(&lines) {
            gaps.extend(content.is_empty().then_some(reader.list.cards.len()));
            let is_the_title = |reader: &LineReader| title_line == Some(line) && !reader.is_like_a_card(content);
            if let Err(problem) = reader.line(content)
                && !is_the_title(&reader)
            {
                let table = || table::read(&finder, &text).filter(|_| reader.list.cards.is_empty());
                return table().unwrap_or(Err(ListError { line, problem: foreign_format(&text).unwrap_or(problem) }));
            }
        }
        let list = reader.list;
        gaps.retain(|gap| (1..list.cards.len()).contains(gap));
        gaps.dedup();
        let is_plain = lines.iter().all(|line| line.is_empty() || is_counted(line));
        Ok(DeckList { before_gap: gaps.pop().filter(|_| gaps.is_empty() && is_plain), ..list })
    }

    fn add(&mut self, catalog: &Catalog, Entry { copies, card, is_aside }: Entry) -> Result<(), String> {
        // A list of all the set's cards is the longest that can mean anything.
        let most = catalog.cards.len().max(limits::DECK_CARDS);
        match copies {
            _ if is_aside => self.has_side_cards = true,
            0 => {
                return Err(format!(
                    "it asks for none of a card; put a # in front to leave `{}` out",
                    catalog.cards.spelling(card)
                ));
            }
            _ if copies > most - self.cards.len() => return Err(format!("the list has more than {most} cards")),
            _ => self.cards.extend(std::iter::repeat_n(card, copies)),
        }
        Ok(())
    }
}

struct LineReader<'a> {
    finder: &'a Finder<'a>,
    list: DeckList,
    /// Whether the last heading was that of side cards, which need not be cards of the set.
    is_aside: bool,
}

impl LineReader<'_> {
    fn line(&mut self, line: &str) -> Result<(), String> {
        let entries = match self.commented_entries(line) {
            Ok(entries) if !entries.is_empty() => entries,
            Err(unknown) if !self.is_aside && Heading::named(line).is_none() => {
                self.under_a_title(line).unwrap_or(Err(unknown)).map_err(|unknown| self.finder.problem(unknown))?
            }
            _ => {
                self.is_aside = Heading::named(line).map_or(self.is_aside, |heading| heading.is_aside(self.is_aside));
                return Ok(());
            }
        };
        let mut placed = entries.into_iter().map(|entry| Entry { is_aside: entry.is_aside || self.is_aside, ..entry });
        placed.try_for_each(|entry| self.list.add(self.finder.catalog, entry))
    }

    /// The entries of `Leader: Orla`, and none for `SB: 1 Orla`, `Format: Open` and `Beasts (2)`.
    fn under_a_title<'t>(&self, line: &'t str) -> Option<Result<Vec<Entry>, &'t str>> {
        let labelled =
            line.split_once([':', '=']).and_then(|(label, rest)| Some((label, Heading::named(label)?, rest)));
        match labelled {
            Some((_, Heading::Aside | Heading::Fact, _)) => Some(Ok(Vec::new())),
            // What follows `Deck:` may be its name.
            Some((label, _, rest)) if label.eq_ignore_ascii_case("deck") && !rest.contains(SEPARATORS) => {
                Some(Ok(Vec::new()))
            }
            Some((_, _, rest)) => Some(self.commented_entries(rest)),
            None if line.chars().all(|c| "-=_* ".contains(c)) => Some(Ok(Vec::new())),
            None => (!self.is_like_a_card(heading::title(line)?)).then(|| Ok(Vec::new())),
        }
    }

    /// A card with a slip in its name must not pass for a heading, though its plural may.
    fn is_like_a_card(&self, title: &str) -> bool {
        let cards = &self.finder.catalog.cards;
        let names = cards.iter().map(|(_, card)| card.name.as_str()).chain(cards.spellings());
        let is_as_long = |name: &&str| name.len().abs_diff(title.len()) <= 2;
        let is_plural = |name: &str| title.strip_suffix('s').is_some_and(|one| one.eq_ignore_ascii_case(name));
        !nearest(title, names.filter(is_as_long)).is_none_or(is_plural)
    }

    /// `#` and `//` start a comment, unless they are part of a name such as "Unit #7" or "Ebb // Flow".
    fn commented_entries<'t>(&self, line: &'t str) -> Result<Vec<Entry>, &'t str> {
        let marks = line.match_indices(['#', '/']).filter(|&(at, mark)| mark == "#" || line[at..].starts_with("//"));
        let cuts: Vec<&str> = marks.map(|(at, _)| &line[..at]).chain([line]).take(PIECES_IN_A_NAME).collect();
        let longer = cuts[1..].iter().rev().find_map(|cut| self.entries(cut).ok());
        // No comment ends in a set code, so `Ebb // Flood (ABC) 3` is an unknown card.
        let ends_in_a_printing = line.rsplit_once(") ").is_some_and(|(_, last)| entry::number(last).is_some());
        let is_all_name = ends_in_a_printing && is_counted(line) && line.contains(" // ");
        longer.map_or_else(|| self.entries(if is_all_name { line } else { cuts[0] }), Ok)
    }

    /// The error is the piece that is no card. Pieces are joined only where one makes no sense alone, so a list of
    /// ids always means those cards.
    fn entries<'t>(&self, line: &'t str) -> Result<Vec<Entry>, &'t str> {
        let pieces: Vec<&str> = line.split_inclusive(SEPARATORS).filter(|piece| !bare(piece).is_empty()).collect();
        let (mut entries, mut rest) = (Vec::new(), &pieces[..]);
        // A count in front suggests one card, whose name holds the separator.
        let culprit =
            |piece| if pieces.len() == 2 && line.starts_with(|c: char| c.is_ascii_digit()) { line } else { piece };
        while let [first, after @ ..] = rest {
            let taking = |count: usize| Some((count, self.finder.entry(&rest.get(..count)?.concat())?));
            let alone = || taking(1).filter(|_| after.first().is_none_or(|next| self.finder.entry(next).is_some()));
            let (taken, entry) =
                alone().or_else(|| (1..=PIECES_IN_A_NAME).rev().find_map(taking)).ok_or(culprit(first))?;
            entries.push(entry);
            rest = &rest[taken..];
        }
        Ok(entries)
    }
}

fn is_counted(line: &str) -> bool {
    line.split_once(' ').is_some_and(|(count, _)| entry::number(count.trim_end_matches('x')).is_some())
}

/// The line, from 1, that may be the deck's name: the first, if it has no count and others do.
fn title_line(lines: &[&str]) -> Option<usize> {
    let first = lines.iter().position(|line| !line.is_empty())?;
    let is_bare =
        !is_counted(lines[first]) && !lines[first].contains(SEPARATORS) && !lines[first].contains(['|', ':', '<', '{']);
    (is_bare && lines.iter().any(|line| is_counted(line))).then_some(first + 1)
}

/// Some games export one line of code for themselves, and the cards for people in comments such as `# 1x (2) Orla`.
/// These are the lines of such a list, with only its cards left.
fn beside_a_deck_code<'t>(finder: &Finder, lines: &[&'t str]) -> Option<Vec<&'t str>> {
    let mut uncommented = lines.iter().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let code = uncommented.next().filter(|_| uncommented.next().is_none())?;
    // Side cards are indented further.
    let is_a_card = |text: &&str| text.starts_with(|c: char| c.is_ascii_digit() || c == '(');
    let cards: Vec<&str> = lines.iter().map(|line| line.strip_prefix("# ").filter(is_a_card).unwrap_or("")).collect();
    let uncosted =
        |card: &&'t str| card.strip_prefix('(').and_then(|rest| rest.split_once(") ")).map_or(*card, |(_, name)| name);
    let is_one = is_deck_code(code, 8) && finder.entry(code).is_none() && cards.iter().any(|card| !card.is_empty());
    is_one.then(|| cards.iter().map(uncosted).collect())
}

fn is_deck_code(line: &str, shortest: usize) -> bool {
    line.len() >= shortest && line.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte))
}

/// What to say of a file that holds no list at all.
fn foreign_format(text: &str) -> Option<String> {
    let format = match text.trim() {
        text if text.starts_with('<') => "XML or HTML",
        text if text.starts_with('{')
            || text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('{')) =>
        {
            "JSON"
        }
        text if text.starts_with("ydke://") || is_deck_code(text, 32) => "another game's deck code",
        _ => return None,
    };
    Some(format!("this is {format}, not a deck list; export the deck as text or CSV"))
}

/// Without the separators, spaces, quotes and brackets around it.
fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || SEPARATORS.contains(&c) || "\"“”[]\u{feff}\u{200b}".contains(c))
}
