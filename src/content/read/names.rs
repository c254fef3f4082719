//! The ids that a set defines, and references to them.

use std::collections::{HashMap, HashSet};

use super::fields::Field;
use super::{Reader, slips};
use crate::catalog::{
    CardId, DeckId, EffectId, ElementId, Flag, Id, Keyword, Kind, Names, Need, Needs, RaceId, TagId, Zone, limits,
};
use crate::content::tree::Node;
use crate::content::{Draft, Place, Problem, Problems, Section};
use crate::text::{fold, grouped, hint, nearest};

const ID_CHARACTERS: usize = 100;

pub struct Index {
    pub elements: Names<ElementId>,
    pub races: Names<RaceId>,
    pub effects: Names<EffectId>,
    pub cards: Names<CardId>,
    pub decks: Names<DeckId>,
    pub tags: Names<TagId>,
    /// By card; `None` where the kind is wrong.
    pub kinds: Vec<Option<Kind>>,
    cards_by_name: HashMap<String, Vec<CardId>>,
}

impl Index {
    /// Fails if a table is past its limit, since ids would then not fit their types.
    pub fn of(draft: &Draft) -> Result<Index, Problems> {
        let too_many = |(section, most): (Section, usize)| {
            let table = draft.table(section);
            let [count, limit] = [table.len(), most].map(|number| grouped(number as u64));
            let message = format!("the set has {count} {section}s, and the limit is {limit}");
            Some(Problem::error(&table.values().nth(most)?.place, message, "split it into several sets"))
        };
        let definitions =
            [Section::Element, Section::Race, Section::Effect].map(|section| (section, limits::DEFINITIONS));
        let mut excess: Vec<Problem> =
            definitions.into_iter().chain([(Section::Card, limits::CARDS)]).filter_map(too_many).collect();
        let tags = tags_of(draft);
        if let Some((_, place)) = tags.get(limits::DEFINITIONS) {
            let [count, limit] = [tags.len(), limits::DEFINITIONS].map(|number| grouped(number as u64));
            excess.push(Problem::error(
                place,
                format!("the set has {count} tags, and the limit is {limit}"),
                "merge some",
            ));
        }
        if !excess.is_empty() {
            return Err(draft.problems.iter().cloned().chain(excess).collect());
        }
        let ids = |section| draft.table(section).values().map(|entry| entry.key.clone());
        let texts = |key| draft.table(Section::Card).values().map(move |card| card.node.get(key).and_then(Node::text));
        let mut cards_by_name: HashMap<String, Vec<CardId>> = HashMap::new();
        for (index, name) in texts("name").enumerate() {
            if let Some(name) = name {
                cards_by_name.entry(fold(name)).or_default().push(CardId::from_index(index));
            }
        }
        Ok(Index {
            elements: Names::new(ids(Section::Element)),
            races: Names::new(ids(Section::Race)),
            effects: Names::new(ids(Section::Effect)),
            cards: Names::new(ids(Section::Card)),
            decks: Names::new(ids(Section::Deck)),
            tags: Names::new(tags.iter().map(|(tag, _)| (*tag).to_owned())),
            kinds: texts("kind").map(|kind| Kind::parse(kind?)).collect(),
            cards_by_name,
        })
    }
}

/// Each tag, as the first card that has it spells it.
fn tags_of(draft: &Draft) -> Vec<(&str, &Place)> {
    let mut seen = HashSet::new();
    let items = draft.table(Section::Card).values().filter_map(|card| card.node.get("tags")).flat_map(Node::items);
    items.filter_map(|item| Some((item.text()?, &item.place))).filter(|(tag, _)| seen.insert(fold(tag))).collect()
}

impl Reader<'_> {
    pub fn check_id(&mut self, noun: &str, id: &str, place: &Place) {
        let flaw = if fold(id).is_empty() {
            "is empty".to_owned()
        } else if id.chars().count() > ID_CHARACTERS {
            format!("is longer than the limit of {ID_CHARACTERS} characters")
        } else if let Some(c) = id.chars().find(|&c| c.is_control() || ",;=".contains(c)) {
            format!("holds {c:?}, which would break lists of ids")
        } else if noun == DeckId::NOUN && (fold(id) == "random" || id.starts_with('@')) {
            "could not be used: `random` means a deck drawn by chance, and `@name` a user's".to_owned()
        } else {
            return;
        };
        let name = if noun == TagId::NOUN { "" } else { "; `name` takes any text" };
        self.error(place, format!("this {noun}'s id {flaw}"), format!("choose an id of letters, digits and `-`{name}"));
    }

    pub fn id<I: Id>(&mut self, names: &Names<I>, field: Field) -> Option<I> {
        let text = self.text(field)?;
        self.find(names, text, &field.node.place)
    }

    pub fn ids<I: Id>(&mut self, names: &Names<I>, field: Field) -> Option<Vec<I>> {
        self.list(field, |reader, item| reader.id(names, item))
    }

    pub fn find<I: Id>(&mut self, names: &Names<I>, text: &str, place: &Place) -> Option<I> {
        let found = names.find(text);
        if found.is_none() && !self.draft.doubts.covers_name(text) {
            let (noun, message) = (I::NOUN, format!("unknown {} `{text}`", I::NOUN));
            let flag = slips::flag(text, self.mode).filter(|_| noun == EffectId::NOUN);
            let keys = flag.map(|flag| format!(" with `flags = [\"{flag}\"]`")).unwrap_or_default();
            let define = format!("define it as `[{noun}.{text}]`{keys}");
            let problem = if !self.may_compare(names.spellings().len()) || names.spellings().len() == 0 {
                Problem::error(place, message, define)
            } else if let Some(similar) = nearest(text, names.spellings()) {
                let problem = Problem::error(place, message, format!("did you mean `{similar}`?"));
                match Section::named(noun).and_then(|section| self.draft.place_of(section, similar)) {
                    Some(definition) => problem.see(definition, format!("a similar {noun} is defined here")),
                    None => problem,
                }
            } else {
                Problem::error(place, message, format!("{}, or {define}", hint(text, names.spellings())))
            };
            self.report(problem);
        }
        found
    }

    pub fn tag(&mut self, field: Field) -> Option<TagId> {
        let (text, tags) = (self.text(field)?, &self.index.tags);
        let found = tags.find(text);
        if found.is_none() && !self.draft.doubts.covers_name(text) {
            let help = match self.may_compare(tags.spellings().len()).then(|| nearest(text, tags.spellings())).flatten()
            {
                Some(similar) => format!("did you mean `{similar}`?"),
                None => format!("give a card `tags = [\"{text}\"]`"),
            };
            self.error(&field.node.place, format!("no card has the tag `{text}`"), help);
        }
        found
    }

    pub fn flag(&mut self, field: Field) -> Option<Flag> {
        let (text, mode) = (self.text(field)?, self.mode);
        if let Some(effect) = self.index.effects.find(text).filter(|_| Flag::parse(text).is_none()) {
            let id = self.index.effects.spelling(effect);
            let help = match field.name {
                "flags" => format!("write `effects = [\"{id}\"]`"),
                "flag" => format!("write `effect = \"{id}\"`"),
                _ => format!("write `grant = \"{id}\"`"),
            };
            return self.refuse(&field.node.place, format!("`{text}` is an effect of this set, and no flag"), help);
        }
        let flag = self.word::<Flag>(field)?;
        let Some(modes) = flag.row().needs.modes().filter(|_| !flag.exists_in(mode)) else { return Some(flag) };
        let others = Vec::from_iter(Flag::ALL.iter().filter(|flag| flag.exists_in(mode)).map(|flag| flag.word()));
        let help = format!("a {mode} set has only `{}`", others.join("`, `"));
        self.refuse(&field.node.place, format!("the flag `{flag}` only exists in {modes}"), help)
    }

    pub fn zone(&mut self, field: Field) -> Option<Zone> {
        let zone = self.word::<Zone>(field)?;
        if zone != Zone::Reserve || self.mode.has_reserve() {
            return Some(zone);
        }
        let modes = Needs::of(&[Need::Reserve]).modes().unwrap_or_default();
        let instead = if self.mode.has_mana() { ", where monsters wait in the `hand`" } else { "" };
        let help = format!("this is a {} set{instead}", self.mode);
        self.refuse(&field.node.place, format!("the zone `{zone}` only exists in {modes}"), help)
    }

    /// A card by its id, or else by its name.
    pub fn card_id(&mut self, field: Field) -> Option<CardId> {
        let (text, cards) = (self.text(field)?, &self.index.cards);
        match self.index.cards_by_name.get(&fold(text)).filter(|_| cards.find(text).is_none()).map(Vec::as_slice) {
            None => self.find(cards, text, &field.node.place),
            Some(&[id]) => Some(id),
            Some(several) => {
                let ids: Vec<&str> = several.iter().take(5).map(|&id| cards.spelling(id)).collect();
                let help = format!("use an id: `{}`", ids.join("`, `"));
                self.refuse(&field.node.place, format!("several cards are named `{text}`"), help)
            }
        }
    }

    /// Suggestions from long lists are rationed, or many errors in a large set would take quadratic time.
    pub fn may_compare(&mut self, candidates: usize) -> bool {
        let is_affordable = candidates <= self.suggestion_budget.max(32);
        self.suggestion_budget = self.suggestion_budget.saturating_sub(candidates);
        is_affordable
    }
}
