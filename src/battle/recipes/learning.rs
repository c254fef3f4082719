//! Turns the trace of a round into recipes, and decides when a trace is worth its cost.

use super::index::{CONTEST, Graft, Mark};
use super::recipe::Recipe;
use super::trace::Trace;
use super::workings::Pin;
use super::{Aftermath, Contest, Entrant, MOST_OPERATIONS, MOST_PRINTED_BYTES, NoRecipe, Recipes, enter};
use crate::battle::{BySeat, Slot, Stat, Table};

/// A trace takes as long as some dozens of rounds by the rules. So after a first stock of traces, each
/// must be earned by such rounds, and a set whose rounds never repeat loses little.
#[derive(Clone, Copy)]
pub struct Allowance(u32);

impl Allowance {
    const TRACE: u32 = 32;
    const FULL: u32 = Allowance::TRACE << 13;

    fn pays_for_a_trace(&mut self) -> bool {
        let pays = self.0 >= Allowance::TRACE;
        self.0 = if pays { self.0 - Allowance::TRACE } else { self.0 + 1 };
        pays
    }
}

impl Default for Allowance {
    fn default() -> Allowance {
        Allowance(Allowance::FULL)
    }
}

impl Recipes {
    /// A log for a round that had no recipe, unless tracing it is not worth the trouble.
    pub fn trace(&mut self, table: &Table, cards: BySeat<Slot>, missing: NoRecipe) -> Option<Trace> {
        (missing == NoRecipe::Yet && self.allowance.pays_for_a_trace()).then(|| {
            let entrants = BySeat::new(|seat| Entrant::new(table, seat, cards[seat]));
            let pair = enter(&mut self.slate, entrants.0, table.rounds, &table.peek_dice().0);
            Trace::begin(table, cards, pair, self.slate.clone())
        })
    }

    /// Keeps what a trace shows. If it went on past the contest, `after` is the table as the round left it.
    pub fn learn(&mut self, trace: &Trace, after: Option<&Table>) {
        let Some(decision) = &trace.decision else { return };
        if self.index.is_full() || self.contests.is_full() || self.aftermaths.is_full() || self.shapes.is_full() {
            *self = Recipes { allowance: self.allowance, ..Recipes::default() };
        }
        let (workings, mut slate, mut graft) = (&trace.workings, trace.slate.clone(), Graft::new(trace.pair));
        let tests = |pins: &[Pin]| -> Option<Vec<_>> {
            pins.iter().map(|pin| Recipe::new(workings, pin.rolls, [pin.op])).collect()
        };

        let is_sound = decision.is_sound && !decision.spent.passes(MOST_OPERATIONS, MOST_PRINTED_BYTES);
        let needs = tests(&workings.pins[..decision.pins]).filter(|_| is_sound);
        let found = needs.as_ref().and_then(|_| Recipe::new(workings, decision.rolls, decision.damage)).map(|damage| {
            let contest = Contest { damage, losing: decision.loses.map(|loses| -i32::from(loses)) };
            (self.contests.put(contest.clone(), || contest), Default::default())
        });
        let has_contest = self.index.graft(&mut graft, CONTEST, &mut slate, found, &needs.unwrap_or_default());

        let Some(table) = after.filter(|_| has_contest) else { return };
        let needs = tests(&workings.pins).filter(|_| is_sound);
        let found = needs.as_ref().and_then(|_| self.keep_aftermath(trace, table));
        self.index.graft(&mut graft, decision.verdict as usize, &mut slate, found, &needs.unwrap_or_default());
    }

    fn keep_aftermath(&mut self, trace: &Trace, table: &Table) -> Option<(u16, [Mark; 2])> {
        let (pieces, spent) = (trace.cards.map(|card| &table[card]), table.spent - trace.spent);
        let agrees = trace.agrees(trace.attack, pieces.map(|piece| piece[Stat::Attack]))
            && trace.agrees(trace.carry, pieces.map(|piece| table.carry[piece.holder]));
        if !agrees || spent.passes(MOST_OPERATIONS, MOST_PRINTED_BYTES) {
            return None;
        }
        let results = [trace.attack[0], trace.attack[1], trace.carry[0], trace.carry[1]].map(|sum| sum.op());
        let aftermath =
            Aftermath { numbers: Recipe::new(&trace.workings, trace.workings.rolls.len(), results)?, spent };
        let marks = [0, 1].map(|side| {
            let piece = pieces[side];
            let is_reshaped = piece.signature != trace.signatures[side];
            Mark::new(is_reshaped.then(|| self.shapes.put(piece.signature, || *piece)), piece.leaves)
        });
        Some((self.aftermaths.put(aftermath.clone(), || aftermath), marks))
    }
}
