//! Strings as numbers. A compiled script cannot build one, so all are its literals or the set's names.

use std::collections::HashMap;

use super::code::{Exit, Flow};
use crate::catalog::{Catalog, EffectId, ElementId, limits};
use crate::script::sandbox::ITEMS_PER_OPERATION;

/// A list that is kept has fewer items than this divides by, so it stays within the limit on its strings.
const LONGEST: usize = limits::STRING_BYTES / ITEMS_PER_OPERATION;

/// The kinds of thing whose name a script can read.
#[derive(Clone, Copy)]
pub enum Topic {
    CardId,
    CardName,
    Kind,
    Race,
    Element,
    Verdict,
    Role,
}

/// What a text names, if a verb is given it.
#[derive(Clone, Copy)]
pub struct Meaning {
    pub effect: Option<EffectId>,
    pub element: Option<ElementId>,
}

#[derive(Default)]
pub struct Texts {
    numbers: HashMap<Box<str>, u32>,
    known: Vec<(Box<str>, Meaning)>,
    /// By topic and by the thing's own number, filled as they are met.
    names: [Vec<Option<u32>>; Topic::Role as usize + 1],
}

impl Texts {
    pub fn number(&mut self, catalog: &Catalog, text: &str) -> Option<u32> {
        (text.len() <= LONGEST).then(|| {
            *self.numbers.entry(text.into()).or_insert_with(|| {
                let meaning = Meaning { effect: catalog.effects.find(text), element: catalog.elements.find(text) };
                self.known.push((text.into(), meaning));
                self.known.len() as u32 - 1
            })
        })
    }

    #[inline]
    pub fn meaning(&self, text: i64) -> Meaning {
        self.known[text as usize].1
    }

    pub fn spelling(&self, text: i64) -> &str {
        &self.known[text as usize].0
    }

    /// The text that `spell` gives for the thing with this `index`.
    #[inline]
    pub fn name<'a>(&mut self, catalog: &Catalog, topic: Topic, index: usize, spell: impl FnOnce() -> &'a str) -> Flow {
        match self.names[topic as usize].get(index) {
            Some(&Some(number)) => Ok(number.into()),
            _ => self.learn(catalog, topic, index, spell()),
        }
    }

    #[cold]
    fn learn(&mut self, catalog: &Catalog, topic: Topic, index: usize, text: &str) -> Flow {
        let number = self.number(catalog, text).ok_or(Exit::GiveUp)?;
        let names = &mut self.names[topic as usize];
        names.resize(names.len().max(index + 1), None);
        names[index] = Some(number);
        Ok(number.into())
    }
}
