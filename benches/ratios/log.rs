//! What `sim --log` and `sim --why` cost beside a plain `sim`, and whether a log's memory grows with its games.

use crate::sim::{Sim, cost_of, json_of};
use crate::verdict;

const GAMES: u64 = 500;

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.jsonl");
    println!("| Set | KiB a game | `--log`, time | `--why`, time | Peak MiB, 500 games | 5,000 games | |");
    println!("|---|--:|--:|--:|--:|--:|---|");
    for set in ["ref-clash", "ref-field", "ref-siege"] {
        let command = |players, games, flags: &[&str]| {
            let mut command = Sim::of(set, ["random"; 2], players, games).command();
            command.args(flags);
            command
        };
        let log = ["--log", file.to_str().unwrap()];
        let [plain, why, logged] = [&[][..], &["--why"], &log].map(|flags| {
            let report = json_of(command("learned", GAMES, flags).args(["--train-games", "2000"]));
            report["timing"]["seconds"].as_f64().unwrap()
        });
        let size = file.metadata().unwrap().len() / GAMES / 1024;
        let [few, many] =
            [GAMES, 10 * GAMES].map(|games| cost_of(&mut command("greedy", games, &log)).1.unwrap_or(0.0));
        let (logged, why, is_flat) = (logged / plain, why / plain, verdict(many < 1.5 * few));
        println!("| {set} | {size} | {logged:.1}× | {why:.1}× | {few:.0} | {many:.0} | {is_flat} |");
    }
}
