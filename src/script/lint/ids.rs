//! The strings that a script may compare with, or hand to a verb.

use std::cell::OnceCell;
use std::collections::HashSet;

use crate::catalog::{Catalog, Topic};
use crate::text::hint;

pub struct Vocabulary<'a> {
    pub catalog: &'a Catalog,
    /// By topic, each listed when it is first needed.
    spellings: [OnceCell<(Vec<&'a str>, HashSet<&'a str>)>; Topic::COUNT],
    /// How many more names may be compared to find suggestions, which keeps the time linear.
    budget: usize,
}

impl<'a> Vocabulary<'a> {
    pub fn new(catalog: &'a Catalog) -> Vocabulary<'a> {
        Vocabulary { catalog, spellings: Default::default(), budget: 500_000 }
    }

    /// A message and its help. Verbs take any spelling of an id, but `==` needs the exact one.
    pub fn objection(&mut self, topic: Topic, text: &str, is_compared: bool) -> Option<(String, String)> {
        let catalog = self.catalog;
        let (spellings, exact) = self.spellings[topic as usize].get_or_init(|| {
            let spellings = topic.spellings(catalog);
            (spellings.clone(), spellings.into_iter().collect())
        });
        let can_be_lacking = matches!(topic, Topic::Race | Topic::Element | Topic::Kind);
        let is_fine = match is_compared {
            true => exact.contains(text) || can_be_lacking && text.is_empty(),
            false => topic.subject(catalog, text).is_some(),
        };
        if is_fine {
            return None;
        }
        let message = if topic == Topic::CardName {
            format!("no card is named `{text}`")
        } else if let Some(index) = topic.find(catalog, text) {
            let message = format!("`{text}` never matches, since a script compares text exactly");
            return Some((message, format!("write `{}`", spellings[index])));
        } else {
            format!("unknown {} `{text}`", topic.noun())
        };
        // The players come after the cards, and are nothing to suggest.
        let count = if matches!(topic, Topic::Card | Topic::CardName) { catalog.cards.len() } else { spellings.len() };
        let is_affordable = count <= self.budget.max(32);
        self.budget = self.budget.saturating_sub(count);
        let choices = spellings[..count].iter().copied();
        Some((message, if is_affordable { hint(text, choices) } else { "use one that the set defines".to_owned() }))
    }
}
