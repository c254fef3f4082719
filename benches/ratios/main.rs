//! Speed, memory and strength, measured on the real binary. Times are only ever compared within one run.
//!
//! `cargo bench` runs the quick benchmarks, and `cargo bench -- NAME…` the named ones.
//! `DUELSMITH_BINARY` names another build to measure.

mod check;
mod coverage;
mod league;
#[cfg(feature = "net")]
mod load;
mod optimize;
mod scaling;
mod sim;
mod speed;
mod strength;

use std::process::{Command, ExitCode};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

type Benchmark = (&'static str, fn());

const QUICK: &[Benchmark] = &[
    ("speed", speed::run),
    ("shipped", speed::shipped),
    ("scaling", scaling::run),
    ("check", check::run),
    ("league", league::run),
    #[cfg(feature = "net")]
    ("load", load::run),
];

/// Each takes many minutes.
const SLOW: &[Benchmark] = &[("strength", strength::run), ("coverage", coverage::run), ("optimize", optimize::run)];

fn main() -> ExitCode {
    let names: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let all = || QUICK.iter().chain(SLOW);
    if let Some(unknown) = names.iter().find(|name| all().all(|(known, _)| known != name)) {
        eprintln!(
            "no benchmark `{unknown}`; there are {}",
            all().map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
        );
        return ExitCode::FAILURE;
    }
    let chosen: Vec<_> = if names.is_empty() {
        QUICK.into()
    } else {
        all().filter(|(name, _)| names.iter().any(|n| n == name)).copied().collect()
    };
    for (name, run) in chosen {
        println!("\n## {name}\n");
        run();
    }
    ExitCode::SUCCESS
}

/// The binary under test.
fn duelsmith() -> Command {
    Command::new(std::env::var_os("DUELSMITH_BINARY").unwrap_or_else(|| env!("CARGO_BIN_EXE_duelsmith").into()))
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}
