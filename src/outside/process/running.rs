//! How a bot's process ends. Its input is closed and it gets time to save its work; only then is it killed.

use std::collections::BTreeSet;
use std::io::{IsTerminal, Write};
use std::process::{Child, ExitStatus};
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use crate::text::printable;

/// A process has the time of so many moves to exit, and at least [`LEAST_PATIENCE`].
const MOVES_TO_EXIT: u32 = 3;
const LEAST_PATIENCE: Duration = Duration::from_secs(5);
/// For one that is not expected to exit.
pub const MOMENT: Duration = Duration::from_millis(500);
const POLL: Duration = Duration::from_millis(2);

static RUNNING: Mutex<Vec<Arc<Running>>> = Mutex::new(Vec::new());
static DISMISSED: OnceLock<Instant> = OnceLock::new();
/// Commands that have had to be killed. `tune` starts hundreds of processes, and cannot wait for each in vain.
static OVERSTAYED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
/// Commands that a person has been told we wait for.
static AWAITED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

/// For Ctrl-C, which bots do not get themselves: ends the input of all, now and to come.
pub fn dismiss_all_bots() {
    DISMISSED.get_or_init(Instant::now);
    all().iter().for_each(|bot| bot.end_input());
}

/// For a program that is about to exit without unwinding.
pub fn await_all_bots() {
    all().iter().for_each(|bot| bot.see_out());
}

/// Like [`await_all_bots`], with no time for them.
pub fn stop_all_bots() {
    all().iter().for_each(|bot| bot.kill());
}

pub fn is_dismissed() -> bool {
    DISMISSED.get().is_some()
}

/// Whether an answer that was due at Ctrl-C has been awaited for long enough.
pub fn is_past_last_answers() -> bool {
    DISMISSED.get().is_some_and(|since| since.elapsed() > LEAST_PATIENCE)
}

fn all() -> Vec<Arc<Running>> {
    lock(&RUNNING).clone()
}

fn say(line: &str) {
    // There is nowhere left to report a broken stderr.
    let _ = writeln!(std::io::stderr(), "{}", printable(line));
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The program was interrupted, and its bots get no more input.
pub struct Dismissed;

pub struct StillRunning;

pub struct Running {
    command: String,
    patience: Duration,
    /// `None` once it has been killed.
    child: Mutex<Option<Child>>,
    input: Mutex<Option<SyncSender<String>>>,
}

impl Running {
    pub fn register(command: &str, child: Child, input: SyncSender<String>, move_time: Duration) -> Arc<Running> {
        let running = Arc::new(Running {
            command: command.to_owned(),
            patience: LEAST_PATIENCE.max(move_time * MOVES_TO_EXIT),
            child: Mutex::new(Some(child)),
            input: Mutex::new(Some(input)),
        });
        lock(&RUNNING).push(Arc::clone(&running));
        running
    }

    /// A process that does not take the line will not answer either, and that is reported.
    pub fn send(&self, line: String) -> Result<(), Dismissed> {
        let input = lock(&self.input);
        let _ = input.as_ref().filter(|_| !is_dismissed()).ok_or(Dismissed)?.try_send(line);
        Ok(())
    }

    fn end_input(&self) {
        *lock(&self.input) = None;
    }

    /// `Err` if it still runs after `time`, and no status if it was killed.
    pub fn await_exit(&self, time: Duration) -> Result<Option<ExitStatus>, StillRunning> {
        let deadline = Instant::now() + time;
        loop {
            let status = lock(&self.child).as_mut().and_then(|child| child.try_wait().ok());
            match status {
                Some(None) if Instant::now() < deadline => std::thread::sleep(POLL),
                Some(None) => return Err(StillRunning),
                status => return Ok(status.flatten()),
            }
        }
    }

    /// Ends its input, waits for it to exit, and then kills whatever is left.
    pub fn see_out(&self) {
        self.end_input();
        if self.await_exit(MOMENT).is_err() && !lock(&OVERSTAYED).contains(&self.command) {
            let seconds = self.patience.as_secs_f64();
            if std::io::stderr().is_terminal() && self.mention_in(&AWAITED) {
                say(&format!("Waiting up to {seconds} s for bot `exec:{}` to exit.", self.command));
            }
            if self.await_exit(self.patience - MOMENT).is_err() && self.mention_in(&OVERSTAYED) {
                say(&format!(
                    "warning: bot `exec:{}` was killed, as it still ran {seconds} s after its input ended; \
                     if it was saving, that is cut short, and --bot-timeout gives it longer",
                    self.command
                ));
            }
        }
        self.kill();
    }

    /// Whether its command is new there.
    fn mention_in(&self, commands: &Mutex<BTreeSet<String>>) -> bool {
        lock(commands).insert(self.command.clone())
    }

    /// Ends the process and all that it started.
    pub fn kill(&self) {
        if let Some(mut child) = lock(&self.child).take() {
            // These fail only if it is gone already.
            #[cfg(unix)]
            let _ = rustix::process::kill_process_group(
                rustix::process::Pid::from_child(&child),
                rustix::process::Signal::KILL,
            );
            let _ = child.kill();
            let _ = child.wait();
        }
        lock(&RUNNING).retain(|other| !std::ptr::eq(&**other, self));
    }
}
