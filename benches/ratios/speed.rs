//! Games per second on one thread, as a share of the yardstick's, which has the frozen sets written in Rust.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::sim::{Sim, json_of};
use crate::{median, verdict};

const PAIRS: usize = 7;
const GAMES: u64 = 1_000_000;

/// With the targets for random and for greedy players.
const CASES: [(&str, [&str; 2], [f64; 2]); 5] = [
    ("ref-clash", ["horde", "tide"], [0.6, 0.2]),
    ("ref-clash", ["tricks", "drakes"], [0.6, 0.2]),
    ("ref-clash", ["random", "random"], [0.6, 0.2]),
    ("ref-field", ["coast", "abyss"], [1.0, 0.3]),
    ("ref-field", ["random", "random"], [1.0, 0.3]),
];

pub fn run() {
    let yardstick = build_yardstick();
    println!(
        "{:10} {:14} {:8} {:>10} {:>10} {:>6} {:>12}  target",
        "set", "decks", "players", "games/s", "yardstick", "share", "range"
    );
    for (set, decks, targets) in CASES {
        for (players, target) in ["random", "greedy"].into_iter().zip(targets) {
            let pairs = [(); PAIRS].map(|()| {
                let theirs = json_of(Command::new(&yardstick).arg(set).args(decks).arg(GAMES.to_string()));
                (Sim::of(set, decks, players, GAMES).games_per_second(), theirs["games_per_second"].as_f64().unwrap())
            });
            let (ours, theirs) = pairs.into_iter().unzip();
            let mut shares = pairs.map(|(ours, theirs)| ours / theirs);
            shares.sort_by(f64::total_cmp);
            let (share, range) = (median(shares.into()), format!("{:.2} to {:.2}", shares[0], shares[PAIRS - 1]));
            println!(
                "{set:10} {:14} {players:8} {:10.0} {:10.0} {share:6.2} {range:>12}  {target} {}",
                decks.join(" "),
                median(ours),
                median(theirs),
                verdict(share >= target)
            );
        }
    }
}

fn build_yardstick() -> PathBuf {
    let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join("yardstick");
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    rustc.args([
        "-C",
        "opt-level=3",
        "--edition",
        "2021",
        concat!(env!("CARGO_MANIFEST_DIR"), "/benches/yardstick.rs"),
    ]);
    assert!(rustc.arg("-o").arg(&binary).status().unwrap().success());
    binary
}
