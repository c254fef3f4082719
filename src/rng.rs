//! Seeded streams of chance. The generator is named and the draws are ours, so that a seed means the
//! same on every machine, whatever version of `rand` is linked.

use std::hash::{BuildHasherDefault, Hasher};

/// What SplitMix64 adds to its state for each word.
const STRIDE: u64 = 0x9E37_79B9_7F4A_7C15;

/// One SplitMix64 stream. It is a single counter, so a game can afford a fresh one for every side and
/// purpose, and can skip ahead in one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rng(u64);

impl Rng {
    #[inline]
    pub fn new(seed: u64) -> Rng {
        Rng(seed)
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(STRIDE);
        let word = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        word ^ word >> 31
    }

    /// A number in `0..count`, or 0 if that is empty. The bias is below `count` in 2^64.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.word()) * count as u128) >> 64) as usize
    }

    /// A number in `0.0..1.0`.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A new stream, independent of what this one gives from here on.
    #[inline]
    pub fn fork(&mut self) -> Rng {
        Rng::new(self.word())
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// Appends `count` items of `pool`, uniformly drawn, in a random order and none already in `drawn`.
    /// The pool must have that many to give.
    #[inline]
    pub fn draw_distinct<T: Copy + PartialEq>(&mut self, pool: &[T], count: usize, drawn: &mut Vec<T>) {
        let wanted = drawn.len() + count;
        while drawn.len() < wanted {
            let item = pool[self.below(pool.len())];
            if !drawn.contains(&item) {
                drawn.push(item);
            }
        }
    }

    /// Like [`Rng::draw_distinct`] from a pile with `copies` of each item, less those already in `drawn`.
    #[inline]
    pub fn draw_copies<T>(&mut self, pool: &[T], copies: usize, count: usize, drawn: &mut Vec<T>)
    where
        T: Copy + PartialEq + Into<u16>,
    {
        // Most items are new, which a bit for each tells without a search.
        let bit = |item: T| 1u64 << (item.into() % 64);
        let (wanted, mut seen) = (drawn.len() + count, drawn.iter().fold(0, |seen, &item| seen | bit(item)));
        while drawn.len() < wanted {
            let pick = self.below(pool.len() * copies);
            let (index, copy) = if copies > 1 { (pick / copies, pick % copies) } else { (pick, 0) };
            let item = pool[index];
            if seen & bit(item) == 0 || copy >= drawn.iter().filter(|&&held| held == item).count() {
                drawn.push(item);
            }
            seen |= bit(item);
        }
    }
}

/// The seed of the stream that `label` names under `seed`.
#[inline]
pub fn derive(seed: u64, label: u64) -> u64 {
    Rng::new(seed.wrapping_add(label.wrapping_mul(0xD1B5_4A32_D192_ED03))).word()
}

/// A quick hash of two words, of which one must be well mixed already.
#[inline(always)]
pub fn mix(key: u64, word: u64) -> u64 {
    let product = u128::from(key ^ word) * 0x9E37_79B9_7F4A_7C15;
    (product >> 64) as u64 ^ product as u64
}

/// For hash maps inside a battle, where the standard hasher would be slow and would need global randomness.
pub type Mixing = BuildHasherDefault<Mixer>;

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

/// [`derive`] with a word for a label.
pub fn derive_named(seed: u64, name: &str) -> u64 {
    name.bytes().fold(derive(seed, name.len() as u64), |seed, byte| derive(seed, byte.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_copy_in_the_pile_is_as_likely() {
        // Of the 15 pairs in a pile of two each of three items, 3 are twins.
        let mut rng = Rng::new(1);
        let is_twins = |_: &u32| {
            let mut drawn = Vec::new();
            rng.draw_copies(&[1u16, 2, 3], 2, 2, &mut drawn);
            drawn[0] == drawn[1]
        };
        assert!((1_880..2_120).contains(&(0..10_000).filter(is_twins).count()));
    }

    #[test]
    fn the_stream_is_splitmix64() {
        assert_eq!(Rng::new(1_477_776_061_723_855_037).word(), 1_985_237_415_132_408_290);
        let mut rng = Rng::new(0);
        assert_eq!([(); 3].map(|()| rng.below(1000)), [883, 431, 26]);
    }

    #[test]
    fn shuffles_are_uniform() {
        let mut rng = Rng::new(1);
        let mut seen = std::collections::BTreeMap::new();
        for _ in 0..60_000 {
            let mut items = [0, 1, 2];
            rng.shuffle(&mut items);
            *seen.entry(items).or_insert(0) += 1;
        }
        assert_eq!(seen.len(), 6);
        assert!(seen.values().all(|count| (9_600..10_400).contains(count)), "{seen:?}");
    }

    #[test]
    fn a_draw_skips_what_is_held() {
        let mut drawn = vec![2];
        Rng::new(1).draw_distinct(&[1, 2, 3, 4], 3, &mut drawn);
        drawn.sort_unstable();
        assert_eq!(drawn, [1, 2, 3, 4]);
    }
}
