//! Checking a database, and copying it.

use std::io;
use std::path::Path;

use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, OpenFlags};

use super::{Error, Result, Store, Tx, privacy};
use crate::save::{self, Batch, Replaces};

/// What a database holds, over all sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Census {
    pub format: usize,
    pub users: u32,
    pub offers: u32,
    pub battles: u32,
}

/// Each query gives one sentence for every breach. The last two cover what no constraint can say.
const CHECKS: [&str; 4] = [
    "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check <> 'ok'",
    "SELECT DISTINCT format('a row of `%s` refers to one of `%s` that is gone', \"table\", parent)
     FROM pragma_foreign_key_check",
    "SELECT format('offer %d has no card of its seller', id) FROM offers
     WHERE NOT EXISTS (SELECT 1 FROM holdings WHERE offer = offers.id AND account = offers.account)",
    "SELECT format('battle %d has no replay', id) FROM battles WHERE id NOT IN (SELECT battle FROM replays)",
];

/// The same for records. `sets` is format 2's table, or a stand-in for it.
fn wrong_records(sets: &str) -> String {
    format!(
        "WITH seats (user, set_key, seat, winner) AS (
             SELECT user_a, set_key, 'a', winner FROM battles UNION ALL SELECT user_b, set_key, 'b', winner FROM battles
         ), fought (user, set_key, won, lost, drawn) AS (
             SELECT user, set_key, sum(winner = seat), sum(winner NOT IN (seat, 'draw')), sum(winner = 'draw')
             FROM seats GROUP BY user, set_key
         )
         SELECT format('in set `%s`, %s has a record of %d-%d-%d, and their battles add up to %d-%d-%d',
                       ifnull(sets.id, accounts.set_key), name, wins, losses, draws, sum(won), sum(lost), sum(drawn))
         FROM accounts JOIN users ON users.id = accounts.user LEFT JOIN {sets} AS sets USING (set_key)
         LEFT JOIN fought ON fought.user = accounts.user AND fought.set_key IN (accounts.set_key, inherits)
         GROUP BY accounts.id HAVING (wins, losses, draws) <> (total(won), total(lost), total(drawn))"
    )
}

impl Tx<'_> {
    pub fn census(&self) -> Result<Census> {
        let count = |table| self.one(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0));
        Ok(Census {
            format: self.format()?,
            users: count("users")?,
            offers: count("offers")?,
            battles: count("battles")?,
        })
    }

    /// Everything that is wrong with the file or its rows.
    pub fn breaches(&self) -> Result<Vec<String>> {
        let sets = if self.format()? == 1 { "(SELECT NULL set_key, NULL id, NULL inherits)" } else { "sets" };
        let records = wrong_records(sets);
        let checks = CHECKS.into_iter().chain([records.as_str()]);
        let found: Result<Vec<_>> = checks.map(|sql| self.all(sql, [], |row| row.get::<_, String>(0))).collect();
        Ok(found?.concat())
    }
}

impl Store {
    /// Copies one consistent state into a new file, while others go on working.
    pub fn back_up(&self, target: &Path) -> std::result::Result<(), save::Error> {
        let copy = |draft: &Path| {
            let mut destination = Connection::open_with_flags(draft, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
            // A copy that fails is thrown away whole.
            destination.execute_batch("PRAGMA journal_mode = OFF")?;
            // All pages in one step: a copy in several steps starts over whenever someone writes.
            Backup::new(&self.connection, &mut destination)?.step(-1)
        };
        let mut batch = Batch::new();
        batch.add_with(target, Replaces::Nothing, |file, draft| {
            privacy::keep_to_owner(file)?;
            match copy(draft).map_err(io::Error::other)? {
                StepResult::Done => Ok(()),
                _ => Err(io::Error::other(Error::Busy(self.path.clone()))),
            }
        })?;
        batch.commit()
    }
}
