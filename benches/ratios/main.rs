//! Speed, memory and strength, measured on the real binary. Times are only ever compared within one run.
//!
//! `cargo bench` runs the quick benchmarks, and `cargo bench -- NAME…` the named ones.
//! `DUELSMITH_BINARY` names another build to measure.

mod calibration;
mod check;
mod coverage;
mod growth;
mod league;
mod learning;
#[cfg(feature = "net")]
mod load;
mod log;
mod optimize;
mod planted;
mod review;
mod scaling;
mod sets;
mod sim;
mod speed;
mod strength;

use std::process::{Command, ExitCode};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");
/// The sets that release 0.1.0 shipped.
const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");

type Benchmark = (&'static str, fn());

const QUICK: &[Benchmark] = &[
    ("speed", speed::run),
    ("shipped", speed::shipped),
    ("scaling", scaling::run),
    ("log", log::run),
    ("check", check::run),
    ("decks", growth::decks),
    ("patches", growth::patches),
    ("league", league::run),
    #[cfg(feature = "net")]
    ("load", load::run),
];

/// Each takes many minutes.
const SLOW: &[Benchmark] = &[
    ("truth", learning::truth),
    ("rivals", learning::rivals),
    ("steadiness", learning::steadiness),
    ("cost", learning::cost),
    ("threads", learning::threads),
    ("review", review::run),
    ("calibration", calibration::run),
    ("strength", strength::run),
    ("coverage", coverage::run),
    ("optimize", optimize::run),
    ("planted", planted::run),
    ("sets", sets::run),
];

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
    let binary = std::env::var_os("DUELSMITH_BINARY").unwrap_or_else(|| env!("CARGO_BIN_EXE_duelsmith").into());
    let mut command = Command::new(binary);
    command.env_remove("DUELSMITH_BOT");
    command
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}
