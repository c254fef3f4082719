//! Scripts, as the core sees them: pure functions from what they read to the changes that they make.
//!
//! A [`ScriptHost`] runs one against a [`ScriptRun`], which writes down each read. The memo keeps
//! those traces, and answers for the host whenever the same reads give the same values again.

mod memo;
mod read;
mod run;
mod shadow;

use std::cell::RefCell;
use std::rc::Rc;

use memo::Memo;
pub(super) use read::Cue;
pub use read::Peeks;
pub use run::{Refused, ScriptRun, Whose};

use super::queue::{Author, Queue};
use super::rulebook::SiteId;
use super::table::Spent;
use super::{Fault, Log, Rulebook, Table};
use crate::catalog::{ScriptId, limits};
use crate::text::grouped;

/// The run in progress. The host's functions hold it for as long as the host lives.
pub type SharedRun = Rc<RefCell<ScriptRun>>;

/// Whatever knows the script language.
pub trait ScriptHost {
    /// Runs a script against the [`SharedRun`], and returns the operations that it took. What it does
    /// may depend on nothing but the answers that it gets from the run.
    fn run(&mut self, script: ScriptId) -> Result<u32, ScriptError>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptError {
    /// In the script's own source, from 1.
    pub line: u32,
    pub reason: String,
}

/// What a run costs of a battle's limits, and what it looked at.
#[derive(Clone, Copy, Debug)]
struct Toll {
    spent: Spent,
    peeks: Peeks,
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
        // The memo keeps no rolls or printed lines, which a log wants.
        let recalled = if L::IS_KEPT { None } else { self.memo.recall(site, table, cue) };
        let toll = if let Some((toll, changes)) = recalled {
            for &(change, card) in changes {
                queue.push(rulebook, table, by, card.resolve(table, cue), (change, 0), log);
            }
            toll
        } else {
            let toll = self.ask_host(rulebook, table, site, by, cue, log)?;
            for &(change, card) in self.run.borrow().changes() {
                queue.push(rulebook, table, by, card.resolve(table, cue), (change, 0), log);
            }
            toll
        };
        log.ran_script(by.maker, toll.peeks);
        table.spent += toll.spent;
        if table.spent.passes(limits::BATTLE_OPERATIONS, limits::BATTLE_PRINTED_BYTES) {
            return Err(past_battle_limit(rulebook, table, site, by));
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn ask_host<L: Log>(
        &mut self,
        rulebook: &Rulebook,
        table: &mut Table,
        site: SiteId,
        by: Author,
        cue: &Cue,
        log: &mut L,
    ) -> Result<Toll, Fault> {
        self.run.borrow_mut().begin(table, rulebook.site(site), *cue);
        let outcome = self.host.run(rulebook.site(site).script);
        let mut run = self.run.borrow_mut();
        run.finish(table, by.origin(rulebook), log);
        let operations = outcome.map_err(|error| fault_at(rulebook, table, site, by, error))?;
        let toll = Toll { spent: Spent::new(operations, run.printed_bytes()), peeks: run.peeks() };
        if self.has_memo && !L::IS_KEPT {
            self.memo.learn(site, run.reads(), toll, run.changes());
        }
        Ok(toll)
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
