//! Scripts, as the core sees them: pure functions from what they read to the changes that they make.
//!
//! A [`ScriptHost`] runs one against a [`ScriptRun`], which writes down each read. The memo keeps
//! those traces, and answers for the host whenever the same reads give the same values again.

#[cfg(test)]
mod confirm;
mod formula;
mod memo;
mod read;
mod run;
mod shadow;

use std::cell::RefCell;
use std::rc::Rc;

use formula::Draft;
pub use formula::{Input, Number, Operator, Term, TermId, Traced};
use memo::Memo;
pub(super) use read::Cue;
pub use run::{Refused, ScriptRun, Whose};

use super::log::Tag;
use super::queue::{Author, Queue};
use super::rulebook::SiteId;
use super::table::Spent;
use super::{BySeat, Fault, Log, Rulebook, Table, Unlogged};
use crate::catalog::{ScriptId, limits};
use crate::rng::Rng;
use crate::text::grouped;

/// The run in progress. The host's functions hold it for as long as the host lives.
pub type SharedRun = Rc<RefCell<ScriptRun>>;

/// Whatever knows the script language.
pub trait ScriptHost {
    /// Runs a script against the [`SharedRun`], and returns the operations that it took. What it does
    /// may depend on nothing but the answers that it gets from the run.
    fn run(&mut self, script: ScriptId) -> Result<u32, ScriptError>;

    /// Does just what [`ScriptHost::run`] would, in far less time, or else gives `None` and has its work thrown away.
    fn run_quickly(&mut self, _script: ScriptId, _run: &mut ScriptRun) -> Option<u32> {
        None
    }

    /// Whether a run with [`Traced`] numbers either fails or does just what it does with plain ones.
    fn can_trace(&self, script: ScriptId) -> bool;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptError {
    /// In the script's own source, from 1.
    pub line: u32,
    pub reason: String,
}

/// One occasion for a script to run.
#[derive(Clone, Copy)]
struct Call {
    site: SiteId,
    by: Author,
    cue: Cue,
}

pub(super) struct Scripts {
    host: Box<dyn ScriptHost>,
    run: SharedRun,
    memo: Memo,
    has_memo: bool,
}

impl Scripts {
    pub fn new(rulebook: &Rc<Rulebook>, host: impl FnOnce(SharedRun) -> Box<dyn ScriptHost>) -> Scripts {
        let run = Rc::new(RefCell::new(ScriptRun::new(Rc::clone(rulebook))));
        let memo = Memo::new(rulebook.site_count());
        Scripts { host: host(Rc::clone(&run)), run, memo, has_memo: true }
    }

    pub fn forget_everything(&mut self) {
        self.memo.clear();
        self.has_memo = false;
    }

    #[inline]
    pub fn has_memo(&self) -> bool {
        self.has_memo
    }

    /// Queues the changes of one run.
    #[inline(always)]
    #[expect(clippy::too_many_arguments, reason = "they are the referee's parts, borrowed one by one")]
    pub fn run<L: Log>(
        &mut self,
        rulebook: &Rulebook,
        table: &mut Table,
        site: SiteId,
        by: Author,
        cue: &Cue,
        queue: &mut Queue,
        log: &mut L,
    ) -> Result<(), Fault> {
        // The memo keeps no rolls, printed lines or formulas, which a log wants.
        let recalled = if L::IS_KEPT || L::WANTS_FORMULAS { None } else { self.memo.recall(site, table, cue) };
        let spent = if let Some((spent, changes)) = recalled {
            for &(change, card) in changes {
                queue.push(rulebook, table, by, card.resolve(table, cue), (change, Tag::FIXED), log);
            }
            spent
        } else {
            self.ask_host(rulebook, table, Call { site, by, cue: *cue }, queue, log)?
        };
        table.spent += spent;
        if table.spent.passes(limits::BATTLE_OPERATIONS, limits::BATTLE_PRINTED_BYTES) {
            return Err(past_battle_limit(rulebook, table, site, by));
        }
        Ok(())
    }

    #[inline(never)]
    fn ask_host<L: Log>(
        &mut self,
        rulebook: &Rulebook,
        table: &mut Table,
        call: Call,
        queue: &mut Queue,
        log: &mut L,
    ) -> Result<Spent, Fault> {
        let (Call { site, by, cue }, dice) = (call, table.peek_dice().clone());
        let is_learnt = self.has_memo && !L::IS_KEPT && self.memo.is_open(site);
        let quickly = self.run_quickly(rulebook, table, call, is_learnt || L::WANTS_FORMULAS, log);
        #[cfg(test)]
        quickly.inspect(|&operations| self.confirm(rulebook, table, call, dice.clone(), operations));
        let outcome = quickly.map_or_else(|| self.run_on_host(rulebook, table, call, None, log), Ok);
        let operations = outcome.map_err(|error| fault_at(rulebook, table, site, by, error))?;
        let mut run = self.run.borrow_mut();
        let spent = Spent::new(operations, run.printed_bytes());
        if L::WANTS_FORMULAS {
            let changes = run.changes().to_vec();
            drop(run);
            let (formula, terms) = self.formula(rulebook, table, call, dice);
            log.ran_script(by.maker, &formula);
            for (index, (change, card)) in changes.into_iter().enumerate() {
                let tag = terms.get(index).copied().flatten().map_or(Tag::FIXED, |term| log.tag_term(term));
                queue.push(rulebook, table, by, card.resolve(table, &cue), (change, tag), log);
            }
            return Ok(spent);
        }
        if is_learnt {
            run.sort_changes(table);
        }
        for &(change, card) in run.changes() {
            queue.push(rulebook, table, by, card.resolve(table, &cue), (change, Tag::FIXED), log);
        }
        if is_learnt {
            self.memo.learn(site, run.reads(), spent, run.changes());
            if quickly.is_some() {
                self.memo.close_if_crowded(site);
            }
        }
        Ok(spent)
    }

    #[inline(always)]
    fn run_quickly(
        &mut self,
        rulebook: &Rulebook,
        table: &mut Table,
        Call { site, by, cue }: Call,
        keeps_reads: bool,
        log: &mut impl Log,
    ) -> Option<u32> {
        if !self.has_memo {
            return None;
        }
        let mut run = self.run.borrow_mut();
        run.begin(table, rulebook.site(site), cue, None, keeps_reads);
        let operations = self.host.run_quickly(rulebook.site(site).script, &mut run);
        match operations {
            Some(_) => run.finish(table, by.origin(rulebook), log),
            None => run.abandon(table),
        }
        operations
    }

    fn run_on_host(
        &mut self,
        rulebook: &Rulebook,
        table: &mut Table,
        Call { site, by, cue }: Call,
        draft: Option<Draft>,
        log: &mut impl Log,
    ) -> Result<u32, ScriptError> {
        self.run.borrow_mut().begin(table, rulebook.site(site), cue, draft, true);
        let outcome = self.host.run(rulebook.site(site).script);
        self.run.borrow_mut().finish(table, by.origin(rulebook), log);
        outcome
    }

    /// How the run just made, from these dice, worked out its numbers; and the term behind each change, if any.
    fn formula(
        &mut self,
        rulebook: &Rulebook,
        table: &mut Table,
        call: Call,
        dice: BySeat<Rng>,
    ) -> (Vec<Term>, Vec<Option<TermId>>) {
        let (reads, changes) = (self.run.borrow().reads().to_vec(), self.run.borrow().changes().to_vec());
        let inputs: Vec<_> = reads.iter().filter_map(|&(read, _)| Input::of(read)).collect();
        let is_traceable = !inputs.contains(&Input::Elsewhere) && self.host.can_trace(rulebook.site(call.site).script);
        if is_traceable && !inputs.is_empty() {
            let (draft, dice) = (Draft::default(), std::mem::replace(table.both_dice(), dice));
            let outcome = self.run_on_host(rulebook, table, call, Some(draft.clone()), &mut Unlogged);
            *table.both_dice() = dice;
            let run = self.run.borrow();
            let is_faithful = outcome.is_ok() && run.reads() == reads && run.changes() == changes;
            // A loop pins a number on every turn, and then pinning its inputs is the shorter way.
            let is_short = |terms: &Vec<Term>| terms.iter().filter(|term| term.is_pin()).count() <= inputs.len() + 2;
            if let Some(formula) = draft.finish().filter(|terms| is_faithful && is_short(terms)) {
                return (formula, run.terms().to_vec());
            }
        }
        (formula::pinning(inputs.into_iter()), Vec::new())
    }
}

#[cold]
fn past_battle_limit(rulebook: &Rulebook, table: &Table, site: SiteId, by: Author) -> Fault {
    let reason = if table.spent.passes(limits::BATTLE_OPERATIONS, u32::MAX) {
        format!(
            "the scripts of one battle passed the limit of {} operations",
            grouped(limits::BATTLE_OPERATIONS.into())
        )
    } else {
        run::printed_too_much()
    };
    fault_at(rulebook, table, site, by, ScriptError { line: 1, reason })
}

fn fault_at(rulebook: &Rulebook, table: &Table, site: SiteId, by: Author, error: ScriptError) -> Fault {
    let script = rulebook.catalog().script(rulebook.site(site).script);
    by.fault(rulebook, table, Some((script.file.clone(), script.line_in_file(error.line))), error.reason)
}
