//! How an entity's facts become inputs of the net.

use std::hash::{Hash, Hasher};

use crate::battle::{Seat, Slot};
use crate::bot::learned::net::Input;
use crate::rng::{derive, mix};

/// Takes the entities of a position.
pub trait Sink {
    type Tally: Tally;

    /// `key` stands for all the inputs, so `fill` need not be called if the key is known.
    fn entity(&mut self, seat: Seat, key: u64, fill: impl FnOnce(&mut Inputs<Self::Tally>));

    /// Tells which card the last entity was.
    fn label(&mut self, card: Slot);
}

/// Takes the inputs of one entity.
pub trait Tally {
    fn take(&mut self, input: Input);
}

/// Gives a sink an entity whose inputs follow from some facts alone. Its described inputs start at row `first`.
///
/// It is a macro so that the inputs are always inlined, and get the instructions that their sink is compiled for.
macro_rules! describe {
    ($sink:expr, ($seat:expr, $first:expr), ($($fact:expr),+), |$to:ident| $fill:block $(,)?) => {
        $sink.entity(
            $seat,
            $crate::bot::learned::features::inputs::Key::of($first)$(.with($fact))+.finish(),
            #[inline(always)]
            |$to| {
                $to.skip($first);
                $fill
            },
        )
    };
}
pub(super) use describe;

/// One entity's.
pub struct Inputs<T> {
    pub tally: T,
    /// The row of the next described input.
    next: u32,
}

impl<T: Tally> Inputs<T> {
    #[inline(always)]
    pub fn new(tally: T) -> Inputs<T> {
        Inputs { tally, next: 0 }
    }

    /// An input of the set's vocabulary.
    #[inline(always)]
    pub fn named(&mut self, row: u32, value: f32) {
        self.tally.take(Input { row, value });
    }

    #[inline(always)]
    pub fn number(&mut self, value: f32) {
        self.named(self.next, value);
        self.next += 1;
    }

    #[inline(always)]
    pub fn flag(&mut self, is_set: bool) {
        self.number(f32::from(u8::from(is_set)));
    }

    /// Leaves out the next described inputs.
    #[inline(always)]
    pub fn skip(&mut self, count: u32) {
        self.next += count;
    }

    /// One of `count` inputs; the last stands for all higher values too.
    #[inline(always)]
    pub fn one_of(&mut self, count: u32, which: u32) {
        self.if_so(count, which, true);
    }

    /// The same, or else none of them.
    #[inline(always)]
    pub fn if_so(&mut self, count: u32, which: u32, is_so: bool) {
        self.named(self.next + which.min(count - 1), f32::from(u8::from(is_so)));
        self.next += count;
    }
}

/// One multiplication for each word that the fields fill, since hashing is much of what a reused entity costs.
pub struct Key {
    hash: u64,
    word: u64,
    bytes: usize,
}

impl Key {
    #[inline(always)]
    pub fn of(first: u32) -> Key {
        Key { hash: derive(0, first.into()), word: 0, bytes: 0 }
    }

    #[inline(always)]
    pub fn with(mut self, fact: impl Hash) -> Key {
        fact.hash(&mut self);
        self
    }

    #[inline(always)]
    pub fn finish(&self) -> u64 {
        mix(mix(self.hash, self.word), 1)
    }
}

impl Hasher for Key {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        if self.bytes + bytes.len() > 8 {
            let hash = (self.hash ^ self.word).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
            *self = Key { hash, word: 0, bytes: 0 };
        }
        let mut word = [0; 8];
        word[..bytes.len()].copy_from_slice(bytes);
        self.word |= u64::from_le_bytes(word) << (8 * self.bytes);
        self.bytes += bytes.len();
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        Key::finish(self)
    }
}
