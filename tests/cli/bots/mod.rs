//! Players that are scripts or processes.

#[cfg(unix)]
mod ending;
mod examples;
mod language;
#[cfg(unix)]
mod misbehaviour;
#[cfg(unix)]
mod protocol;
mod scripts;
mod secrecy;
#[cfg(unix)]
mod siege;

use crate::sandbox::{Run, Sandbox};

const SETS: [&str; 2] = ["ref-clash", "ref-field"];

/// Runs the command that ends a failed run's message.
#[track_caller]
fn replay(sandbox: &Sandbox, failed: &Run) -> Run {
    let command = failed.stderr.lines().last().unwrap().trim().strip_prefix("duelsmith ");
    sandbox.run(command.unwrap_or_else(|| panic!("no command to replay in:\n{}", failed.stderr)))
}

#[cfg(unix)]
fn await_that(what: &str, mut has_happened: impl FnMut() -> bool) {
    let started = std::time::Instant::now();
    while !has_happened() {
        assert!(started.elapsed().as_secs() < 60, "waited in vain until {what}");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
}

/// The result of `sim`, without what may differ between runs or players.
#[track_caller]
fn matchups(sandbox: &Sandbox, arguments: &str) -> serde_json::Value {
    sandbox.json(&format!("sim random random --seed 1 {arguments}"))["matchups"].take()
}
