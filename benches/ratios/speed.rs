//! Games per second on one thread, as a share of the yardstick's, which has the frozen sets written in Rust.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::sim::{Sim, json_of};
use crate::{RELEASED, median, verdict};

static YARDSTICK: LazyLock<PathBuf> = LazyLock::new(build_yardstick);

const PAIRS: usize = 15;

/// With the games of one run, and the target.
const CASES: [(&str, [&str; 2], u64, f64); 5] = [
    ("ref-clash", ["horde", "tide"], 500_000, 0.5),
    ("ref-clash", ["tricks", "drakes"], 500_000, 0.5),
    ("ref-clash", ["random", "random"], 500_000, 0.5),
    ("ref-field", ["coast", "abyss"], 200_000, 0.8),
    ("ref-field", ["random", "random"], 200_000, 0.8),
];

pub fn run() {
    println!(
        "{:10} {:14} {:>10} {:>10} {:>6} {:>12}  target",
        "set", "decks", "games/s", "yardstick", "share", "range"
    );
    for (set, decks, games, target) in CASES {
        let pairs = [(); PAIRS].map(|()| {
            let theirs = json_of(Command::new(&*YARDSTICK).arg(set).args(decks).arg(games.to_string()));
            (Sim::of(set, decks, "random", games).games_per_second(), theirs["games_per_second"].as_f64().unwrap())
        });
        let (ours, theirs) = pairs.into_iter().unzip();
        let mut shares = pairs.map(|(ours, theirs)| ours / theirs);
        shares.sort_by(f64::total_cmp);
        let (share, range) = (median(shares.into()), format!("{:.2} to {:.2}", shares[0], shares[PAIRS - 1]));
        let (decks, ours, theirs, verdict) = (decks.join(" "), median(ours), median(theirs), verdict(share >= target));
        println!("{set:10} {decks:14} {ours:10.0} {theirs:10.0} {share:6.2} {range:>12}  {target} {verdict}");
    }
}

/// The sets that people play have no yardstick of their own, so they are measured in Y, and against Rhai running
/// every script.
pub fn shipped() {
    let root = env!("CARGO_MANIFEST_DIR");
    for (folder, set, scale) in [(RELEASED, "clash", 10), (RELEASED, "field", 10), (root, "siege", 1)] {
        for (players, games) in [("random", 20_000 * scale), ("greedy", 4_000 * scale)] {
            let sim = Sim { folder: Path::new(folder), ..Sim::of(set, ["random", "random"], players, games) };
            let interpreted = Sim { is_compiled: false, games: games / 50, ..sim };
            let runs = [(); 5].map(|()| [sim.games_per_second(), yardstick_rate(), interpreted.games_per_second()]);
            let [speed, share, gain] =
                [|run: [f64; 3]| run[0], |run: [f64; 3]| run[0] / run[1], |run: [f64; 3]| run[0] / run[2]]
                    .map(|figure| median(runs.map(figure).into()));
            println!(
                "{set} {players}: {speed:.0} games a second, {share:.2} Y, {gain:.1} times as many as with --no-memo"
            );
        }
    }
}

/// Y, the unit of speed: the yardstick's games per second in field with random decks.
pub fn yardstick_rate() -> f64 {
    let report = json_of(Command::new(&*YARDSTICK).args(["ref-field", "random", "random", "500000"]));
    report["games_per_second"].as_f64().unwrap()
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
