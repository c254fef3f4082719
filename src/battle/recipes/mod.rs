//! Clash rounds as arithmetic.
//!
//! Which rules fire in a round depends only on the two cards' ids, elements and effects, on the result,
//! and on whatever their scripts read. So each half of a round, the contest and the `after` step, is
//! traced once for such a pair and boiled down to a recipe: a few sums on attack, damage and carry.
//! Later rounds look the recipe up and run no rule. What does not boil down is played by the rules each time.

mod buckets;
mod curve;
mod index;
mod recipe;
mod shelf;
mod trace;

use index::{Index, Question};
use recipe::{Aftermath, Contest, Marks, Recipe};
use shelf::Shelf;
pub use trace::Trace;

use super::{BySeat, Piece, Seat, Slot, Stat, Table};
use crate::catalog::{Verdict, limits};
use crate::rng::Rng;

/// Half of a round.
#[derive(Clone, Copy, Debug)]
pub enum Half {
    Contest,
    /// The `after` step, with `a`'s verdict.
    After {
        verdict: Verdict,
        excess: i32,
    },
}

/// What a recipe needs to know of one card.
#[derive(Clone, Copy, Debug)]
pub struct Entrant {
    signature: u64,
    attack: i32,
    /// Its player's carry in the contest, its damage afterwards.
    extra: i32,
}

impl Entrant {
    /// `seat`'s card as it would enter a contest.
    #[inline(always)]
    pub fn new(table: &Table, seat: Seat, card: Slot) -> Entrant {
        Entrant { signature: table[card].signature, attack: table[card][Stat::Attack], extra: table.carry[seat] }
    }
}

impl Half {
    #[inline(always)]
    fn question(self, table: &Table, cards: BySeat<Slot>) -> Question {
        let entrants = BySeat::new(|seat| match self {
            Half::Contest => Entrant::new(table, seat, cards[seat]),
            Half::After { .. } => {
                Entrant { extra: table[cards[seat]][Stat::Damage], ..Entrant::new(table, seat, cards[seat]) }
            }
        });
        Question { half: self, entrants: entrants.0, rounds: table.rounds }
    }
}

/// Why a half could not be played from a recipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoRecipe {
    /// Tracing it may give one.
    Yet,
    Ever,
}

#[derive(Default)]
pub struct Recipes {
    index: Index,
    contests: Shelf<Recipe<Contest>>,
    aftermaths: Shelf<Recipe<Aftermath>>,
    /// Cards as recipes leave them, where the element or the effects change, by signature.
    shapes: Shelf<u64, Piece>,
}

impl Recipes {
    /// How a contest would go for the first entrant. `dice` are in the same order.
    #[inline(always)]
    pub fn forecast(&self, entrants: [Entrant; 2], rounds: u32, dice: &mut [Rng; 2]) -> Result<Verdict, NoRecipe> {
        let question = Question { half: Half::Contest, entrants, rounds };
        let parts = self.contests[self.index.find(&question, dice)?].parts(question.is_swapped());
        Ok(Verdict::of(parts[0].play(entrants[0]).strength, parts[1].play(entrants[1]).strength))
    }

    /// Plays the contest, and tells how it went for `a`.
    #[inline(always)]
    pub fn contest(&self, table: &mut Table, cards: BySeat<Slot>) -> Result<Verdict, NoRecipe> {
        let question = Half::Contest.question(table, cards);
        let (parts, marks) = self.look_up(&self.contests, &question, table)?;
        let strengths = BySeat::new(|seat| {
            let played = parts[seat].play(question.entrants[seat as usize]);
            let piece = table.touch(cards[seat]);
            (piece[Stat::Attack], piece[Stat::Damage]) = (played.attack, played.damage);
            table.carry[seat] = parts[seat].carry;
            played.strength
        });
        if let Some(marks) = marks {
            self.mark(table, cards, marks, question.is_swapped());
        }
        Ok(Verdict::of(strengths[Seat::A], strengths[Seat::B]))
    }

    /// Plays the `after` step.
    #[inline(always)]
    pub fn aftermath(
        &self,
        table: &mut Table,
        cards: BySeat<Slot>,
        verdict: Verdict,
        excess: i32,
    ) -> Result<(), NoRecipe> {
        let question = Half::After { verdict, excess }.question(table, cards);
        let (parts, marks) = self.look_up(&self.aftermaths, &question, table)?;
        for seat in Seat::BOTH {
            table.touch(cards[seat])[Stat::Attack] = parts[seat].attack.at(question.entrants[seat as usize].attack);
            table.carry[seat] = parts[seat].carry(table.carry[seat], excess);
        }
        if let Some(marks) = marks {
            self.mark(table, cards, marks, question.is_swapped());
        }
        Ok(())
    }

    /// Finds a recipe, and charges the table for its scripts and their dice.
    #[inline(always)]
    fn look_up<'a, P>(
        &self,
        shelf: &'a Shelf<Recipe<P>>,
        question: &Question,
        table: &mut Table,
    ) -> Result<(BySeat<&'a P>, Option<&'a [Marks; 2]>), NoRecipe> {
        // Close to a battle's limit the rules must run, to name the culprit.
        if table.spent.passes(
            limits::BATTLE_OPERATIONS - recipe::MOST_OPERATIONS,
            limits::BATTLE_PRINTED_BYTES - recipe::MOST_PRINTED_BYTES,
        ) {
            return Err(NoRecipe::Ever);
        }
        let recipe = &shelf[self.index.find(question, &mut table.both_dice().0)?];
        table.spent += recipe.spent;
        Ok((BySeat(recipe.parts(question.is_swapped())), recipe.has_marks.then_some(&recipe.marks)))
    }

    #[inline(never)]
    fn mark(&self, table: &mut Table, cards: BySeat<Slot>, marks: &[Marks; 2], is_swapped: bool) {
        for seat in Seat::BOTH {
            let (card, marks) = (cards[seat], marks[seat as usize ^ usize::from(is_swapped)]);
            table.fading[card.origin()] |= u64::from(marks.leaves) << card.place();
            let piece = table.touch(card);
            piece.leaves |= marks.leaves;
            if let Some(shape) = marks.shape {
                let kept = (piece[Stat::Attack], piece[Stat::Damage], piece.holder, piece.leaves);
                *piece = self.shapes[shape.into()];
                (piece[Stat::Attack], piece[Stat::Damage], piece.holder, piece.leaves) = kept;
            }
        }
    }

    /// A trace for a half that had no recipe, unless one is not worth the trouble.
    pub fn trace(&mut self, table: &Table, cards: BySeat<Slot>, half: Half, missing: NoRecipe) -> Option<Trace> {
        (missing == NoRecipe::Yet && self.index.admits_another())
            .then(|| Trace::begin(table, cards, half.question(table, cards)))
    }

    /// Keeps what a finished trace shows. `table` is as the traced half left it.
    pub fn learn(&mut self, trace: &Trace, table: &Table) {
        if self.contests.is_full() || self.aftermaths.is_full() || self.shapes.is_full() {
            *self = Recipes::default();
        }
        let shapes =
            [0, 1].map(|side| trace.reshaped(side, table).map(|piece| self.shapes.put(piece.signature, *piece) as u16));
        let number = match trace.question.half {
            Half::Contest => {
                Recipe::new(trace, table, shapes, Contest::new).map(|recipe| self.contests.put(recipe, recipe))
            }
            Half::After { .. } => {
                Recipe::new(trace, table, shapes, Aftermath::new).map(|recipe| self.aftermaths.put(recipe, recipe))
            }
        };
        self.index.learn(trace, number);
    }
}
