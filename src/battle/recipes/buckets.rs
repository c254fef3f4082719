//! A cache by 64-bit hash, which grows to a fixed size and then forgets. Keys are compared whole.

use std::hint::select_unpredictable;

const FIRST_BUCKETS: usize = 1 << 6;
/// 4 MiB.
const MOST_BUCKETS: usize = 1 << 16;

/// An entry that came early, and so is likely a common one, and the latest. They share a cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket<T>([(u64, T); 2]);

pub struct Buckets<T> {
    buckets: Vec<Bucket<T>>,
    insertions: usize,
}

impl<T: Copy + Default> Default for Buckets<T> {
    fn default() -> Self {
        Buckets { buckets: vec![Default::default(); FIRST_BUCKETS], insertions: 0 }
    }
}

impl<T: Copy + Default> Buckets<T> {
    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<&T> {
        let [early, latest] = &self.buckets[key as usize & (self.buckets.len() - 1)].0;
        let entry = select_unpredictable(latest.0 == key, latest, early);
        (entry.0 == key).then_some(&entry.1)
    }

    pub fn entry(&mut self, key: u64) -> &mut T {
        let is_new = self.get(key).is_none();
        self.insertions += usize::from(is_new);
        if 2 * self.insertions > self.buckets.len() && self.buckets.len() < MOST_BUCKETS {
            self.grow();
        }
        let index = key as usize & (self.buckets.len() - 1);
        let bucket = &mut self.buckets[index].0;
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
                .0
                .iter_mut()
                .filter(|entry| entry.0 as usize & mask != index)
                .for_each(|entry| *entry = Default::default());
        }
    }
}
