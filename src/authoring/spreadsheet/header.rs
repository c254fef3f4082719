//! The row that names the columns.

use super::{Row, column_letters};
use crate::authoring::{Fingerprint, Key, Refusal, meta, vocabulary};
use crate::catalog::Keyword;
use crate::text::fold;

/// Titles and notes above the header may take this many rows.
pub const SEARCHED_ROWS: usize = 50;

/// What the user says of a column, named by its title or its letters.
pub type Told = (String, Meaning);

#[derive(Clone, Debug)]
pub struct Header {
    pub row: usize,
    pub titles: Vec<Title>,
    pub width: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Title {
    pub column: usize,
    pub text: String,
    pub meaning: Meaning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Key(Key, Claim),
    /// Its cells show which.
    EffectsOrText,
    Fingerprint,
    /// One of the designer's own.
    Meta,
    LeftOut,
    Unknown,
}

/// Of several columns for one key, the one with the strongest claim is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    Synonym,
    Decorated,
    Exact,
    Told,
}

impl Header {
    /// The first row with an `id` or a `name` column, and no fewer known columns than any other.
    pub fn find(rows: &[Row], told: &[Told]) -> Option<Header> {
        let candidates = rows.iter().take(SEARCHED_ROWS).map(|row| Header::of(row, told));
        candidates.filter(|header| header.keys().any(Key::names_a_card)).rev().max_by_key(Header::weight)
    }

    /// Names the titles of what looks most like a header among `rows`.
    pub fn missing(rows: &[Row]) -> Refusal {
        let start = "it has no header row with an `id` or a `name` column";
        let headers = rows.iter().take(SEARCHED_ROWS).map(|row| Header::of(row, &[]));
        Refusal::new(match headers.rev().max_by_key(|header| (header.weight(), header.titles.len())) {
            None => format!("{start}; `card list --csv` writes one to start from"),
            Some(Header { row, titles, .. }) => {
                let shown = titles.iter().take(12).map(|title| title.text.chars().take(40).collect::<String>());
                let shown: Vec<String> = shown.collect();
                let (all, first) = (shown.join("`, `"), &shown[0]);
                format!(
                    "{start}; if row {row} (`{all}`) is one, say which has the names, as in --column '{first}=name'"
                )
            }
        })
    }

    pub fn of(row: &Row, told: &[Told]) -> Header {
        let title = |(column, cell): &(usize, super::Cell)| {
            let text = cell.to_string();
            Title { column: *column, meaning: Meaning::of(&text), text }
        };
        let mut titles: Vec<Title> = row.cells.iter().map(title).collect();
        let mut by_letters = Vec::new();
        for (name, meaning) in told {
            let mut named = titles.iter_mut().filter(|title| fold(&title.text) == fold(name)).peekable();
            by_letters.extend(named.peek().is_none().then_some((name, *meaning)));
            named.for_each(|title| title.meaning = *meaning);
        }
        // Letters fit every row, and alone would turn the first card into the header.
        if titles.iter().any(|title| title.meaning != Meaning::Unknown) {
            for (letters, meaning) in by_letters {
                match (titles.iter_mut().find(|title| column_letters(title.column) == *letters), letters.as_bytes()) {
                    (Some(title), _) => title.meaning = meaning,
                    (None, [letter @ b'A'..=b'Z']) => {
                        titles.push(Title { column: usize::from(letter - b'A'), text: String::new(), meaning })
                    }
                    (None, _) => {}
                }
            }
        }
        Header { row: row.number, titles, width: row.width }
    }

    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.titles.iter().filter_map(|title| if let Meaning::Key(key, _) = title.meaning { Some(key) } else { None })
    }

    /// How much it looks like a header.
    pub fn weight(&self) -> usize {
        self.titles.iter().filter(|title| title.meaning != Meaning::Unknown && !title.text.is_empty()).count()
    }

    pub fn has(&self, name: &str) -> bool {
        self.titles.iter().any(|title| fold(&title.text) == fold(name) || column_letters(title.column) == name)
    }

    /// Tables that were pasted below each other bring their headers along.
    pub fn is_repeated_by(&self, row: &Row) -> bool {
        let mut known = self.titles.iter().filter(|title| title.meaning != Meaning::Unknown);
        known.all(|title| {
            fold(&row.cell(title.column).map(ToString::to_string).unwrap_or_default()) == fold(&title.text)
        })
    }
}

impl Meaning {
    /// What follows the `=` of `--column`.
    pub fn told(text: &str) -> Option<Meaning> {
        match fold(text).as_str() {
            "" => Some(Meaning::LeftOut),
            "meta" => Some(Meaning::Meta),
            _ => Key::parse(text).map(|key| Meaning::Key(key, Claim::Told)),
        }
    }

    fn of(title: &str) -> Meaning {
        if meta::name_in(title).is_some() {
            return Meaning::Meta;
        }
        let plain = vocabulary::plain_title(title);
        let claims = [
            (Key::parse(title), Claim::Exact),
            (crate::authoring::number_columns::name_in(title).map(|_| Key::Numbers), Claim::Exact),
            (Key::parse(&plain), Claim::Decorated),
            (vocabulary::key(&plain), Claim::Synonym),
        ];
        match claims.into_iter().find_map(|(key, claim)| Some(Meaning::Key(key?, claim))) {
            Some(meaning) => meaning,
            None if plain == Fingerprint::COLUMN => Meaning::Fingerprint,
            None if vocabulary::is_effects_or_text(&plain) => Meaning::EffectsOrText,
            None => Meaning::Unknown,
        }
    }
}
