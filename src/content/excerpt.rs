//! The part of a set that one test with a `patch` needs, so that its cost does not grow with the set.
//!
//! A definition belongs to the excerpt if the test, the settings or another that belongs has its id or name
//! anywhere in its text. That takes in too much at times, which does no harm. It misses an id that a script
//! puts together as it runs, but that is then a fault, so an excerpt is never wrong in silence.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::draft::script_path;
use super::tree::{Entry, Node};
use super::{Draft, Patch, Section};
use crate::catalog::limits;
use crate::text::fold;

const DEFINITIONS: [Section; 5] = [Section::Element, Section::Race, Section::Effect, Section::Card, Section::Deck];
/// The keys of the settings on which every card or deck depends.
const FAR_REACHING: [&str; 7] = ["mode", "library", "deck", "monsters", "magic", "copies", "rarities"];

pub(super) struct Excerpts<'a> {
    draft: &'a Draft,
    /// Each under its folded id and, for a card, its folded name and the tags that it is the first to have.
    by_word: HashMap<String, Vec<Definition<'a>>>,
}

/// With its key in its section's table.
type Definition<'a> = (Section, &'a String, &'a Arc<Entry>);

impl<'a> Excerpts<'a> {
    pub fn of(draft: &'a Draft) -> Excerpts<'a> {
        let mut by_word: HashMap<_, Vec<_>> = HashMap::new();
        let mut tags = HashSet::new();
        for section in DEFINITIONS {
            for (key, entry) in draft.table(section) {
                let name = text_of(&entry.node, "name").filter(|name| section == Section::Card && name != key);
                let own_tags = entry.node.get("tags").into_iter().flat_map(Node::items).filter_map(Node::text);
                let new_tags = own_tags.map(fold).filter(|tag| tags.insert(tag.clone()));
                for word in name.into_iter().chain([key.clone()]).chain(new_tags) {
                    by_word.entry(word).or_default().push((section, key, entry));
                }
            }
        }
        Excerpts { draft, by_word }
    }

    /// The excerpt for `test`, before its `patch`. `None` if that could break a definition that it does not name.
    pub fn for_test(&self, test: &Entry, patch: &Patch) -> Option<Draft> {
        if !patch.entries.iter().all(|top| self.is_local(top)) {
            return None;
        }
        let (mut excerpt, mut pending) = (self.draft.clone(), vec![test]);
        for section in DEFINITIONS.into_iter().chain([Section::Test]) {
            excerpt.tables[section as usize] = Arc::default();
        }
        for section in [Section::Set, Section::Economy, Section::Player] {
            pending.extend(self.draft.table(section).values().map(Arc::as_ref));
        }
        let mut seen = HashSet::new();
        while let Some(entry) = pending.pop() {
            let mut words = Vec::new();
            self.collect_words(&entry.key, &entry.node, &mut words);
            for word in words.into_iter().filter(|word| seen.insert(word.clone())) {
                for &(section, key, entry) in self.by_word.get(&word).into_iter().flatten() {
                    if excerpt.table_mut(section).insert(key.clone(), Arc::clone(entry)).is_none() {
                        pending.push(entry);
                    }
                }
            }
        }
        Some(excerpt)
    }

    fn collect_words(&self, key: &str, node: &Node, words: &mut Vec<String>) {
        words.push(fold(key));
        if let Some(text) = node.text() {
            let file = script_path(text)
                .filter(|_| ["script", "library"].contains(&key))
                .and_then(|path| self.draft.script_file(&path).ok());
            match file.as_ref().map(|file| file.text()).or((key == "code").then_some(text)) {
                Some(source) => words.extend(source.split(['"', '`']).map(fold)),
                // An effect may end a path, as in `me.stacks.poison`.
                None => words.extend([text].into_iter().chain(text.splitn(3, '.').nth(2)).map(fold)),
            }
        }
        node.entries().iter().for_each(|entry| self.collect_words(&entry.key, &entry.node, words));
        node.items().iter().for_each(|item| self.collect_words("", item, words));
    }

    /// Whether one table of a patch leaves all that it does not name as sound as it was.
    fn is_local(&self, top: &Entry) -> bool {
        let changes = top.node.entries();
        let has_room = |section, most| self.draft.count(section) + changes.len() <= most;
        let removes = |change: &Entry| change.node.get("remove").is_some();
        match Section::named(&top.key) {
            None | Some(Section::Test) => false,
            Some(Section::Set | Section::Rules | Section::Economy) => {
                changes.iter().all(|change| !FAR_REACHING.contains(&change.key.as_str()))
            }
            _ if changes.iter().any(removes) => false,
            Some(Section::Deck) => true,
            Some(Section::Card) => has_room(Section::Card, limits::CARDS) && changes.iter().all(|it| self.fits_in(it)),
            Some(section) => has_room(section, limits::DEFINITIONS),
        }
    }

    /// Decks depend on a card's kind, and others may know it by its name or test for its tags.
    fn fits_in(&self, change: &Entry) -> bool {
        if change.node.get("tags").is_some() {
            return false;
        }
        let cards = |word: &str| self.by_word.get(word).into_iter().flatten().filter(|it| it.0 == Section::Card);
        let (id, name) = (fold(&change.key), text_of(&change.node, "name"));
        if cards(&id).next().is_none() {
            return name.is_none_or(|name| cards(&name).next().is_none());
        }
        let keeps = |key, old: &Node| {
            change
                .node
                .get(key)
                .is_none_or(|new| new.text().is_some() && new.text() == old.get(key).and_then(Node::text))
        };
        match self.draft.table(Section::Card).get(&id) {
            Some(old) => keeps("kind", &old.node) && keeps("name", &old.node),
            None => ["kind", "name"].iter().all(|key| change.node.get(key).is_none()),
        }
    }
}

fn text_of(node: &Node, key: &str) -> Option<String> {
    node.get(key)?.text().map(fold)
}
