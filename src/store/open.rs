//! Opening a file: telling ours from any other, and bringing it to the current format.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rusqlite::config::DbConfig;
use rusqlite::{Connection, MAIN_DB, OpenFlags};

use super::{Error, Result, Store, Tx, privacy};

/// "Duel", in the file's header.
const APPLICATION_ID: i64 = 0x4475_656c;
/// The script at index N turns format N into format N + 1. One that was released never changes.
const MIGRATIONS: [&str; 2] = [include_str!("migrations/1.sql"), include_str!("migrations/2.sql")];
const FORMAT: usize = MIGRATIONS.len();
/// How long to wait for other writers.
pub const PATIENCE: Duration = Duration::from_secs(30);
const HEADER_BYTES: u64 = 100;
const WRITING: OpenFlags = OpenFlags::SQLITE_OPEN_READ_WRITE;

impl Store {
    /// Opens the database, which is made if there is none, and brought to the latest format.
    pub fn open(path: &Path) -> Result<Store> {
        let (path, size) = locate(path)?;
        if size.is_none() {
            let made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
            made.map_err(|cause| Error::unusable(&path, format!("its folder cannot be made: {cause}")))?;
            privacy::create(&path);
        }
        let store = Store::connect(&path, &path, WRITING | OpenFlags::SQLITE_OPEN_CREATE)?;
        let format = store.read(|tx| tx.format())?;
        store.adopt()?;
        privacy::restrict(&path, format < FORMAT);
        if format < FORMAT {
            store.write(|tx| tx.migrate())?;
        }
        if format == 1 {
            // That format left the hashes that were deleted in the file.
            store.connection.execute_batch("VACUUM").map_err(|cause| store.error(cause))?;
            store.empty_log()?;
        }
        Ok(store)
    }

    /// Opens a database in the format that it has, and changes no byte of it. It need not be writable.
    pub fn open_to_read(path: &Path) -> Result<Store> {
        let (path, size) = locate(path)?;
        match size {
            None => return Err(Error::Missing(path)),
            Some(0) => return Err(Error::Empty(path)),
            Some(_) => {}
        }
        let store = match side_file(&path, "-wal").exists() {
            true => Store::connect(&path, &path, OpenFlags::SQLITE_OPEN_READ_ONLY)?,
            false => Store::connect_without_log(&path)?,
        };
        if store.read(|tx| tx.format())? == 0 { Err(Error::Empty(path)) } else { Ok(store) }
    }

    /// A reader needs a log to keep step with writers, and only a connection that may write removes one again.
    /// Where there can be none, the file is taken to stay as it is.
    fn connect_without_log(path: &Path) -> Result<Store> {
        let store = Store::connect(path, path, WRITING)?;
        let is_writable = store.connection.is_readonly(MAIN_DB).is_ok_and(|is_read_only| !is_read_only);
        if is_writable && !matches!(store.read(|tx| tx.format()), Err(Error::Unusable { .. })) {
            return Ok(store);
        }
        let escaped: String = path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}")).collect();
        let uri = format!("file:{escaped}?immutable=1");
        Store::connect(path, Path::new(&uri), OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI)
    }

    /// `name` is what SQLite is to call the file at `path`.
    fn connect(path: &Path, name: &Path, flags: OpenFlags) -> Result<Store> {
        let connect = || {
            let has_log = side_file(path, "-wal").exists();
            let connection = Connection::open_with_flags(name, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
            // Closing would otherwise merge another program's log into its file.
            connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log)?;
            connection.busy_timeout(PATIENCE)?;
            connection.set_prepared_statement_cache_capacity(64);
            Ok(Store { connection, path: path.to_owned(), set: None })
        };
        connect().map_err(|cause| Error::from_sqlite(path, cause))
    }

    /// Sets how long a write waits for other writers, in place of [`PATIENCE`].
    pub fn wait_at_most(&self, patience: Duration) -> Result<()> {
        self.connection.busy_timeout(patience).map_err(|cause| self.error(cause))
    }

    /// The settings that touch the file, and so wait until it is known to be ours.
    fn adopt(&self) -> Result<()> {
        const SETTINGS: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
                                PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON";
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

/// The absolute path, which is never one of SQLite's special names such as `:memory:`, and the file's size.
fn locate(path: &Path) -> Result<(PathBuf, Option<u64>)> {
    let path = std::path::absolute(path).map_err(|cause| Error::unusable(path, cause))?;
    match path.metadata() {
        Ok(file) if file.is_dir() => Err(Error::unusable(&path, "it is a folder; name a file in it")),
        // SQLite would take a file of one byte for an empty one, and overwrite it.
        Ok(file) if !file.is_file() || (1..HEADER_BYTES).contains(&file.len()) => Err(Error::Foreign(path)),
        file => Ok((path, file.ok().map(|file| file.len()))),
    }
}

/// SQLite keeps these beside the file that a link leads to.
pub(super) fn side_file(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.canonicalize().unwrap_or_else(|_| path.to_owned()).into_os_string();
    name.push(suffix);
    name.into()
}

impl Tx<'_> {
    /// The file's format, which is 0 while it is empty.
    pub(super) fn format(&self) -> Result<usize> {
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
