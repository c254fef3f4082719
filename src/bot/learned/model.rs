//! What a training leaves: a net, a hunch, and what their inputs mean.

use std::collections::HashMap;

use super::features::{Units, Vocabulary, described, planes};
use super::hunch::Hunch;
use super::net::Net;
use crate::catalog::{CardId, Catalog};
use crate::rng::{Rng, derive, derive_named};
use crate::text::fold;

#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub(super) net: Net,
    pub(super) hunch: Hunch,
    pub(super) units: Units,
    /// [`Vocabulary::keys`].
    keys: Vec<u64>,
    /// By card: its [`card_key`].
    cards: Vec<u64>,
}

impl Model {
    pub fn untrained(catalog: &Catalog, seed: u64) -> Model {
        let (vocabulary, mode) = (Vocabulary::new(catalog), catalog.mode());
        let (described, inputs) = (described(mode) as usize, vocabulary.inputs as usize);
        let net = Net::new(described, inputs, &mut Rng::new(seed));
        let hunch = Hunch::new(planes(mode) * inputs, described, catalog.cards.len(), &mut Rng::new(!seed));
        let cards = catalog.cards.ids().map(|card| card_key(catalog, card)).collect();
        Model { net, hunch, units: Units::of(catalog), keys: vocabulary.keys, cards }
    }

    /// For another set of the same mode. What has the same id there keeps its weights, and the rest is unknown.
    pub fn carried_to(&self, catalog: &Catalog) -> Model {
        let mut model = Model { units: self.units, ..Model::untrained(catalog, 0) };
        let (old, new) = (self.net.weights().len(), model.net.weights().len());
        let places = places(&self.keys, &model.keys);
        carry(&self.net.rows, &mut model.net.rows, &places);
        for (from, to) in self.hunch.rows.chunks(old).zip(model.hunch.rows.chunks_mut(new)) {
            carry(from, to, &places);
        }
        carry(&self.hunch.doubts, &mut model.hunch.doubts, &self::places(&self.cards, &model.cards));
        model
    }

    fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let rows = self.net.rows.iter_mut().chain(&mut self.hunch.rows);
        self.units.0.iter_mut().chain(rows.flat_map(|row| &mut row.0)).chain(&mut self.hunch.doubts)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.clone().numbers().for_each(|number| bytes.extend(number.to_le_bytes()));
        bytes
    }

    /// `None` unless the bytes have the size of a model of this set.
    pub fn from_bytes(catalog: &Catalog, bytes: &[u8]) -> Option<Model> {
        let (mut model, mut rest) = (Model::untrained(catalog, 0), bytes);
        for number in model.numbers() {
            let word;
            (word, rest) = rest.split_first_chunk()?;
            *number = f32::from_le_bytes(*word);
        }
        rest.is_empty().then_some(model)
    }
}

/// Of its id and its numbers, since what a hunch knew of a card may not hold with others.
fn card_key(catalog: &Catalog, id: CardId) -> u64 {
    let card = &catalog.cards[id];
    let numbers = [card.attack, card.hp, card.defense, card.amount].into_iter();
    let numbers = numbers.chain(card.numbers.0.iter().map(|&(_, number)| number));
    let numbers = numbers.chain(card.effects.iter().map(|&effect| catalog.amount_of(effect)));
    numbers.fold(derive_named(0, &fold(catalog.cards.spelling(id))), |key, number| derive(key, number as u64))
}

/// For each of the `new` keys, where it is among the `old`.
fn places(old: &[u64], new: &[u64]) -> Vec<Option<usize>> {
    let known: HashMap<u64, usize> = old.iter().copied().zip(0..).collect();
    new.iter().map(|key| known.get(key).copied()).collect()
}

/// Each list ends with the items that have keys, and before those both have the same.
fn carry<T: Copy>(from: &[T], to: &mut [T], places: &[Option<usize>]) {
    let (common, named) = to.split_at_mut(to.len() - places.len());
    common.copy_from_slice(&from[..common.len()]);
    for (item, place) in named.iter_mut().zip(places) {
        *item = place.map_or(*item, |place| from[common.len() + place]);
    }
}
