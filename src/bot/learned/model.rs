//! What a training leaves: a net, and what its inputs mean.

use std::collections::HashMap;

use super::features::{Units, Vocabulary, described};
use super::net::{FIRST_INPUT, Net};
use super::row::Row;
use crate::catalog::Catalog;
use crate::rng::Rng;

#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub(super) net: Net,
    pub(super) units: Units,
    /// [`Vocabulary::keys`].
    keys: Vec<u64>,
}

/// The rows that every model of a mode has.
fn common_rows(catalog: &Catalog) -> usize {
    FIRST_INPUT + described(catalog.mode()) as usize
}

impl Model {
    pub fn untrained(catalog: &Catalog, seed: u64) -> Model {
        let (keys, described) = (Vocabulary::new(catalog).keys, described(catalog.mode()) as usize);
        let net = Net::new(described, described + keys.len(), &mut Rng::new(seed));
        Model { net, units: Units::of(catalog), keys }
    }

    /// For another set of the same mode. What has the same id there keeps its weights, and the rest is unknown.
    pub fn carried_to(&self, catalog: &Catalog) -> Model {
        let (common, named) = self.net.rows.split_at(common_rows(catalog));
        let known: HashMap<u64, &Row> = self.keys.iter().copied().zip(named).collect();
        let keys = Vocabulary::new(catalog).keys;
        let named = keys.iter().map(|key| known.get(key).map_or(Row::default(), |row| **row));
        Model { net: Net { rows: common.iter().copied().chain(named).collect() }, units: self.units, keys }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.units.0.into_iter().chain(self.net.rows.iter().flat_map(|row| row.0)).flat_map(f32::to_le_bytes).collect()
    }

    /// `None` unless the bytes have the size of a model of this set.
    pub fn from_bytes(catalog: &Catalog, bytes: &[u8]) -> Option<Model> {
        let (words, []) = bytes.as_chunks() else { return None };
        let numbers: Vec<f32> = words.iter().copied().map(f32::from_le_bytes).collect();
        let ((&units, weights), keys) = (numbers.split_first_chunk()?, Vocabulary::new(catalog).keys);
        let (rows, []) = weights.as_chunks() else { return None };
        (rows.len() == common_rows(catalog) + keys.len()).then(|| Model {
            net: Net { rows: rows.iter().copied().map(Row).collect() },
            units: Units(units),
            keys,
        })
    }
}
