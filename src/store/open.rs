//! Opening a file: telling ours from any other, and bringing it to the current format.

use std::path::Path;
use std::time::{Duration, Instant};

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use super::{Error, Result, Store, Tx};

/// "Duel", in the file's header.
const APPLICATION_ID: i64 = 0x4475_656c;
/// The script at index N turns format N into format N + 1. One that was released never changes.
const MIGRATIONS: [&str; 1] = [include_str!("migrations/1.sql")];
pub(super) const FORMAT: usize = MIGRATIONS.len();
/// How long to wait for other writers.
const PATIENCE: Duration = Duration::from_secs(30);
const HEADER_BYTES: u64 = 100;

impl Store {
    /// Opens the database, which is made if there is none.
    pub fn open(path: &Path) -> Result<Store> {
        // An absolute path is never one of SQLite's special names, such as `:memory:`.
        let path = std::path::absolute(path).map_err(|cause| Error::unusable(path, cause))?;
        match path.metadata() {
            Ok(file) if file.is_dir() => return Err(Error::unusable(&path, "it is a folder; name a file in it")),
            // SQLite would take a file of one byte for an empty one, and overwrite it.
            Ok(file) if !file.is_file() || (1..HEADER_BYTES).contains(&file.len()) => return Err(Error::Foreign(path)),
            Ok(_) => {}
            Err(_) => {
                let made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
                made.map_err(|cause| Error::unusable(&path, format!("its folder cannot be made: {cause}")))?;
            }
        }
        let store = Store { connection: connect(&path).map_err(|cause| Error::from_sqlite(&path, cause))?, path };
        let format = store.read(|tx| tx.format())?;
        store.adopt()?;
        if format < FORMAT {
            store.write(|tx| tx.migrate())?;
        }
        Ok(store)
    }

    /// Like [`Store::open`], for work that makes no sense on a new database.
    pub fn open_existing(path: &Path) -> Result<Store> {
        if path.exists() { Store::open(path) } else { Err(Error::Missing(path.to_owned())) }
    }

    /// The settings that touch the file, and so wait until it is known to be ours.
    fn adopt(&self) -> Result<()> {
        const SETTINGS: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
                                PRAGMA foreign_keys = ON";
        let started = Instant::now();
        self.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false).map_err(|e| self.error(e))?;
        loop {
            match self.connection.execute_batch(SETTINGS).map_err(|cause| self.error(cause)) {
                // The first switch to WAL does not wait for other connections by itself.
                Err(Error::Busy(_)) if started.elapsed() < PATIENCE => std::thread::sleep(Duration::from_millis(5)),
                result => return result,
            }
        }
    }
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let mut log = path.as_os_str().to_owned();
    log.push("-wal");
    let has_log = Path::new(&log).exists();
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(path, flags)?;
    // Closing would otherwise merge another program's log into its file.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log)?;
    connection.busy_timeout(PATIENCE)?;
    connection.set_prepared_statement_cache_capacity(64);
    Ok(connection)
}

impl Tx<'_> {
    /// The file's format, which is 0 while it is empty.
    fn format(&self) -> Result<usize> {
        let number = |sql| self.one(sql, [], |row| row.get::<_, i64>(0));
        let path = || self.store.path.clone();
        match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
            (0, 0) if number("SELECT count(*) FROM sqlite_schema")? == 0 => Ok(0),
            (APPLICATION_ID, found) if found > FORMAT as i64 => {
                Err(Error::Newer { path: path(), found, known: FORMAT })
            }
            (APPLICATION_ID, found @ 1..) => Ok(found as usize),
            _ => Err(Error::Foreign(path())),
        }
    }

    fn migrate(&self) -> Result<()> {
        // Read again under the write lock: another process may have got here first.
        let scripts = MIGRATIONS[self.format()?..].concat();
        let script = format!("{scripts} PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}");
        self.store.connection.execute_batch(&script).map_err(|cause| self.store.error(cause))
    }
}
