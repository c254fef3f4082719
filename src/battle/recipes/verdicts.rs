//! The verdicts of recent contests, by all that went into them. Bots ask about the same few again and again.
//!
//! A key stands for the two entrants. Where the round number or a die matters too, the key's entry says
//! so, and the answer leads to the next key. So a verdict is right whatever else has been forgotten.

use super::Entrant;
use crate::catalog::Verdict;
use crate::rng::{Rng, mix};

/// 512 KiB. An entry's place tells these bits of its key, so it keeps its content there.
const PLACE_BITS: u32 = 16;
const PLACES: usize = 1 << PLACE_BITS;

/// A contest with more outcomes of its dice than this would crowd out likelier ones.
const MOST_OUTCOMES: u64 = 400;

/// Contents, after the three verdicts. A roll is its die's sides, doubled, plus the entrant who rolls.
const ROUND: u64 = 3;
const FIRST_ROLL: u64 = 4;

pub struct Verdicts(Box<[u64; PLACES]>);

impl Default for Verdicts {
    fn default() -> Verdicts {
        Verdicts(vec![0; PLACES].try_into().expect("it has that length"))
    }
}

/// Two entrants, in an order of their own so that an entry serves either player.
#[derive(Clone, Copy)]
pub struct Pair {
    key: u64,
    is_swapped: bool,
}

impl Pair {
    #[inline(always)]
    pub fn new(entrants: [Entrant; 2]) -> Pair {
        let hash = |entrant: Entrant| {
            mix(entrant.signature, u64::from(entrant.carry as u32) << 32 | u64::from(entrant.attack as u32))
        };
        let (first, second) = (hash(entrants[0]), hash(entrants[1]));
        Pair { key: first.wrapping_add(second), is_swapped: first > second }
    }

    /// Moves on by answering `question`. Its answers are neighbours, so that they share a line of the cache.
    #[inline(always)]
    fn answer(&mut self, question: u64, rounds: u32, dice: &mut [Rng; 2]) {
        let answer = match question.checked_sub(FIRST_ROLL) {
            Some(roll) => dice[(roll as usize ^ usize::from(self.is_swapped)) % 2].below(roll as usize / 2) as u64,
            None => rounds.into(),
        };
        // Neighbours differ in their low bits, so a question there could make one's key of another's.
        self.key = mix(self.key, question << 32).wrapping_add(answer);
    }

    #[inline(always)]
    fn verdict(self, content: u64) -> Verdict {
        Verdict::from_number(content as u8 ^ u8::from(self.is_swapped))
    }
}

impl Verdicts {
    /// What is kept for the pair, or a number past all contents.
    #[inline(always)]
    fn content(&self, pair: Pair) -> u64 {
        self.0[pair.key as usize % PLACES] ^ (pair.key >> PLACE_BITS << PLACE_BITS)
    }

    fn put(&mut self, pair: Pair, content: u64) {
        self.0[pair.key as usize % PLACES] = pair.key >> PLACE_BITS << PLACE_BITS | content;
    }

    /// The first entrant's verdict, if it is known. Dice are only used up if it is.
    #[inline(always)]
    pub fn recall(&self, mut pair: Pair, rounds: u32, dice: &mut [Rng; 2]) -> Option<Verdict> {
        let mut content = self.content(pair);
        if content >= ROUND {
            let before = (dice[0].clone(), dice[1].clone());
            while content >= ROUND {
                if content >= PLACES as u64 {
                    (dice[0], dice[1]) = before;
                    return None;
                }
                pair.answer(content, rounds, dice);
                content = self.content(pair);
            }
        }
        Some(pair.verdict(content))
    }

    /// Keeps a verdict that came of these `rolls`, each an entrant and a die's sides, from these `dice`.
    #[inline(always)]
    pub fn keep(
        &mut self,
        mut pair: Pair,
        (rounds, mut dice): (Option<u32>, [Rng; 2]),
        rolls: impl Iterator<Item = (usize, u32)>,
        verdict: Verdict,
    ) {
        if let Some(rounds) = rounds {
            self.put(pair, ROUND);
            pair.answer(ROUND, rounds, &mut dice);
        }
        let mut outcomes = 1;
        for (entrant, sides) in rolls {
            outcomes *= u64::from(sides);
            if outcomes > MOST_OUTCOMES {
                return;
            }
            let question = FIRST_ROLL + 2 * u64::from(sides) + (entrant as u64 ^ u64::from(pair.is_swapped));
            self.put(pair, question);
            pair.answer(question, 0, &mut dice);
        }
        self.put(pair, verdict.opposite_if(pair.is_swapped) as u64);
    }
}
