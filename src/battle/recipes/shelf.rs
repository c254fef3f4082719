//! Numbers things, giving equal ones one number, so that few stay in the processor's cache.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};

use crate::rng::mix;

/// A round may add a few past this, and their numbers must fit in 14 bits.
const CAPACITY: usize = 1 << 13;

pub struct Shelf<K, T = K> {
    items: Vec<T>,
    numbers: HashMap<K, u16, BuildHasherDefault<Mixer>>,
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

/// The standard hasher would take longer over a recipe than the rules that it stands for.
#[derive(Default)]
pub struct Mixer(u64);

impl Hasher for Mixer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.0 = mix(self.0, u64::from_le_bytes(word)).wrapping_add(1);
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
