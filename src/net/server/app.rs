//! What every request shares, and the threads on which its blocking work runs.

use std::sync::Arc;
use std::sync::mpsc::SyncSender;
use std::time::Instant;

use tokio::sync::watch;

use super::answer::Answer;
use super::arena::Lobby;
use super::error::Reply;
use super::routes::Set;
use super::throttle::Throttle;
use super::workers::Workers;
use super::{LogEntry, Settings};
use crate::battle::Referee;
use crate::catalog::Catalog;
use crate::league;
use crate::script;
use crate::store::{PATIENCE, Store};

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
    pub catalog_json: Answer<Set>,
    pub settings: Settings,
    pub lobby: Lobby,
    pub throttle: Arc<Throttle>,
    pub hashers: Workers<()>,
    pub referees: Workers<Referee>,
    readers: Workers<Store>,
    /// One, as SQLite has one writer at a time. It is dropped last, and then leaves the database as one file.
    writer: Workers<Store>,
    stop: watch::Sender<bool>,
    log: SyncSender<LogEntry>,
}

impl App {
    pub fn start(
        catalog: Arc<Catalog>,
        catalog_json: Answer<Set>,
        store: &Store,
        settings: Settings,
        log: SyncSender<LogEntry>,
    ) -> Result<App, String> {
        let (open, set) = (store.opener(), Arc::clone(&catalog));
        let open = move || open().map_err(|error| error.to_string());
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

    /// Runs a use case that changes the database, and returns once that is on disk. Its time in the queue
    /// counts as waiting for the database, so that clients know how long an answer can take.
    pub async fn write<T: Send + 'static>(
        &self,
        use_case: impl FnOnce(&Store, &Catalog) -> Reply<T> + Send + 'static,
    ) -> Reply<T> {
        let (catalog, queued) = (Arc::clone(&self.catalog), Instant::now());
        let job = move |store: &mut Store| {
            store.wait_at_most(PATIENCE.saturating_sub(queued.elapsed())).map_err(league::Error::from)?;
            use_case(store, &catalog)
        };
        self.writer.run(job).await
    }

    /// The entry is dropped if the log is far behind: a stderr that nobody reads must not stop the server.
    pub fn log(&self, entry: LogEntry) {
        let _ = self.log.try_send(entry);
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
