//! What every request shares, and the threads on which its blocking work runs.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::SyncSender;

use axum::body::Bytes;
use tokio::sync::watch;

use super::Settings;
use super::arena::Lobby;
use super::error::Reply;
use super::throttle::Throttle;
use super::workers::Workers;
use crate::battle::Referee;
use crate::catalog::Catalog;
use crate::script;
use crate::store::Store;

/// Each keeps Argon2's 19 MiB.
const MOST_HASHERS: usize = 4;
/// Some ten seconds' worth of password checks.
const PASSWORD_BACKLOG: usize = 512;
/// More than there can be connections.
const BACKLOG: usize = 1 << 14;
const READERS: usize = 4;
const REFEREES: usize = 4;

pub struct App {
    pub catalog: Arc<Catalog>,
    /// The reply to `GET /catalog`, which never changes.
    pub catalog_json: Bytes,
    pub settings: Settings,
    pub lobby: Lobby,
    pub throttle: Arc<Throttle>,
    pub hashers: Workers<()>,
    pub referees: Workers<Referee>,
    readers: Workers<Store>,
    /// One, as SQLite has one writer at a time. It is dropped last, and then leaves the database as one file.
    writer: Workers<Store>,
    stop: watch::Sender<bool>,
    log: SyncSender<String>,
}

impl App {
    pub fn start(
        catalog: Arc<Catalog>,
        catalog_json: Bytes,
        database: &Path,
        settings: Settings,
        log: SyncSender<String>,
    ) -> Result<App, String> {
        let (database, set) = (database.to_owned(), Arc::clone(&catalog));
        let open = move || Store::open(&database).map_err(|error| error.to_string());
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Ok(App {
            writer: Workers::start(1, BACKLOG, open.clone())?,
            readers: Workers::start(READERS, BACKLOG, open)?,
            hashers: Workers::start(cores.min(MOST_HASHERS), PASSWORD_BACKLOG, || Ok(()))?,
            referees: Workers::start(REFEREES, BACKLOG, move || Ok(script::referee(&set)))?,
            lobby: Lobby::default(),
            throttle: Arc::default(),
            stop: watch::Sender::new(false),
            catalog,
            catalog_json,
            settings,
            log,
        })
    }

    /// Runs a use case that changes nothing. It never waits for one that does.
    pub async fn read<T: Send + 'static>(
        &self,
        use_case: impl FnOnce(&Store, &Catalog) -> Reply<T> + Send + 'static,
    ) -> Reply<T> {
        let catalog = Arc::clone(&self.catalog);
        self.readers.run(move |store| use_case(store, &catalog)).await
    }

    /// Runs a use case that changes the database, and returns once that is on disk.
    pub async fn write<T: Send + 'static>(
        &self,
        use_case: impl FnOnce(&Store, &Catalog) -> Reply<T> + Send + 'static,
    ) -> Reply<T> {
        let catalog = Arc::clone(&self.catalog);
        self.writer.run(move |store| use_case(store, &catalog)).await
    }

    /// The line is dropped if the log is far behind: a stderr that nobody reads must not stop the server.
    pub fn log(&self, line: String) {
        let _ = self.log.try_send(line);
    }

    pub fn stop(&self) {
        self.stop.send_replace(true);
    }

    pub fn is_stopping(&self) -> bool {
        *self.stop.borrow()
    }

    pub async fn stopping(&self) {
        let _ = self.stop.subscribe().wait_for(|&is_stopping| is_stopping).await;
    }
}
