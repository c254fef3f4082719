//! `[test.ID]`: decks, moves, and what the state must hold after them.

use serde_json::Value as Json;

use super::Reader;
use super::fields::Field;
use super::names::Index;
use crate::catalog::{CardId, Id, Names};
use crate::content::format::Shape;
use crate::content::tree::{Entry, Node};
use crate::content::{Draft, Patch, Place, Problems, Section};
use crate::text::fold;

#[derive(Clone, Debug)]
pub struct TestCase {
    /// To be laid over the set. The decks' ids are those of the patched set.
    pub patch: Option<Patch>,
    /// Player a's, then b's.
    pub decks: [(Vec<CardId>, Place); 2],
    pub moves: Vec<(String, Place)>,
    pub seed: u64,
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
    /// Each test's name, with the test or what is wrong with it. None if the set is past a limit.
    pub fn tests(&self) -> Vec<(&str, Result<TestCase, Problems>)> {
        let Ok(index) = Index::of(self) else { return Vec::new() };
        let mut reader = Reader::new(self, &index);
        let read = |entry: &'_ Entry| -> Option<Patch> {
            entry
                .node
                .get("patch")
                .filter(|node| node.is_table())
                .map(|node| Patch { entries: node.entries().to_vec() })
        };
        let tests = self.table(Section::Test).values().map(|entry| {
            let test = match read(entry) {
                None => reader.test(entry, None),
                Some(patch) => {
                    let patched = self.patched(std::slice::from_ref(&patch));
                    Index::of(&patched).and_then(|index| Reader::new(&patched, &index).test(entry, Some(patch)))
                }
            };
            (entry.key.as_str(), test)
        });
        tests.collect()
    }
}

impl<'a> Reader<'a> {
    fn test(&mut self, entry: &'a Entry, patch: Option<Patch>) -> Result<TestCase, Problems> {
        let fields = self.definition(Section::Test, entry, None);
        if let Some(field) = fields.get("patch").filter(|_| patch.is_none()) {
            self.mismatch::<()>(field, "a table");
        }
        let [a, b] = ["a", "b"].map(|seat| {
            let field = fields.get(seat)?;
            Some((self.list(field, Self::card_id)?, field.node.place.clone()))
        });
        let one_move = |reader: &mut Self, item: Field| Some((reader.text(item)?.to_owned(), item.node.place.clone()));
        let moves = fields.get("moves").and_then(|field| self.list(field, one_move)).unwrap_or_default();
        // A seed may be text, as it is in JSON.
        let seed = fields
            .get("seed")
            .and_then(|field| field.node.text().and_then(|text| text.parse().ok()).or_else(|| self.whole(field)));
        let mut expectations = Vec::new();
        if let Some(field) = fields.get("expect") {
            self.expect(field, &[], &mut expectations);
        }
        let problems: Problems = self.problems.drain(..).collect();
        match (a, b) {
            (Some(a), Some(b)) if problems.is_empty() => {
                Ok(TestCase { patch, decks: [a, b], moves, seed: seed.unwrap_or(0), expectations })
            }
            _ => Err(problems),
        }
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

    fn wanted(&mut self, field: Field) -> Option<Json> {
        let (index, Node { place, .. }) = (self.index, field.node);
        Some(match field.shape {
            Shape::Switch => self.switch(field)?.into(),
            Shape::Whole(..) => self.whole::<i64>(field)?.into(),
            Shape::List(..) => self.list(field, Self::wanted)?.into(),
            Shape::Map(_) if field.node.is_table() => serde_json::Map::new().into(),
            Shape::Map(_) => return self.mismatch(field, "a table"),
            Shape::Id(Section::Card) => index.cards.spelling(self.card_id(field)?).into(),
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
