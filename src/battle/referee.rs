//! Runs the steps: finds the rules that fire, gathers their changes, and applies them.

use std::rc::Rc;
use std::sync::Arc;

use super::log::Tag;
use super::piece::{OWN, SOURCES};
use super::queue::{Author, Queue};
use super::recipes::{NoRecipe, Recipes, Trace};
use super::rulebook::BookId;
use super::scripting::{Cue, Scripts};
use super::{BySeat, Fault, Log, Rulebook, ScriptHost, SharedRun, Situation, Slot, Table};
use crate::catalog::{Catalog, Step};

/// Two cards that meet, in the order in which their rules run.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    pub cards: [Slot; 2],
    pub situations: [Situation; 2],
    pub excess: i32,
}

/// The rules of one set, ready to run, on one thread. It keeps nothing of any battle, so one referee
/// serves any number of them.
pub struct Referee {
    rulebook: Rc<Rulebook>,
    queue: Queue,
    scripts: Scripts,
    pub recipes: Recipes,
}

impl Referee {
    /// `host` makes whatever runs the scripts, given the run through which they see and change the table.
    pub fn new(catalog: &Arc<Catalog>, host: impl FnOnce(SharedRun) -> Box<dyn ScriptHost>) -> Referee {
        let rulebook = Rc::new(Rulebook::new(catalog));
        Referee {
            scripts: Scripts::new(&rulebook, host),
            rulebook,
            queue: Queue::default(),
            recipes: Recipes::default(),
        }
    }

    /// Plays every round by the rules, and sends every run of a script to the host. Results are the same, only slower.
    pub fn without_memo(mut self) -> Referee {
        self.scripts.forget_everything();
        self.recipes = Recipes::default();
        self
    }

    /// A log from which to learn the recipes of a clash round that had none, if they are wanted.
    #[inline]
    pub fn trace(&mut self, table: &Table, cards: BySeat<Slot>, missing: NoRecipe) -> Option<Trace> {
        if self.scripts.has_memo() { self.recipes.trace(table, cards, missing) } else { None }
    }

    #[inline]
    pub fn rulebook(&self) -> &Rulebook {
        &self.rulebook
    }

    #[inline]
    pub fn catalog(&self) -> &Arc<Catalog> {
        self.rulebook.catalog()
    }

    /// For each of the two cards, whether it might have a rule that fires.
    #[inline(always)]
    fn awake(table: &Table, step: Step, meeting: &Meeting) -> [bool; 2] {
        let [first, second] = meeting.cards.map(|slot| &table[slot]);
        [
            first.wakes[step as usize] & (second.traits | meeting.situations[0].0) != 0,
            second.wakes[step as usize] & (first.traits | meeting.situations[1].0) != 0,
        ]
    }

    /// Runs a step in which two cards meet.
    #[inline(always)]
    pub fn meet(&mut self, table: &mut Table, step: Step, meeting: &Meeting, log: &mut impl Log) -> Result<(), Fault> {
        let awake = Referee::awake(table, step, meeting);
        if !(awake[0] | awake[1]) {
            return Ok(());
        }
        // One loop serves both cards, the second's sources in the high half.
        let sources =
            |side: usize| u64::from(table[meeting.cards[side]].sources[step as usize]) * u64::from(awake[side]);
        let mut sources = sources(0) | sources(1) << 32;
        self.queue.clear();
        while sources != 0 {
            let bit = sources.trailing_zeros() as usize;
            sources &= sources - 1;
            let side = bit / 32 % 2;
            let (me, other) = (meeting.cards[side], meeting.cards[side ^ 1]);
            let cue = Cue { me, other, situation: meeting.situations[side], excess: meeting.excess, amount: 0 };
            self.gather(table, step, cue, bit % 32, log)?;
        }
        self.queue.apply(&self.rulebook, table, Some(step), log)
    }

    /// Runs a step without a foe, for these cards together.
    #[inline]
    pub fn step_alone(
        &mut self,
        table: &mut Table,
        step: Step,
        cards: impl Iterator<Item = Slot>,
        log: &mut impl Log,
    ) -> Result<(), Fault> {
        self.queue.clear();
        for me in cards {
            let mut sources = table[me].sources[step as usize];
            while sources != 0 {
                self.gather(table, step, Cue::alone(me, me), sources.trailing_zeros() as usize, log)?;
                sources &= sources - 1;
            }
        }
        self.queue.apply(&self.rulebook, table, Some(step), log)
    }

    /// Runs a field magic card's script.
    #[inline]
    pub fn cast(
        &mut self,
        table: &mut Table,
        magic: Slot,
        target: Option<Slot>,
        log: &mut impl Log,
    ) -> Result<(), Fault> {
        let card = table[magic].card();
        let cue = Cue { amount: self.rulebook.piece(card).amounts[OWN], ..Cue::alone(magic, target.unwrap_or(magic)) };
        let by = Author { step: None, maker: magic, book: BookId::EMPTY };
        self.queue.clear();
        self.scripts.run(&self.rulebook, table, self.rulebook.cast_site(card), by, &cue, &mut self.queue, log)?;
        self.queue.apply(&self.rulebook, table, None, log)
    }

    /// Queues the changes that one source of one card makes in this step.
    #[inline(always)]
    fn gather(
        &mut self,
        table: &mut Table,
        step: Step,
        cue: Cue,
        source: usize,
        log: &mut impl Log,
    ) -> Result<(), Fault> {
        let (me, source) = (&table[cue.me], source.min(SOURCES - 1));
        let by = Author { step: Some(step), maker: cue.me, book: me.books[source] };
        let cue = Cue { amount: me.amounts[source], ..cue };
        let scene = cue.situation.scene(me, &table[cue.other]);
        for op in self.rulebook.ops(by.book, step) {
            if !op.condition.holds(scene, &table[cue.me], &table[cue.other]) {
                continue;
            }
            if let Some(site) = op.site {
                self.scripts.run(&self.rulebook, table, site, by, &cue, &mut self.queue, log)?;
            } else {
                let number =
                    op.change.number + i32::from(op.per_amount) * cue.amount + i32::from(op.per_excess) * cue.excess;
                let target = std::hint::select_unpredictable(op.at_foe, cue.other, cue.me);
                let tag = if op.per_excess == 0 { Tag::FIXED } else { log.tag_excess(op.per_excess < 0) };
                self.queue.push(&self.rulebook, table, by, target, (op.change.with_number(number), tag), log);
            }
        }
        Ok(())
    }
}
