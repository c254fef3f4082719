//! The database of users and battles: the only user of rusqlite. It knows no rule of the league; its
//! constraints are a second line of defence behind those.

mod accounts;
mod battles;
mod error;
mod offers;
mod open;
mod privacy;
mod sessions;
mod sets;
mod upkeep;
mod users;

use std::path::{Path, PathBuf};

use rusqlite::{Connection, OptionalExtension, Params, Row, Transaction, TransactionBehavior};

pub use accounts::{AccountId, Holding, Standing};
pub use battles::{BattleRow, NewBattle};
pub use error::Error;
pub use offers::{OfferRow, Requirement, Wants};
pub use open::PATIENCE;
pub use sets::SetHome;
pub use upkeep::Census;
pub use users::{User, UserId};

pub type Result<T> = std::result::Result<T, Error>;

/// One connection. Any number of threads and processes may each have their own to the same file.
#[derive(Debug)]
pub struct Store {
    connection: Connection,
    path: PathBuf,
    /// The set whose accounts, offers and battles it works on, with its uid.
    set: Option<(String, SetHome)>,
}

impl Store {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Makes further connections to the same file, for the same set.
    pub fn opener(&self) -> impl Fn() -> Result<Store> + Clone + Send + use<> {
        let (path, set) = (self.path.clone(), self.set.clone());
        move || Ok(Store { set: set.clone(), ..Store::open(&path)? })
    }

    /// Without this, it serves only for what all sets share.
    pub fn for_set(self, uid: &str, home: SetHome) -> Store {
        Store { set: Some((uid.to_owned(), home)), ..self }
    }

    /// Runs `work` on one consistent state of the database. It neither waits for a writer nor holds one up.
    pub fn read<T, E: From<Error>>(
        &self,
        work: impl FnOnce(&Tx) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        self.transact(TransactionBehavior::Deferred, work)
    }

    /// Runs `work` as the only writer. Its changes are on disk if this succeeds, and undone if not.
    pub fn write<T, E: From<Error>>(
        &self,
        work: impl FnOnce(&Tx) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        // A deferred transaction that went on to write would fail at once rather than wait its turn.
        self.transact(TransactionBehavior::Immediate, work)
    }

    fn transact<T, E: From<Error>>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Tx) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let transaction = Transaction::new_unchecked(&self.connection, behavior).map_err(|cause| self.error(cause))?;
        let result = work(&Tx { store: self })?;
        transaction.commit().map_err(|cause| self.error(cause))?;
        Ok(result)
    }

    fn error(&self, cause: rusqlite::Error) -> Error {
        Error::from_sqlite(&self.path, cause)
    }
}

/// An open transaction. Its queries are in this module's files, by table.
pub struct Tx<'a> {
    store: &'a Store,
}

impl Tx<'_> {
    fn set_key(&self) -> &str {
        &self.set().0
    }

    fn set(&self) -> &(String, SetHome) {
        self.store.set.as_ref().expect("a store is given its set before it is asked about one")
    }

    /// Returns how many rows changed.
    fn execute(&self, sql: &str, params: impl Params) -> Result<usize> {
        self.statement(sql, |statement| statement.execute(params))
    }

    /// Returns the new row's id.
    fn insert(&self, sql: &str, params: impl Params) -> Result<i64> {
        self.statement(sql, |statement| statement.insert(params))
    }

    fn one<T>(&self, sql: &str, params: impl Params, read: impl FnOnce(&Row) -> rusqlite::Result<T>) -> Result<T> {
        self.statement(sql, |statement| statement.query_row(params, read))
    }

    fn maybe<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        self.statement(sql, |statement| statement.query_row(params, read).optional())
    }

    fn all<T>(&self, sql: &str, params: impl Params, read: impl FnMut(&Row) -> rusqlite::Result<T>) -> Result<Vec<T>> {
        self.statement(sql, |statement| statement.query_map(params, read)?.collect())
    }

    fn statement<T>(&self, sql: &str, run: impl FnOnce(&mut rusqlite::Statement) -> rusqlite::Result<T>) -> Result<T> {
        let prepared = self.store.connection.prepare_cached(sql);
        prepared.and_then(|mut statement| run(&mut statement)).map_err(|cause| self.store.error(cause))
    }
}

/// SQLite reads a negative limit as none.
fn sql_limit(limit: Option<u32>) -> i64 {
    limit.map_or(-1, i64::from)
}

#[cfg(test)]
mod tests;
