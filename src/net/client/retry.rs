//! Sending a request again, for as long as that is safe and worth it.

use std::time::{Duration, Instant};

use super::{Error, Result};

/// How long to keep trying a server that is busy or has stopped answering.
const PERSISTENCE: Duration = Duration::from_secs(120);
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repeat {
    /// Only if it was turned away.
    IfBusy,
    /// Also if it may have arrived.
    IfBusyOrLost,
}

/// `notify` tells the user why nothing is happening.
pub fn persist<T>(repeat: Repeat, notify: &dyn Fn(&str), mut send: impl FnMut() -> Result<T>) -> Result<T> {
    let (mut first_failure, mut pause) = (None, FIRST_PAUSE);
    let (mut has_told_of_loss, mut has_told_of_wait) = (false, false);
    loop {
        let answer = send();
        let wait = match &answer {
            Err(Error::Busy { retry_after, .. }) => retry_after.unwrap_or_default().max(pause),
            Err(Error::Unreachable { .. }) if repeat == Repeat::IfBusyOrLost => pause,
            _ => {
                if has_told_of_loss {
                    notify("The connection is back.");
                }
                return answer;
            }
        };
        if wait > PERSISTENCE.saturating_sub(first_failure.get_or_insert_with(Instant::now).elapsed()) {
            return answer;
        }
        match &answer {
            // One failure is often just a connection that was closed for being idle.
            Err(Error::Unreachable { .. }) if pause > FIRST_PAUSE && !has_told_of_loss => {
                has_told_of_loss = true;
                notify("The connection is lost; trying again.");
            }
            Err(busy @ Error::Busy { .. }) if wait >= Duration::from_secs(1) && !has_told_of_wait => {
                has_told_of_wait = true;
                notify(&format!("{busy}. Waiting {:.0} s.", wait.as_secs_f64()));
            }
            _ => {}
        }
        std::thread::sleep(wait);
        pause = LONGEST_PAUSE.min(pause * 2);
    }
}
