//! Players that are scripts or processes.

mod examples;
#[cfg(unix)]
mod misbehaviour;
#[cfg(unix)]
mod protocol;
mod scripts;

use crate::sandbox::{Run, Sandbox};

const SETS: [&str; 2] = ["ref-clash", "ref-field"];

/// Runs the command that ends a failed run's message.
#[track_caller]
fn replay(sandbox: &Sandbox, failed: &Run) -> Run {
    let command = failed.stderr.lines().last().unwrap().trim().strip_prefix("duelsmith ");
    sandbox.run(command.unwrap_or_else(|| panic!("no command to replay in:\n{}", failed.stderr)))
}

/// The result of `sim`, without what may differ between runs or players.
#[track_caller]
fn matchups(sandbox: &Sandbox, arguments: &str) -> serde_json::Value {
    sandbox.json(&format!("sim random random --seed 1 {arguments}"))["matchups"].take()
}
