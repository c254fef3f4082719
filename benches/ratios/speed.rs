//! Games per second on one thread, as a share of the yardstick's, which has the frozen sets written in Rust.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::sim::{Sim, json_of};
use crate::{median, verdict};

const PAIRS: usize = 7;

/// With the games of one run, and the targets for random and for greedy players.
const CASES: [(&str, [&str; 2], u64, [f64; 2]); 5] = [
    ("ref-clash", ["horde", "tide"], 1_000_000, [0.6, 0.2]),
    ("ref-clash", ["tricks", "drakes"], 1_000_000, [0.6, 0.2]),
    ("ref-clash", ["random", "random"], 1_000_000, [0.6, 0.2]),
    ("ref-field", ["coast", "abyss"], 300_000, [1.0, 0.3]),
    ("ref-field", ["random", "random"], 300_000, [1.0, 0.3]),
];

const SHIPPED_GAMES: u64 = 100_000;
/// For `--no-memo`.
const SLOW_GAMES: u64 = 2_000;

pub fn run() {
    let yardstick = build_yardstick();
    println!(
        "{:10} {:14} {:8} {:>10} {:>10} {:>6} {:>12}  target",
        "set", "decks", "players", "games/s", "yardstick", "share", "range"
    );
    for (set, decks, games, targets) in CASES {
        for (players, target) in ["random", "greedy"].into_iter().zip(targets) {
            let pairs = [(); PAIRS].map(|()| {
                let theirs = json_of(Command::new(&yardstick).arg(set).args(decks).arg(games.to_string()));
                (Sim::of(set, decks, players, games).games_per_second(), theirs["games_per_second"].as_f64().unwrap())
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

/// The shipped sets have no yardstick, so they are held against Rhai running every script.
pub fn shipped() {
    for set in ["clash", "field"] {
        for players in ["random", "greedy"] {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
            let sim = Sim { folder, ..Sim::of(set, ["random", "random"], players, SHIPPED_GAMES) };
            let plain = Sim { has_memo: false, games: SLOW_GAMES, ..sim };
            let pairs = [(); 3].map(|()| (sim.games_per_second(), plain.games_per_second()));
            let (speed, gain) = (pairs.map(|(ours, _)| ours), pairs.map(|(ours, plain)| ours / plain));
            let (speed, gain) = (median(speed.into()), median(gain.into()));
            println!("{set} {players}: {speed:.0} games a second, {gain:.1} times as many as with --no-memo");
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
