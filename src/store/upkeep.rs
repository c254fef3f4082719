//! Checking a database, and copying it.

use std::path::Path;

use rusqlite::Connection;
use rusqlite::backup::{Backup, StepResult};

use super::{Error, Result, Store, Tx, open::FORMAT};

/// What a database holds, over all sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Census {
    pub format: usize,
    pub users: u32,
    pub offers: u32,
    pub battles: u32,
}

/// Each query gives one sentence for every breach. The last three cover what no constraint can say.
const CHECKS: [&str; 5] = [
    "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check <> 'ok'",
    "SELECT DISTINCT format('a row of `%s` refers to one of `%s` that is gone', \"table\", parent)
     FROM pragma_foreign_key_check",
    "SELECT format('offer %d has no card of its seller', id) FROM offers
     WHERE NOT EXISTS (SELECT 1 FROM holdings WHERE offer = offers.id AND account = offers.account)",
    "SELECT format('battle %d has no replay', id) FROM battles WHERE id NOT IN (SELECT battle FROM replays)",
    "WITH seats (user, set_key, seat, winner) AS (
         SELECT user_a, set_key, 'a', winner FROM battles UNION ALL SELECT user_b, set_key, 'b', winner FROM battles
     ), fought (user, set_key, won, lost, drawn) AS (
         SELECT user, set_key, sum(winner = seat), sum(winner NOT IN (seat, 'draw')), sum(winner = 'draw')
         FROM seats GROUP BY user, set_key
     )
     SELECT format('in set `%s`, %s has a record of %d-%d-%d, and their battles add up to %d-%d-%d',
                   set_key, name, wins, losses, draws, won, lost, drawn)
     FROM accounts JOIN users ON users.id = user LEFT JOIN fought USING (user, set_key)
     WHERE (wins, losses, draws) <> (ifnull(won, 0), ifnull(lost, 0), ifnull(drawn, 0))",
];

impl Tx<'_> {
    pub fn census(&self) -> Result<Census> {
        let count = |table| self.one(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0));
        Ok(Census { format: FORMAT, users: count("users")?, offers: count("offers")?, battles: count("battles")? })
    }

    /// Everything that is wrong with the file or its rows.
    pub fn breaches(&self) -> Result<Vec<String>> {
        let found: Result<Vec<_>> = CHECKS.iter().map(|sql| self.all(sql, [], |row| row.get::<_, String>(0))).collect();
        Ok(found?.concat())
    }
}

impl Store {
    /// Copies one consistent state into a new file, while others go on working. The file appears whole or
    /// not at all, and never replaces another.
    pub fn back_up(&self, target: &Path) -> Result<()> {
        let failed = |cause: std::io::Error| Error::unusable(target, cause);
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        if !folder.is_dir() {
            return Err(Error::unusable(target, "its folder does not exist"));
        }
        let draft = tempfile::NamedTempFile::new_in(folder).map_err(failed)?;
        let copy = || {
            let mut destination = Connection::open(draft.path())?;
            // All pages in one step: a copy in several steps starts over whenever someone writes.
            Backup::new(&self.connection, &mut destination)?.step(-1)
        };
        if copy().map_err(|cause| Error::from_sqlite(target, cause))? != StepResult::Done {
            return Err(Error::Busy(self.path.clone()));
        }
        draft.as_file().sync_all().map_err(failed)?;
        draft.persist_noclobber(target).map(drop).map_err(|error| failed(error.error))
    }
}
