//! In the unit tests, every quick run of a script is held against the host's own.

use super::{Call, Scripts};
use crate::battle::{BySeat, Rulebook, Table, Unlogged};
use crate::rng::Rng;

impl Scripts {
    /// Makes the run just finished again, from the `dice` that it began with.
    pub(super) fn confirm(&mut self, rulebook: &Rulebook, table: &mut Table, call: Call, dice: BySeat<Rng>, took: u32) {
        let outcome = |scripts: &Scripts, table: &Table| {
            let run = scripts.run.borrow();
            (run.reads().to_vec(), run.changes().to_vec(), table.peek_dice().clone())
        };
        let source = &rulebook.catalog().script(rulebook.site(call.site).script).source;
        let mut quick = outcome(self, table);
        *table.both_dice() = dice;
        assert_eq!(self.run_on_host(rulebook, table, call, None, &mut Unlogged), Ok(took), "{source}");
        let expected = outcome(self, table);
        if quick.0.is_empty() {
            // They were not kept.
            quick.0.clone_from(&expected.0);
        }
        assert_eq!(quick, expected, "{source}");
    }
}
