//! Clash rounds as arithmetic.
//!
//! Which rules fire in a round depends only on the two cards' ids, elements and effects, on the result,
//! and on the turns that their scripts take. So a round is traced once for such a pair, and boiled down to
//! recipes: a few sums on attack, carry and dice. Later rounds look those up and run no rule. What does
//! not boil down is played by the rules each time.
//!
//! A pair's two *sides* are ordered by signature, so that one recipe serves it in either seat.

mod buckets;
mod index;
mod learning;
mod op;
mod recipe;
mod shelf;
mod sum;
mod trace;
mod verdicts;
mod workings;

use index::{CONTEST, Index, Mark};
use learning::Allowance;
use op::{ATTACK, CARRY, DAMAGE, EXCESS, ROUNDS, Slate};
use recipe::Recipe;
use shelf::Shelf;
pub use trace::Trace;
pub use verdicts::Pair;
use verdicts::Verdicts;

use super::table::Spent;
use super::{BySeat, Exchange, Piece, Seat, Slot, Stat, Table, swapped_if};
use crate::catalog::{Verdict, limits};
use crate::rng::Rng;

/// A round whose scripts take more than this has no recipe.
const MOST_OPERATIONS: u32 = 100_000;
const MOST_PRINTED_BYTES: u32 = 1 << 10;

/// What a recipe needs to know of one card.
#[derive(Clone, Copy, Debug)]
pub struct Entrant {
    signature: u64,
    attack: i32,
    carry: i32,
}

impl Entrant {
    /// `seat`'s card as it would enter a round.
    #[inline(always)]
    pub fn new(table: &Table, seat: Seat, card: Slot) -> Entrant {
        Entrant { signature: table[card].signature, attack: table[card][Stat::Attack], carry: table.carry[seat] }
    }
}

/// Why a round could not be played from a recipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoRecipe {
    /// Tracing it may give one.
    Yet,
    Ever,
}

/// A round up to the point where its winner is known. Its arrays are by side.
#[derive(Clone, PartialEq, Eq, Hash)]
#[repr(C)]
struct Contest {
    /// -1 for a card that is marked to lose, else 0.
    losing: [i32; 2],
    damage: Recipe<2>,
}

/// What a whole round leaves.
#[derive(Clone, PartialEq, Eq, Hash)]
#[repr(C)]
struct Aftermath {
    spent: Spent,
    /// Each side's attack, then each side's carry.
    numbers: Recipe<4>,
}

#[derive(Default)]
pub struct Recipes {
    index: Index,
    contests: Shelf<Contest>,
    aftermaths: Shelf<Aftermath>,
    /// Cards as rounds leave them, where the element or the effects change, by signature.
    shapes: Shelf<u64, Piece>,
    /// Of the contests that were forecast.
    pub verdicts: Verdicts,
    slate: Slate,
    allowance: Allowance,
}

/// Writes a round's inputs on the slate, and returns the key of its pair.
#[inline(always)]
fn enter(slate: &mut Slate, [first, second]: [Entrant; 2], rounds: u32, dice: &[Rng; 2]) -> u64 {
    let is_swapped = first.signature > second.signature;
    let registers = &mut slate.registers;
    [registers[ATTACK], registers[ATTACK + 1]] = swapped_if(is_swapped, [first.attack, second.attack]);
    [registers[CARRY], registers[CARRY + 1]] = swapped_if(is_swapped, [first.carry, second.carry]);
    (registers[ROUNDS], slate.is_swapped) = (rounds as i32, is_swapped);
    (slate.dice[0], slate.dice[1]) = (dice[0].clone(), dice[1].clone());
    first.signature.wrapping_add(second.signature)
}

impl Contest {
    /// The first side's verdict.
    #[inline(always)]
    fn verdict(&self, damage: [i32; 2]) -> Verdict {
        Verdict::of(damage[0] | self.losing[0], damage[1] | self.losing[1])
    }
}

impl Recipes {
    /// How a contest would go for the first entrant. `dice` are in the same order.
    #[inline(always)]
    pub fn forecast(&mut self, entrants: [Entrant; 2], rounds: u32, dice: &mut [Rng; 2]) -> Result<Verdict, NoRecipe> {
        let slate = &mut self.slate;
        let mut cursor = self.index.open(enter(slate, entrants, rounds, dice))?;
        let contest = &self.contests[cursor.follow(CONTEST, slate)?];
        let verdict = contest.verdict(contest.damage.run(slate)).opposite_if(slate.is_swapped);

        let rounds = (cursor.has_tested_round() || contest.damage.reads_round()).then_some(rounds);
        let rolls = contest.damage.rolls(slate.is_swapped);
        self.verdicts.keep(Pair::new(entrants), (rounds, dice.clone()), rolls, verdict);
        contest.damage.spend_dice(slate.is_swapped, dice);
        Ok(verdict)
    }

    /// Plays a round up to its captures, and tells how it went for `a`. Without a recipe it changes nothing.
    #[inline(always)]
    pub fn round(&mut self, table: &mut Table, cards: BySeat<Slot>) -> Result<Verdict, NoRecipe> {
        // Close to a battle's limit the rules must run, to name the culprit.
        if table
            .spent
            .passes(limits::BATTLE_OPERATIONS - MOST_OPERATIONS, limits::BATTLE_PRINTED_BYTES - MOST_PRINTED_BYTES)
        {
            return Err(NoRecipe::Ever);
        }
        let (slate, entrants) = (&mut self.slate, BySeat::new(|seat| Entrant::new(table, seat, cards[seat])));
        let mut cursor = self.index.open(enter(slate, entrants.0, table.rounds, &table.peek_dice().0))?;
        let contest = &self.contests[cursor.follow(CONTEST, slate)?];
        let damage = contest.damage.run(slate);
        let verdict = contest.verdict(damage);
        (slate.registers[DAMAGE], slate.registers[DAMAGE + 1]) = (damage[0], damage[1]);
        slate.registers[EXCESS] = Exchange::excess(damage, verdict);
        let aftermath = &self.aftermaths[cursor.follow(verdict as usize, slate)?];
        let numbers = aftermath.numbers.run(slate);

        let attack = swapped_if(slate.is_swapped, [numbers[0], numbers[1]]);
        let damage = swapped_if(slate.is_swapped, damage);
        for seat in Seat::BOTH {
            let piece = table.touch(cards[seat]);
            (piece[Stat::Attack], piece[Stat::Damage]) = (attack[seat as usize], damage[seat as usize]);
        }
        table.carry = BySeat(swapped_if(slate.is_swapped, [numbers[2], numbers[3]]));
        aftermath.numbers.spend_dice(slate.is_swapped, &mut table.both_dice().0);
        table.spent += aftermath.spent;
        let marks = cursor.marks(verdict as usize);
        if marks != [Mark::default(); 2] {
            self.mark(table, cards, marks);
        }
        Ok(verdict.opposite_if(self.slate.is_swapped))
    }

    #[inline(never)]
    fn mark(&self, table: &mut Table, cards: BySeat<Slot>, marks: [Mark; 2]) {
        for (card, side) in cards.0.into_iter().zip(self.slate.sides()) {
            table.fading[card.origin()] |= u64::from(marks[side].leaves()) << card.place();
            let piece = table.touch(card);
            if let Some(shape) = marks[side].shape() {
                let kept = (piece[Stat::Attack], piece[Stat::Damage], piece.holder);
                *piece = self.shapes[shape];
                (piece[Stat::Attack], piece[Stat::Damage], piece.holder) = kept;
            }
            piece.leaves = marks[side].leaves();
        }
    }
}
