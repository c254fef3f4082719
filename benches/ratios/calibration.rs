//! Whether the win chances of `advise` come true, on positions of `learned` games with the shipped sets.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use serde_json::Value;

use crate::coverage::cases::{items, number};
use crate::sim::json_of;
use crate::verdict;

const CARDS: &str = env!("CARGO_MANIFEST_DIR");
/// Half of the games have the set's decks, and half random ones.
const GAMES: usize = 5_000;
const POSITIONS: usize = 10_000;
const LEAST_IN_A_TENTH: u32 = 200;
const MOST_POINTS: f64 = 5.0;

pub fn run() {
    for set in ["clash", "field", "siege"] {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        // By tenth: the positions, the sum of their chances, and that of their scores.
        let mut tenths = [(0, 0.0, 0.0); 10];
        for is_random in [false, true] {
            for (chance, score) in forecasts(set, folder.path(), is_random) {
                let tenth = &mut tenths[((chance * 10.0) as usize).min(9)];
                *tenth = (tenth.0 + 1, tenth.1 + chance, tenth.2 + score);
            }
        }
        let mut worst = 0.0_f64;
        for &(count, chances, scores) in tenths.iter().filter(|tenth| tenth.0 >= LEAST_IN_A_TENTH) {
            let [chance, score] = [chances, scores].map(|sum| 100.0 * sum / f64::from(count));
            println!("    {count:5} positions at {chance:4.1}% scored {score:4.1}%");
            worst = worst.max((chance - score).abs());
        }
        let (count, verdict) = (tenths.iter().map(|tenth| tenth.0).sum::<u32>(), verdict(worst <= MOST_POINTS));
        println!("{set}: over {count} positions the worst tenth is {worst:.1} points off; {MOST_POINTS} {verdict}");
    }
}

/// The best move's chance and the mover's score, at evenly spaced moves of a log. So many from each game would
/// favour the short ones.
fn forecasts(set: &str, folder: &Path, is_random: bool) -> Vec<(f64, f64)> {
    let run = |arguments: &str| {
        let mut command = crate::duelsmith();
        command.current_dir(folder).env("DUELSMITH_CACHE", folder).args(["--dir", CARDS, "--set", set, "--json"]);
        json_of(command.args(arguments.split(' ')))
    };
    let (decks, matchups) = match is_random {
        true => (" random random", 1),
        false => ("", items(&run("sim --players random --games 2")["matchups"]).len()),
    };
    run(&format!("sim{decks} --games {} --seed 1 --log games.jsonl", (GAMES / 4).div_ceil(matchups) * 2));
    let games = || {
        let lines = BufReader::new(File::open(folder.join("games.jsonl")).unwrap()).lines().map(Result::unwrap);
        lines.map(|line| (serde_json::from_str::<Value>(&line).unwrap(), line))
    };
    let stride = games().map(|(game, _)| items(&game["moves"]).len()).sum::<usize>() / (POSITIONS / 2);
    // An even stride would meet only one seat of a clash.
    let (stride, mut passed, mut forecasts) = ((stride - 1) | 1, 0, Vec::new());
    for (game, line) in games() {
        std::fs::write(folder.join("game.json"), line).unwrap();
        let (moves, winner) = (items(&game["moves"]).len(), &game["state"]["winner"]);
        for at in (1..=moves).filter(|at| (passed + at) % stride == 0) {
            let advice = run(&format!("advise --replay game.json --at {at}"));
            let score = if winner == "draw" { 0.5 } else { f64::from(*winner == advice["seat"]) };
            forecasts.push((number(&advice["moves"][0]["win_chance"]), score));
        }
        passed += moves;
    }
    forecasts
}
