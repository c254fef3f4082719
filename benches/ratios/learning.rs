//! The default player, with default flags, on the sets that release 0.1.0 shipped.

use std::collections::BTreeMap;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::coverage::cases::{items, number};
use crate::sim::{cost_of, json_of};
use crate::speed::yardstick_rate;
use crate::{RELEASED, verdict};

/// What long runs of `search` gave. They only judge: no player is trained on them.
const SEARCH_SCORES: &str = include_str!("search-scores.json");
const SETS: [&str; 2] = ["clash", "field"];
const TRAINING_SEEDS: u64 = 20;
const MOST_Y_GAMES: f64 = 8e6;
const MOST_MIB: f64 = 300.0;

/// A cache of its own, empty at first.
struct Bench(TempDir);

impl Bench {
    fn new() -> Bench {
        Bench(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    fn command(&self, set: &str, arguments: &str) -> Command {
        let mut command = crate::duelsmith();
        command.env("DUELSMITH_CACHE", self.0.path()).args(["--dir", RELEASED, "--set", set, "--json"]);
        command.args(arguments.split(' '));
        command
    }

    fn report(&self, set: &str, arguments: &str) -> Value {
        json_of(&mut self.command(set, arguments))
    }
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

pub fn truth() {
    let (bench, known) = (Bench::new(), serde_json::from_str::<Value>(SEARCH_SCORES).unwrap());
    let kinds = [("decks", "sim", "standings", "deck", [3.5, 4.5]), ("cards", "balance", "cards", "id", [1.3, 1.8])];
    for (kind, command, list, key, targets) in kinds {
        for (set, target) in SETS.into_iter().zip(targets) {
            let [learned, greedy] = ["", " --players greedy"].map(|players| {
                let report = bench.report(set, &format!("{command} --seed 1{players}"));
                let gap = |row: &Value| number(&row["score"]) - number(&known[set][kind][row[key].as_str().unwrap()]);
                100.0 * mean(items(&report[list]).iter().map(|row| gap(row).powi(2))).sqrt()
            });
            let verdict = verdict(learned <= target);
            println!("{set} {kind}: {learned:.2} points from `search` (greedy: {greedy:.2}); {target} {verdict}");
        }
    }
}

pub fn rivals() {
    let bench = Bench::new();
    for (set, learned_target) in SETS.into_iter().zip([0.50, 0.55]) {
        let duel = |players: &str, games: u64, flags: &str| {
            bench.report(set, &format!("sim random random --players {players} --games {games} --seed 1{flags}"))
        };
        let cases = [("learned,greedy", 20_000, 0.5), ("learned,search:100", 8_000, learned_target)];
        for (players, games, target) in cases.into_iter().chain([("expert,search:1000", 6_000, 0.55)]) {
            let matchup = &duel(players, games, "")["matchups"][0];
            let [score, low, high] = [&matchup["score_a"], &matchup["ci95"][0], &matchup["ci95"][1]].map(number);
            let verdict = verdict(score >= target);
            println!("{set} {players:18} {score:.3} ({low:.3} to {high:.3}) over {games} games; {target} {verdict}");
        }
        // A few long games take much of the time, so both play the same decks.
        let rate = |player| number(&duel(player, 400, " --threads 1")["timing"]["games_per_second"]);
        let share = rate("search:1000") / rate("expert");
        println!("{set}: `expert` takes {share:.2} of the time of `search:1000`; 0.2 {}", verdict(share <= 0.2));
    }
}

pub fn steadiness() {
    let bench = Bench::new();
    for set in SETS {
        let mut decks: BTreeMap<String, Vec<(f64, f64)>> = BTreeMap::new();
        let mut passed = 0;
        for seed in 1..=TRAINING_SEEDS {
            let seeds = format!("--train-seed {seed} --seed {seed}");
            for row in items(&bench.report(set, &format!("sim {seeds}"))["standings"]) {
                let chance = (number(&row["ci95"][1]) - number(&row["ci95"][0])) / 2.0;
                let figures = (number(&row["score"]), chance.hypot(number(&row["player_margin"])));
                decks.entry(row["deck"].as_str().unwrap().to_owned()).or_default().push(figures);
            }
            if set == "field" {
                let mut compare = bench.command(set, &format!("compare rules.max_rounds=150 --max-change 2 {seeds}"));
                passed += u64::from(compare.output().unwrap().status.success());
            }
        }
        let (mut worst, mut covered) = (0.0, Vec::new());
        for (deck, runs) in &decks {
            let (centre, count) = (mean(runs.iter().map(|run| run.0)), runs.len() as f64);
            let deviation = (mean(runs.iter().map(|run| (run.0 - centre).powi(2))) * count / (count - 1.0)).sqrt();
            let [centre_points, deviation, margin] =
                [centre, deviation, mean(runs.iter().map(|run| run.1))].map(|share| 100.0 * share);
            println!("    {deck:14} {centre_points:.1}, deviation {deviation:.2}, margin {margin:.2}");
            worst = deviation.max(worst);
            covered.extend(runs.iter().map(|(score, margin)| f64::from((score - centre).abs() <= *margin)));
        }
        let covered = 100.0 * mean(covered);
        println!("{set}: the largest standard deviation is {worst:.2} points; 2 {}", verdict(worst <= 2.0));
        println!("{set}: the margin covers the mean {covered:.0}% of the time; 90 {}", verdict(covered >= 90.0));
        if set == "field" {
            let verdict = verdict(passed == TRAINING_SEEDS);
            println!("{set}: a harmless change passes --max-change 2 on {passed} of {TRAINING_SEEDS} seeds; {verdict}");
        }
    }
}

/// One thread's time stands for the processor time.
pub fn cost() {
    for set in SETS {
        let runs = [(); 3].map(|()| {
            let before = yardstick_rate();
            let (seconds, mib) = cost_of(&mut Bench::new().command(set, "sim --threads 1"));
            (seconds * before.midpoint(yardstick_rate()), seconds, mib)
        });
        let games = crate::median(runs.map(|run| run.0).into());
        println!(
            "{set}: a bare sim from an empty cache takes {:.0} s on one thread, or {:.1} M Y-games; 8 {}",
            crate::median(runs.map(|run| run.1).into()),
            games / 1e6,
            verdict(games <= MOST_Y_GAMES)
        );
        if let Some(mib) = runs[0].2 {
            println!("{set}: in {mib:.0} MiB; {MOST_MIB} {}", verdict(mib < MOST_MIB));
        }
    }
}

/// Games per second with random decks, on one thread and on two; and the same for training.
pub fn threads() {
    for set in SETS {
        let bench = Bench::new();
        for (players, games, target) in [("random", 300_000, 0.8), ("learned", 20_000, 0.06)] {
            let speed = |threads: u32| {
                let sim = format!("sim random random --players {players} --games {games} --threads {threads} --seed 1");
                number(&bench.report(set, &sim)["timing"]["games_per_second"])
            };
            let runs = [(); 15].map(|()| [yardstick_rate(), speed(1), speed(2)]);
            let [share, gain] = [0, 1].map(|at| crate::median(runs.map(|run| run[at + 1] / run[at]).into()));
            println!("{set} {players}: {share:.3} Y; {target} {}", verdict(share >= target));
            println!("{set} {players}: two threads are {gain:.2} times as fast; 1.8 {}", verdict(gain >= 1.8));
        }
        let seconds = |threads: u32| {
            let sim = format!("sim random random --games 8 --train-games 8000 --threads {threads}");
            number(&Bench::new().report(set, &sim)["timing"]["training_seconds"])
        };
        let gain = crate::median([(); 9].map(|()| seconds(1) / seconds(2)).into());
        println!("{set} training: two threads are {gain:.2} times as fast; 1.8 {}", verdict(gain >= 1.8));
    }
}
