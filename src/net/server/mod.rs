//! The server. Its async threads only move bytes and wait: the database, passwords and the rules each
//! have threads of their own. Running battles live in memory, so one that is cut off leaves no trace.

mod answer;
mod app;
mod arena;
mod body;
mod connections;
mod error;
mod extract;
mod openapi;
mod routes;
mod throttle;
mod workers;

use std::collections::BTreeMap;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::runtime::Runtime;
use tokio::task::JoinSet;

use crate::catalog::Catalog;
use crate::store::Store;
use app::App;

/// How long replies under way get once the server is told to stop.
const GRACE: Duration = Duration::from_secs(3);
const LOG_BACKLOG: usize = 1024;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// Nobody can register.
    pub closed: bool,
    pub turn_timeout: Duration,
    pub match_timeout: Duration,
    /// For a request's head, for its body, and for the client to take some of the reply.
    pub idle_timeout: Duration,
    pub token_seconds: u32,
    /// A proxy on another machine, whose word on a caller's address is taken like that of one on this.
    pub proxy: Option<IpAddr>,
}

pub enum LogEntry {
    /// One began or ended.
    Battle(String),
    /// What the server's owner has to look into.
    Failure(String),
}

/// Ports are taken first and the database opened after, so a port in use leaves nothing behind.
pub struct Server {
    listeners: Vec<TcpListener>,
    runtime: Runtime,
}

/// A server that has all it needs. Connections queue up until it runs.
pub struct Ready {
    server: Server,
    app: Arc<App>,
    stop_signal: std::pin::Pin<Box<dyn Future<Output = ()>>>,
}

impl Server {
    pub fn new() -> io::Result<Server> {
        connections::allow_many();
        let threads = std::thread::available_parallelism().map_or(1, usize::from).min(4);
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(threads).enable_all().build()?;
        Ok(Server { listeners: Vec::new(), runtime })
    }

    /// Returns the address with the port that the system chose for 0.
    pub fn listen(&mut self, address: SocketAddr) -> io::Result<SocketAddr> {
        let _inside = self.runtime.enter();
        let listener = connections::listen(address)?;
        let address = listener.local_addr()?;
        self.listeners.push(listener);
        Ok(address)
    }

    /// `files` are the sources of `catalog`.
    pub fn prepare(
        self,
        catalog: Catalog,
        files: BTreeMap<String, String>,
        store: &Store,
        settings: Settings,
        log: impl Fn(LogEntry) + Send + 'static,
    ) -> Result<Ready, String> {
        let (entries, logged) = std::sync::mpsc::sync_channel(LOG_BACKLOG);
        let logger = std::thread::Builder::new().spawn(move || logged.iter().for_each(log));
        logger.map_err(|cause| format!("cannot start a thread: {cause}"))?;
        let catalog_json = routes::catalog_json(&catalog, files);
        let app = Arc::new(App::start(Arc::new(catalog), catalog_json, store, settings, entries)?);
        let stop_signal = self.runtime.block_on(async { stop_signal() });
        let stop_signal = Box::pin(stop_signal.map_err(|cause| format!("cannot listen for signals: {cause}"))?);
        Ok(Ready { server: self, app, stop_signal })
    }
}

impl Ready {
    /// Serves until Ctrl-C or SIGTERM. Returns how many battles that cut off.
    pub fn run(self) -> usize {
        let Ready { server: Server { listeners, runtime }, app, stop_signal } = self;
        runtime.block_on(async {
            let router = routes::router(&app);
            let serve = |listener| connections::accept(listener, router.clone(), Arc::clone(&app));
            let ports: JoinSet<()> = listeners.into_iter().map(serve).collect();
            stop_signal.await;
            app.stop();
            let _ = tokio::time::timeout(GRACE, ports.join_all()).await;
        });
        drop(runtime);
        app.lobby.running_battles()
    }
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or_default() })
}

/// What the server's locks guard is whole between any two statements, so a panic elsewhere spoils nothing.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
