//! What each bot scores against the others, with random decks.

use crate::sim::Sim;
use crate::verdict;

const GAMES: u64 = 4_000;

/// With the targets in clash and in field.
const CASES: [(&str, [f64; 2]); 4] = [
    ("greedy,random", [0.69, 0.75]),
    ("search,random", [0.81, 0.97]),
    ("search,greedy", [0.58, 0.70]),
    ("search:4000,search:250", [0.5, 0.5]),
];

pub fn run() {
    let threads = std::thread::available_parallelism().map_or(1, |cores| cores.get() as u32);
    for (players, targets) in CASES {
        for (set, target) in ["ref-clash", "ref-field"].into_iter().zip(targets) {
            let games = if players.contains("search") { GAMES } else { 100 * GAMES };
            let report = Sim { threads, ..Sim::of(set, ["random", "random"], players, games) }.report();
            let matchup = &report["matchups"][0];
            let [score, low, high] =
                [&matchup["score_a"], &matchup["ci95"][0], &matchup["ci95"][1]].map(|number| number.as_f64().unwrap());
            println!(
                "{set} {players:22} {score:.3} ({low:.3} to {high:.3}) over {games} games, {:.0} a second; {target} {}",
                report["timing"]["games_per_second"].as_f64().unwrap(),
                verdict(score >= target)
            );
        }
    }
}
