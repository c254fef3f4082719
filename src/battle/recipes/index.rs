//! Finds a recipe's number from the pair, then from the inputs that its scripts read, then from each roll.
//!
//! A pair's two *sides* are ordered by signature, so that one recipe serves it in either seat.

use std::hint::select_unpredictable;

use super::buckets::{Buckets, mix};
use super::{Entrant, Half, NoRecipe, Trace};
use crate::rng::Rng;

/// With more rolls than this the same ones hardly come again.
const MOST_ROLLS: usize = 4;

/// The inputs that scripts can read are three for each side. These are the first side's bits.
pub const ATTACK: u8 = 1;
pub const EXTRA: u8 = 1 << 1;
pub const SECOND_SIDE_SHIFT: usize = 3;
pub const ROUND: u8 = 1 << 2;
pub const EXCESS: u8 = ROUND << SECOND_SIDE_SHIFT;

#[derive(Clone, Copy, Debug)]
pub struct Question {
    pub half: Half,
    pub entrants: [Entrant; 2],
    pub rounds: u32,
}

impl Question {
    /// Whether the second entrant is the first side.
    #[inline(always)]
    pub fn is_swapped(&self) -> bool {
        self.entrants[0].signature > self.entrants[1].signature
    }

    #[inline(always)]
    fn pair_key(&self) -> u64 {
        self.entrants[0].signature.wrapping_add(self.entrants[1].signature)
    }

    /// Which of a pair's four links leads on: one for each verdict of the first side, and the contest's.
    #[inline(always)]
    fn link(&self) -> usize {
        match self.half {
            Half::After { verdict, .. } => (verdict as usize ^ usize::from(self.is_swapped())).min(2),
            Half::Contest => 3,
        }
    }

    #[inline(always)]
    fn branch_key(&self, used: u32) -> u64 {
        // Every input fits in 21 bits, so two words hold them all exactly.
        const FIELD: u64 = (1 << 21) - 1;
        const MASKS: [u64; 8] = {
            let [a, b, c] = [FIELD, FIELD << 21, FIELD << 42];
            [0, a, b, a | b, c, a | c, b | c, a | b | c]
        };
        let [x, y] = self.entrants.map(|entrant| entrant.attack as u64 | (entrant.extra as u64 & FIELD) << 21);
        let (first, second) =
            (select_unpredictable(self.is_swapped(), y, x), select_unpredictable(self.is_swapped(), x, y));
        let excess = if let Half::After { excess, .. } = self.half { excess as u64 } else { 0 };
        let first = (first | u64::from(self.rounds) << 42) & MASKS[used as usize % 8];
        let second = (second | excess << 42) & MASKS[(used as usize >> SECOND_SIDE_SHIFT) % 8];
        let salt = (u64::from(used) << 2 | self.link() as u64).wrapping_mul(0xD1B5_4A32_D192_ED03);
        mix(self.pair_key().wrapping_add(salt), first, second)
    }
}

/// What comes next, in one word: a kind in the top bits, and its number below.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Link(u32);

impl Link {
    const UNKNOWN: Link = Link(0);
    const NO_RECIPE: Link = Link(1);
    const RECIPE: u32 = 1 << 31;
    /// The number is the inputs used, a bit each.
    const INPUTS: u32 = 1 << 30;
    /// The number is twice the die's sides, plus the side that rolls.
    const ROLL: u32 = 1 << 29;

    #[inline(always)]
    fn number_if(self, kind: u32) -> Option<u32> {
        (self.0 & kind != 0).then_some(self.0 ^ kind)
    }
}

#[derive(Default)]
pub struct Index {
    /// At most 1.5 MiB. They are apart from the branches, which are many and each seldom used.
    pairs: Buckets<[Link; 4], { 1 << 15 }>,
    /// At most 4 MiB.
    branches: Buckets<Link, { 1 << 17 }>,
    refusals: u32,
}

impl Index {
    /// `dice` are the entrants', and are only used up if a recipe is found.
    #[inline(always)]
    pub fn find(&self, question: &Question, dice: &mut [Rng; 2]) -> Result<u32, NoRecipe> {
        let mut link = self.pairs.get(question.pair_key()).ok_or(NoRecipe::Yet)?[question.link()];
        if let Some(number) = link.number_if(Link::RECIPE) {
            return Ok(number);
        }
        let mut key = question.branch_key(0);
        if let Some(used) = link.number_if(Link::INPUTS) {
            key = question.branch_key(used);
            link = *self.branches.get(key).ok_or(NoRecipe::Yet)?;
            if let Some(number) = link.number_if(Link::RECIPE) {
                return Ok(number);
            }
        }
        let mut rolled = dice.clone();
        while let Some(roll) = link.number_if(Link::ROLL) {
            key = with_roll(key, roll, question, &mut rolled);
            link = *self.branches.get(key).ok_or(NoRecipe::Yet)?;
        }
        let number =
            link.number_if(Link::RECIPE).ok_or(if link == Link::UNKNOWN { NoRecipe::Yet } else { NoRecipe::Ever })?;
        *dice = rolled;
        Ok(number)
    }

    /// Once there is more than can be kept, only what keeps coming is worth tracing.
    pub fn admits_another(&mut self) -> bool {
        self.refusals = (self.refusals + 1) % 8;
        self.refusals == 0 || !(self.pairs.is_crowded() || self.branches.is_crowded())
    }

    pub fn learn(&mut self, trace: &Trace, recipe: Option<u32>) {
        let question = &trace.question;
        let mut link = &mut self.pairs.entry(question.pair_key())[question.link()];
        // One link asks for all that any trace of the pair has used. Asking for more is never wrong.
        let used = u32::from(trace.used_inputs) | link.number_if(Link::INPUTS).unwrap_or(0);
        let Some(number) = recipe.filter(|_| trace.rolls.len() <= MOST_ROLLS) else {
            *link = Link::NO_RECIPE;
            return;
        };
        let mut key = question.branch_key(used);
        if used != 0 {
            *link = Link(Link::INPUTS | used);
            link = self.branches.entry(key);
        }
        let mut dice = trace.dice.clone();
        for &(side, sides) in &trace.rolls {
            let roll = sides << 1 | side as u32;
            *link = Link(Link::ROLL | roll);
            key = with_roll(key, roll, question, &mut dice);
            link = self.branches.entry(key);
        }
        *link = Link(Link::RECIPE | number);
    }
}

#[inline(always)]
fn with_roll(key: u64, roll: u32, question: &Question, dice: &mut [Rng; 2]) -> u64 {
    let value = dice[(roll as usize ^ usize::from(question.is_swapped())) % 2].below(roll as usize >> 1);
    mix(key, u64::from(roll) << 32 | value as u64, 0)
}
