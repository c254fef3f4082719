//! `[test.ID]`: decks, moves, and what the state must hold after them.

use std::cell::LazyCell;

use serde_json::Value as Json;

use super::fields::Field;
use super::names::Index;
use super::{Position, Reader, SUGGESTION_BUDGET};
use crate::catalog::{CardId, Id, Keyword, Names, Need, Needs, Zone};
use crate::content::excerpt::Excerpts;
use crate::content::format::Shape;
use crate::content::tree::{Entry, Node};
use crate::content::{Draft, Patch, Place, Problems, Section};
use crate::text::fold;

#[derive(Clone, Debug)]
pub struct TestCase {
    pub name: String,
    /// The set under the test's `patch`, if it has one. The decks' ids are then those of this set.
    pub patched: Option<Draft>,
    /// Whether `patched` has only what the test needs. Its errors may then be none of the whole set's.
    pub is_excerpt: bool,
    /// Player a's cards, then b's.
    pub decks: [(Vec<CardId>, Place); 2],
    /// Where those cards are, unless the test plays from the start.
    pub position: Option<Position>,
    pub moves: Vec<(String, Place)>,
    pub seed: u64,
    /// Whether hands are dealt, in the order of the decks. Otherwise every card is at hand.
    pub has_hands: bool,
    pub expectations: Vec<Expectation>,
}

/// One value of a battle's state in its JSON form, with ids spelled as they were defined.
#[derive(Clone, Debug)]
pub struct Expectation {
    pub path: Vec<String>,
    pub want: Json,
    pub place: Place,
}

impl Draft {
    pub fn test_names(&self) -> impl Iterator<Item = &str> {
        self.table(Section::Test).values().map(|entry| entry.key.as_str())
    }

    /// Each wanted test's name, with the test or what is wrong with it. None if the set is past a limit.
    pub fn tests(&self, is_wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = (&str, Result<TestCase, Problems>)> {
        let (index, excerpts) = (Index::of(self).ok(), LazyCell::new(|| Excerpts::of(self)));
        // One ration of suggestions serves them all.
        let mut suggestion_budget = SUGGESTION_BUDGET;
        self.table(Section::Test).values().filter(move |entry| is_wanted(&entry.key)).map_while(move |entry| {
            let index = index.as_ref()?;
            let test = match patch_of(entry) {
                None => {
                    let mut reader = Reader { suggestion_budget, ..Reader::new(self, index) };
                    let test = reader.test(entry);
                    suggestion_budget = reader.suggestion_budget;
                    test
                }
                Some(patch) => match excerpts.for_test(entry, &patch).map(|part| part.patched_test(entry, &patch)) {
                    Some(Ok(test)) => Ok(TestCase { is_excerpt: true, ..test }),
                    _ => self.patched_test(entry, &patch),
                },
            };
            Some((entry.key.as_str(), test))
        })
    }

    /// A test that came with an excerpt, read again with all of the set.
    pub fn unabridged(&self, test: &TestCase) -> Option<Result<TestCase, Problems>> {
        let entry = self.table(Section::Test).get(&fold(&test.name)).filter(|_| test.is_excerpt)?;
        Some(self.patched_test(entry, &patch_of(entry)?))
    }

    fn patched_test(&self, entry: &Entry, patch: &Patch) -> Result<TestCase, Problems> {
        let patched = self.patched(std::slice::from_ref(patch));
        let test = Reader::new(&patched, &Index::of(&patched)?).test(entry)?;
        Ok(TestCase { patched: Some(patched), ..test })
    }
}

fn patch_of(test: &Entry) -> Option<Patch> {
    let table = test.node.get("patch").filter(|node| node.is_table())?;
    Some(Patch { entries: table.entries().to_vec(), argument: None })
}

impl<'a> Reader<'a> {
    fn test(&mut self, entry: &'a Entry) -> Result<TestCase, Problems> {
        let fields = self.definition(Section::Test, entry, None);
        if let Some(field) = fields.get("patch").filter(|field| !field.node.is_table()) {
            self.mismatch::<()>(field, "a table");
        }
        let position = self.position(&fields);
        let [a, b] = [(0, "a"), (1, "b")].map(|(index, seat)| {
            let field = fields.get(seat);
            let cards = match &position {
                Some(position) => position.sides[index].cards.iter().map(|card| card.id).collect(),
                None => self.deck_of_a_test(field?)?,
            };
            Some((cards, field.map_or(&entry.place, |field| &field.node.place).clone()))
        });
        let one_move = |reader: &mut Self, item: Field| Some((reader.text(item)?.to_owned(), item.node.place.clone()));
        let moves = fields.get("moves").and_then(|field| self.list(field, one_move)).unwrap_or_default();
        // A seed may be text, as it is in JSON.
        let seed = fields
            .get("seed")
            .and_then(|field| field.node.text().and_then(|text| text.parse().ok()).or_else(|| self.whole(field)));
        let has_hands = self.optional(&fields, "hands", Self::switch);
        if let Some(field) = fields.get("hands").filter(|_| has_hands == Some(false) && self.mode.has_mana()) {
            let help =
                "remove `hands`; to have some cards at hand, describe a position, as in `a.hand = [\"card-id\"]`";
            self.error(field.key_place, format!("hands are always dealt in a {} set", self.mode), help);
        }
        let mut expectations = Vec::new();
        if let Some(field) = fields.get("expect") {
            self.expect(field, &[], &mut expectations);
        }
        let problems: Problems = self.problems.drain(..).collect();
        match (a, b) {
            (Some(a), Some(b)) if problems.is_empty() => {
                let (name, seed) = (entry.key.clone(), seed.unwrap_or(0));
                Ok(TestCase {
                    name,
                    patched: None,
                    is_excerpt: false,
                    decks: [a, b],
                    position,
                    moves,
                    seed,
                    has_hands: has_hands.unwrap_or(false),
                    expectations,
                })
            }
            _ => Err(problems),
        }
    }

    fn deck_of_a_test(&mut self, field: Field) -> Option<Vec<CardId>> {
        if field.node.is_table() {
            let modes = Needs::of(&[Need::Mana]).modes().unwrap_or_default();
            let help =
                format!("this is a {} set; list the player's cards, as in `{} = [\"card-id\"]`", self.mode, field.name);
            return self.refuse(field.key_place, format!("a test can only describe a position in {modes}"), help);
        }
        let shape = if let Shape::OrTable(&list, _) = field.shape { list } else { field.shape };
        self.list(Field { shape, ..field }, Self::card_id)
    }

    fn expect(&mut self, field: Field, path: &[String], found: &mut Vec<Expectation>) {
        let below = |key: &str| [path, &[key.to_owned()]].concat();
        match field.shape {
            Shape::Table(keys) => {
                for inner in self.subtable(field, keys).iter() {
                    self.expect(inner, &below(inner.name), found);
                }
            }
            Shape::Map(shape) if !field.node.entries().is_empty() => {
                for entry in field.node.entries() {
                    let key = match shape {
                        Shape::Table(_) => Some(fold(&entry.key)),
                        _ => self.spelling(&self.index.effects, &entry.key, &entry.place),
                    };
                    if let Some(key) = key {
                        self.expect(Field::of(entry, *shape), &below(&key), found);
                    }
                }
            }
            _ => found.extend(self.wanted(field).map(|want| Expectation {
                path: path.to_vec(),
                want,
                place: field.node.place.clone(),
            })),
        }
    }

    pub fn wanted(&mut self, field: Field) -> Option<Json> {
        let (index, Node { place, .. }) = (self.index, field.node);
        Some(match field.shape {
            Shape::Switch => self.switch(field)?.into(),
            Shape::Whole(..) => self.whole::<i64>(field)?.into(),
            Shape::List(..) => self.list(field, Self::wanted)?.into(),
            Shape::Map(_) if field.node.is_table() => serde_json::Map::new().into(),
            Shape::Map(_) => return self.mismatch(field, "a table"),
            Shape::Id(Section::Card) => index.cards.spelling(self.card_id(field)?).into(),
            Shape::Word(words) if words == Zone::WORDS => self.zone(field)?.word().into(),
            shape => {
                let text = self.text(field)?;
                match shape {
                    Shape::Id(Section::Element) => self.spelling(&index.elements, text, place)?.into(),
                    Shape::Id(_) => self.spelling(&index.effects, text, place)?.into(),
                    Shape::Word(words) => match words.iter().find(|word| fold(word) == fold(text)) {
                        Some(&word) => word.into(),
                        None => return self.unknown_word(field, text, words),
                    },
                    _ => text.into(),
                }
            }
        })
    }

    fn spelling<I: Id>(&mut self, names: &Names<I>, text: &str, place: &Place) -> Option<String> {
        self.find(names, text, place).map(|id| names.spelling(id).to_owned())
    }
}
