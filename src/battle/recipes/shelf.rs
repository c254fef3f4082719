//! Numbers things, giving equal ones one number, so that few stay in the processor's cache.

use std::collections::HashMap;
use std::hash::Hash;

use crate::rng::Mixing;

/// A round may add a few past this, and their numbers must fit in 14 bits.
const CAPACITY: usize = 1 << 13;

pub struct Shelf<K, T = K> {
    items: Vec<T>,
    numbers: HashMap<K, u16, Mixing>,
}

impl<K, T> Default for Shelf<K, T> {
    fn default() -> Self {
        Shelf { items: Vec::new(), numbers: HashMap::default() }
    }
}

impl<K: Eq + Hash, T> Shelf<K, T> {
    pub fn is_full(&self) -> bool {
        self.items.len() >= CAPACITY
    }

    pub fn put(&mut self, key: K, item: impl FnOnce() -> T) -> u16 {
        *self.numbers.entry(key).or_insert_with(|| {
            self.items.push(item());
            self.items.len() as u16 - 1
        })
    }
}

impl<K, T> std::ops::Index<u16> for Shelf<K, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, number: u16) -> &T {
        &self.items[number as usize]
    }
}
