//! The strings that a script may compare with, or hand to a verb.

use std::cell::OnceCell;
use std::collections::HashSet;

use crate::catalog::{Catalog, Id, Keyword, Kind, Names, Role, Verdict};
use crate::text::hint;

/// What a string names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Card,
    CardName,
    Kind,
    Race,
    Element,
    Effect,
    Result,
    Role,
}

impl Topic {
    pub fn of_property(name: &str) -> Option<Topic> {
        Some(match name {
            "id" => Topic::Card,
            "name" => Topic::CardName,
            "kind" => Topic::Kind,
            "race" => Topic::Race,
            "element" => Topic::Element,
            "result" => Topic::Result,
            "role" => Topic::Role,
            _ => return None,
        })
    }
}

pub struct Vocabulary<'a> {
    catalog: &'a Catalog,
    card_names: OnceCell<HashSet<&'a str>>,
    /// How many more names may be compared to find suggestions, which keeps the time linear.
    budget: usize,
}

/// A message and its help.
type Objection = Option<(String, String)>;

impl<'a> Vocabulary<'a> {
    pub fn new(catalog: &'a Catalog) -> Vocabulary<'a> {
        Vocabulary { catalog, card_names: OnceCell::new(), budget: 500_000 }
    }

    /// Verbs take any spelling of an id, but `==` needs the exact one.
    pub fn objection(&mut self, topic: Topic, text: &str, is_compared: bool) -> Objection {
        let catalog = self.catalog;
        match topic {
            Topic::Race if text.is_empty() => None,
            Topic::Card => self.id(&catalog.cards, text, is_compared),
            Topic::Race => self.id(&catalog.races, text, is_compared),
            Topic::Element => self.id(&catalog.elements, text, is_compared),
            Topic::Effect => self.id(&catalog.effects, text, is_compared),
            Topic::Kind => word::<Kind>("kind", text),
            Topic::Result => word::<Verdict>("result", text),
            Topic::Role => word::<Role>("role", text),
            Topic::CardName => {
                let names = catalog.cards.iter().map(|(_, card)| card.name.as_str());
                let is_known = self.card_names.get_or_init(|| names.clone().collect()).contains(text);
                (!is_known).then(|| (format!("no card is named `{text}`"), self.suggest(text, names)))
            }
        }
    }

    fn id<I: Id>(&mut self, names: &Names<I>, text: &str, is_compared: bool) -> Objection {
        match names.find(text).map(|id| names.spelling(id)) {
            None => Some((format!("unknown {} `{text}`", I::NOUN), self.suggest(text, names.spellings()))),
            Some(defined) if is_compared && defined != text => Some(misspelled(text, defined)),
            Some(_) => None,
        }
    }

    fn suggest<'n>(&mut self, text: &str, names: impl ExactSizeIterator<Item = &'n str> + Clone) -> String {
        let is_affordable = names.len() <= self.budget.max(32);
        self.budget = self.budget.saturating_sub(names.len());
        if is_affordable { hint(text, names) } else { "use one that the set defines".to_owned() }
    }
}

fn word<K: Keyword>(noun: &str, text: &str) -> Objection {
    match K::parse(text).map(K::word) {
        None => Some((format!("unknown {noun} `{text}`"), hint(text, K::WORDS.iter().copied()))),
        Some(defined) => (defined != text).then(|| misspelled(text, defined)),
    }
}

fn misspelled(text: &str, defined: &str) -> (String, String) {
    (format!("`{text}` never matches, since a script compares text exactly"), format!("write `{defined}`"))
}
