//! Ctrl-C, and the signals that mean the same.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Once, OnceLock};

static IS_CAUGHT: AtomicBool = AtomicBool::new(false);
static HAS_COME: AtomicBool = AtomicBool::new(false);
static TIDY: OnceLock<fn()> = OnceLock::new();

/// Has `tidy` run before Ctrl-C ends the program.
pub fn before_exit(tidy: fn()) {
    TIDY.get_or_init(|| tidy);
    guard_bots();
}

/// Makes Ctrl-C stop outside bots before it ends the program. They would not get the signal themselves.
pub fn guard_bots() {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without a handler the signal still ends the program, and the bots' input with it.
        let _ = ctrlc::set_handler(|| {
            let is_first = !HAS_COME.swap(true, Ordering::SeqCst);
            crate::outside::stop_all_bots();
            if !(is_first && IS_CAUGHT.load(Ordering::SeqCst)) {
                TIDY.get().inspect(|tidy| tidy());
                std::process::exit(130);
            }
        });
    });
}

/// While one lives, the first Ctrl-C only stops outside bots and sets the flag, so that the command can
/// report what it has. A second one ends the program.
pub struct Catch(());

impl Catch {
    pub fn begin() -> Catch {
        IS_CAUGHT.store(true, Ordering::SeqCst);
        guard_bots();
        Catch(())
    }

    pub fn flag(&self) -> &'static AtomicBool {
        &HAS_COME
    }
}

impl Drop for Catch {
    fn drop(&mut self) {
        IS_CAUGHT.store(false, Ordering::SeqCst);
    }
}
