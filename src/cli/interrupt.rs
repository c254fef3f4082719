//! Ctrl-C, and the signals that mean the same.

use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use crate::outside;

/// Signals this close together are one: `timeout` sends two, and so does a terminal that closes.
const ECHO: Duration = Duration::from_millis(250);

static HAS_COME: AtomicBool = AtomicBool::new(false);
static TIDY: OnceLock<fn()> = OnceLock::new();
/// The handler holds it while it decides and raises the flag, so no command can end its catch in between.
static STATE: Mutex<State> = Mutex::new(State { catches: 0, is_report_due: false, first: None, is_exiting: false });

struct State {
    catches: usize,
    is_report_due: bool,
    first: Option<Instant>,
    is_exiting: bool,
}

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Has `tidy` run before Ctrl-C ends the program.
pub fn before_exit(tidy: fn()) {
    TIDY.get_or_init(|| tidy);
    guard_bots();
}

/// Makes Ctrl-C see outside bots out before it ends the program. They would not get the signal themselves.
pub fn guard_bots() {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // It refuses if we were started with a signal ignored, as by `nohup`. A hangup is then left as it is.
        if ctrlc::try_set_handler(on_signal).is_err() {
            #[cfg(unix)]
            handle_all_but_hangup();
        }
    });
}

#[cfg(unix)]
fn handle_all_but_hangup() {
    use signal_hook::consts::{SIGINT, SIGTERM};
    // Without a handler the signal still ends the program, and the bots' input with it.
    if let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) {
        std::thread::spawn(move || signals.forever().for_each(|_| on_signal()));
    }
}

fn on_signal() {
    let mut state = state();
    match state.first {
        Some(first) if first.elapsed() < ECHO => return,
        Some(_) => {
            outside::stop_all_bots();
            exit();
        }
        None => state.first = Some(Instant::now()),
    }
    HAS_COME.store(true, Ordering::SeqCst);
    outside::dismiss_all_bots();
    if state.catches == 0 && !state.is_report_due {
        state.is_exiting = true;
        // On a thread of its own, so that a second signal can cut the wait short.
        std::thread::spawn(|| {
            outside::await_all_bots();
            exit();
        });
    }
    if std::io::stderr().is_terminal() {
        std::thread::spawn(|| {
            std::thread::sleep(Duration::from_secs(1));
            let _ = writeln!(std::io::stderr(), "\nFinishing up; Ctrl-C again stops at once.");
        });
    }
}

fn exit() -> ! {
    TIDY.get().inspect(|tidy| tidy());
    std::process::exit(130)
}

/// Does not return if Ctrl-C is ending the program, since what a command made of that is of no interest.
pub fn yield_to_exit() {
    while state().is_exiting {
        std::thread::park();
    }
}

/// For a command that goes on after its report: Ctrl-C ends the program again. Tells whether one has come.
pub fn release() -> bool {
    let mut state = state();
    state.is_report_due = false;
    state.first.is_some()
}

/// While one lives, the first Ctrl-C only dismisses outside bots and sets the flag, so that the command can
/// report what it has. A second one ends the program.
pub struct Catch(());

impl Catch {
    pub fn begin() -> Catch {
        state().catches += 1;
        guard_bots();
        Catch(())
    }

    /// For games, whose result must also outlast a Ctrl-C that comes while it is worked out and written. So this
    /// holds until the program ends or calls [`release`].
    pub fn until_reported() -> Catch {
        state().is_report_due = true;
        Catch::begin()
    }

    pub fn flag(&self) -> &'static AtomicBool {
        &HAS_COME
    }
}

impl Drop for Catch {
    fn drop(&mut self) {
        state().catches -= 1;
    }
}
