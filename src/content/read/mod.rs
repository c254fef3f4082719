//! Checking a draft, table by table. A wrong value is reported and replaced by a harmless one, so that
//! one pass finds every problem.

mod bodies;
mod card;
mod choices;
mod condition;
mod definitions;
mod fields;
mod labels;
mod names;
mod player;
mod position;
mod quantity;
mod rule;
mod scripts;
mod selection;
mod settings;
mod slips;
mod test_case;
mod timing;
mod values;

pub use position::{PlacedCard, Position, Side};
pub use slips::flag as flag_meant;
pub use test_case::{Expectation, TestCase};

use super::hash::content_hash;
use super::tree::Entry;
use super::{Draft, Place, Problem, Problems, ScriptOrigin, Section};
use crate::catalog::{Catalog, Id, Keyword, ModeKind, Registry};
use names::Index;
use scripts::Scripts;

const SUGGESTION_BUDGET: usize = 500_000;

/// All that checking a draft found.
#[derive(Default)]
pub struct Inspection {
    /// Only a set without errors has one.
    pub catalog: Option<Catalog>,
    /// A set with errors has this instead, with its wrong values left out or made up. It cannot be played.
    pub sketch: Option<Catalog>,
    /// For each of the catalog's scripts.
    pub origins: Vec<ScriptOrigin>,
    pub problems: Problems,
    /// What is wrong with scripts that compile and know all their names. It stops a game, not the loading.
    pub script_faults: Vec<Problem>,
}

impl Draft {
    /// The checked set. Its `[test]` tables are not looked at.
    pub fn catalog(&self) -> Result<Catalog, Problems> {
        let Inspection { catalog, problems, .. } = self.inspect();
        catalog.ok_or(problems)
    }

    /// Like [`Draft::catalog`], with the warnings and what it takes to point into scripts.
    pub fn inspect(&self) -> Inspection {
        let index = match Index::of(self) {
            Ok(index) => index,
            Err(problems) => return Inspection { problems, ..Inspection::default() },
        };
        let mut reader = Reader::new(self, &index);
        let mut catalog = reader.catalog();
        reader.link_scripts(&mut catalog);
        let script_faults = reader.check_scripts(&catalog);
        let problems: Problems = self.problems.iter().cloned().chain(reader.problems).collect();
        let (catalog, sketch) = if problems.has_errors() {
            (None, Some(catalog))
        } else {
            catalog.content_hash = content_hash(&catalog);
            (Some(catalog), None)
        };
        Inspection { catalog, sketch, origins: reader.scripts.origins, problems, script_faults }
    }
}

struct Reader<'a> {
    draft: &'a Draft,
    index: &'a Index,
    mode: ModeKind,
    scripts: Scripts,
    problems: Vec<Problem>,
    /// How many more names may be compared to find suggestions.
    suggestion_budget: usize,
}

impl<'a> Reader<'a> {
    fn new(draft: &'a Draft, index: &'a Index) -> Reader<'a> {
        let mode = settings::mode_of(draft);
        Reader {
            draft,
            index,
            mode,
            scripts: Scripts::default(),
            problems: Vec::new(),
            suggestion_budget: SUGGESTION_BUDGET,
        }
    }

    fn catalog(&mut self) -> Catalog {
        let (name, description) = self.set();
        let (rules, is_shape_sound) = self.rules();
        let economy = self.economy();
        let elements = self.registry(Section::Element, &self.index.elements, Self::element);
        let races = self.registry(Section::Race, &self.index.races, Self::race);
        let effects = self.registry(Section::Effect, &self.index.effects, Self::effect);
        let cards = self.registry(Section::Card, &self.index.cards, Self::card);
        let players = self.players();
        let deck_rules = is_shape_sound.then_some(rules);
        let decks = self.registry(Section::Deck, &self.index.decks, |reader, entry| reader.deck(entry, deck_rules));
        let library = self.library();
        let (id, scripts) = (self.draft.set_id().to_owned(), std::mem::take(&mut self.scripts.all));
        let (content_hash, tags) = (String::new(), self.index.tags.clone());
        Catalog {
            id,
            name,
            description,
            content_hash,
            rules,
            economy,
            elements,
            races,
            effects,
            cards,
            decks,
            tags,
            players,
            scripts,
            library,
        }
    }

    /// A draft's tables are in folded order, as ids are.
    fn registry<I: Id, T>(
        &mut self,
        section: Section,
        names: &crate::catalog::Names<I>,
        read: impl Fn(&mut Self, &'a Entry) -> T,
    ) -> Registry<I, T> {
        let entries = self.draft.table(section).values().map(|entry| {
            self.check_id(section.word(), &entry.key, &entry.place);
            read(self, entry)
        });
        Registry::new(names.clone(), entries.collect())
    }

    fn report(&mut self, problem: Problem) {
        if !self.draft.doubts.covers_place(&problem.place) {
            self.problems.push(problem);
        }
    }

    /// Reports an error, and gives `None` to return in place of the value.
    fn refuse<T>(&mut self, place: &Place, message: impl Into<String>, help: impl Into<String>) -> Option<T> {
        self.report(Problem::error(place, message, help));
        None
    }

    fn error(&mut self, place: &Place, message: impl Into<String>, help: impl Into<String>) {
        self.report(Problem::error(place, message, help));
    }
}
