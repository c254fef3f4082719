//! The lines of a list that are no cards, and what they say of the lines below them.

use crate::text::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    /// The deck's own cards follow.
    Main,
    /// What follows is not in the deck: side cards, or facts about it.
    Aside,
    /// A group within either, such as the monsters.
    Group,
    /// One fact, such as `Author: Ann`.
    Fact,
}

/// Folded, and in the singular.
const WORDS: [(Heading, &str); 4] = [
    (Heading::Main, "deck decklist main maindeck mainboard commander leader hero identity"),
    (
        Heading::Aside,
        "side sidedeck sideboard sb extra extradeck maybe maybeboard considering wishlist reserve réserve companion token \
         about metadata",
    ),
    (
        Heading::Group,
        "id card cardname monster creature minion unit character magic spell instant sorcery sorceries trap artifact \
         enchantment item equipment event land other",
    ),
    (Heading::Fact, "name title deckname author player format class description date source url http total"),
];

impl Heading {
    /// A known word, however it is set off: `//Sideboard`, `!side`, `[Main]`, `** Monsters (12) **`, `12 Spells`.
    pub fn named(text: &str) -> Option<Heading> {
        let word = fold(text.trim_matches(|c: char| !c.is_alphabetic()));
        // As in `Sideboard (15 cards)`.
        let uncounted = word.strip_suffix("cards").map(|rest| rest.trim_end_matches(|c: char| !c.is_alphabetic()));
        let word = uncounted.filter(|rest| !rest.is_empty()).unwrap_or(&word);
        let is_it = |known: &str| word == known || word.strip_suffix('s') == Some(known);
        let known = WORDS.iter().find(|(_, words)| words.split(' ').any(is_it)).map(|&(heading, _)| heading);
        // These leave no doubt, whatever follows them.
        let starts_aside =
            ["sideboard", "sidedeck", "maybeboard", "extradeck"].iter().any(|start| word.starts_with(start));
        known.or(starts_aside.then_some(Heading::Aside))
    }

    /// Whether the lines below it are beside the deck, given whether those above it were.
    pub fn is_aside(self, was_aside: bool) -> bool {
        self == Heading::Aside || (was_aside && self != Heading::Main)
    }
}

/// The title of a line that is set off as a heading: `Beasts:`, `Beasts: 2`, `Beasts (2)`, `[Beasts]`, `== Beasts ==`.
pub fn title(line: &str) -> Option<&str> {
    let uncounted = line.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
    let bracketed = || {
        let (title, count) = line.strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
        count.trim_end_matches(" cards").parse::<usize>().is_ok().then_some(title)
    };
    let framed = || {
        let frames = [("[", "]"), ("==", "=="), ("--", "--"), ("**", "**")];
        frames.iter().find_map(|(open, close)| line.strip_prefix(open)?.strip_suffix(close))
    };
    let title =
        uncounted.strip_suffix(':').or_else(bracketed).or_else(framed).or_else(|| uncounted.strip_suffix(" -"))?;
    let title = title.trim_matches(['=', '-', '*', ' ']);
    (title.starts_with(char::is_alphabetic) && !title.contains([',', ';', '\t', '"'])).then_some(title)
}
