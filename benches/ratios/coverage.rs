//! How often the lab's 95% intervals hold the value of a run 1,000 times larger, over 1,000 seeds.

#[path = "../../tests/cli/measure/coverage.rs"]
pub mod cases;

use crate::sim::json_of;
use crate::verdict;

const SEEDS: u64 = 1_000;
const FACTOR: u64 = 1_000;

pub fn run() {
    let measured = std::thread::scope(|scope| {
        let threads = cases::CASES.each_ref().map(|case| scope.spawn(|| case.measure(SEEDS, FACTOR, lab_report)));
        threads.map(|thread| thread.join().unwrap())
    });
    for (case, rows) in cases::CASES.iter().zip(measured) {
        let shares: Vec<f64> = rows.iter().map(|row| 100.0 * row.covered as f64 / SEEDS as f64).collect();
        let mean = shares.iter().sum::<f64>() / shares.len() as f64;
        let is_met = |share: &f64| (93.0..=97.0).contains(share);
        println!(
            "{} {} {}: {mean:.1}% over all rows; 93 to 97 {}",
            case.set,
            case.command,
            case.length.0,
            verdict(is_met(&mean))
        );
        // With 1,000 seeds, chance alone puts about one row in 250 outside.
        for (row, share) in rows.iter().zip(&shares) {
            println!(
                "    {:16} {:7.4} covered {share:.1}%{}",
                row.name,
                row.truth,
                if is_met(share) { "" } else { " OUTSIDE" }
            );
        }
    }
}

/// The JSON of a command on the frozen sets.
pub fn lab_report(arguments: &str) -> serde_json::Value {
    json_of(crate::duelsmith().args(["--dir", crate::FIXTURES, "--json"]).args(arguments.split(' ')))
}
