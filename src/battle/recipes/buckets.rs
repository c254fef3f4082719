//! A cache by 64-bit hash, which grows to a fixed size and then forgets. Keys are compared whole.

use std::hint::select_unpredictable;

const FIRST_BUCKETS: usize = 1 << 6;

/// The hash of a key and two more words.
#[inline(always)]
pub fn mix(key: u64, first: u64, second: u64) -> u64 {
    let product = u128::from(key ^ first) * u128::from(0x9E37_79B9_7F4A_7C15 ^ second);
    (product >> 64) as u64 ^ product as u64
}

/// Each bucket has an entry that came early, and so is likely a common one, and the latest.
pub struct Buckets<T, const MOST: usize> {
    buckets: Vec<[(u64, T); 2]>,
    insertions: usize,
}

impl<T: Copy + Default, const MOST: usize> Default for Buckets<T, MOST> {
    fn default() -> Self {
        Buckets { buckets: vec![Default::default(); FIRST_BUCKETS], insertions: 0 }
    }
}

impl<T: Copy + Default, const MOST: usize> Buckets<T, MOST> {
    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<&T> {
        let [early, latest] = &self.buckets[key as usize & (self.buckets.len() - 1)];
        let entry = select_unpredictable(latest.0 == key, latest, early);
        (entry.0 == key).then_some(&entry.1)
    }

    /// Whether it has had to forget much.
    pub fn is_crowded(&self) -> bool {
        self.insertions > 2 * MOST
    }

    pub fn entry(&mut self, key: u64) -> &mut T {
        let is_new = self.get(key).is_none();
        self.insertions += usize::from(is_new);
        if 2 * self.insertions > self.buckets.len() && self.buckets.len() < MOST {
            self.grow();
        }
        let index = key as usize & (self.buckets.len() - 1);
        let bucket = &mut self.buckets[index];
        if is_new {
            // Now and then the early entry gives way too, or it would outstay the decks that it came from.
            let takes_early = bucket[0].0 == 0 || (bucket[1].0 != 0 && self.insertions.is_multiple_of(4));
            bucket[usize::from(!takes_early)] = (key, T::default());
        }
        &mut bucket[usize::from(bucket[1].0 == key)].1
    }

    fn grow(&mut self) {
        // Each bucket's entries now belong either in it or in its new twin.
        self.buckets.extend_from_within(..);
        let mask = self.buckets.len() - 1;
        for (index, bucket) in self.buckets.iter_mut().enumerate() {
            bucket
                .iter_mut()
                .filter(|entry| entry.0 as usize & mask != index)
                .for_each(|entry| *entry = Default::default());
        }
    }
}
