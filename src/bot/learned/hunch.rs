//! A guess at what looking ahead would find, from one reading of the position.
//!
//! It has a first layer of its own over the same inputs as the value net. A move's score is the sum of its
//! [cues](Cues). Where players take turns, that is the logarithm of the odds that the move is chosen; with sealed picks
//! it is the logit of the position after the round.

use std::ops::{Index, IndexMut};

use fearless_simd::Simd;

use super::features::Cues;
use super::row::{Row, Vectors};
use crate::battle::Slot;
use crate::catalog::CardId;
use crate::rng::Rng;

/// A card that training has not shown yet is doubted this much.
const FIRST_DOUBT: f32 = 2.0;
/// A move whose score is this far below the best is not tried. Trying more gives no stronger player.
const SHORTLIST_GAP: f32 = 1.5;

#[derive(Clone, Debug, PartialEq)]
pub struct Hunch {
    /// In [planes](super::features::planes).
    pub rows: Vec<Row>,
    /// By card: how wrong its recent guesses were, where 1 is too wrong to go by.
    pub doubts: Vec<f32>,
}

impl Hunch {
    /// Only the first layer's `described` inputs start with random weights.
    pub fn new(rows: usize, described: usize, cards: usize, rng: &mut Rng) -> Hunch {
        let mut rows = vec![Row::default(); rows];
        rows.iter_mut().take(described).for_each(|row| *row = Row::random(0.3, rng));
        Hunch { rows, doubts: vec![FIRST_DOUBT; cards] }
    }

    #[inline(always)]
    pub fn knows(&self, card: CardId) -> bool {
        self.doubts[usize::from(card.0)] < 1.0
    }

    #[inline(always)]
    pub fn score<S: Simd>(&self, simd: S, subjects: &Subjects, cues: &Cues) -> f32 {
        let mut sums = [Vectors::zero(simd); 2];
        for pair in cues.as_chunks::<2>().0 {
            for (sum, cue) in sums.iter_mut().zip(pair) {
                *sum = *sum + self.rows[cue.row as usize].load(simd) * subjects[cue.subject].load(simd) * cue.value;
            }
        }
        let [low, high] = (sums[0] + sums[1]).totals();
        low + high
    }
}

/// The least of these scores of moves that is still worth trying.
#[inline]
pub fn bar(scores: &[f32]) -> f32 {
    scores.iter().copied().fold(f32::MIN, f32::max) - SHORTLIST_GAP
}

/// The first layer of each card of a position, and for each player the sum of its seat's entities.
pub struct Subjects([Row; Slot::CAPACITY]);

impl Default for Subjects {
    fn default() -> Subjects {
        Subjects([Row::default(); _])
    }
}

impl Index<Slot> for Subjects {
    type Output = Row;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &Row {
        &self.0[slot.index()]
    }
}

impl IndexMut<Slot> for Subjects {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut Row {
        &mut self.0[slot.index()]
    }
}
