//! How often 95% intervals hold the value of a far larger run. The benchmark `coverage` shares this file.

use serde_json::Value;

pub struct Case {
    pub set: &'static str,
    pub command: &'static str,
    /// How long a measurement is, and how many games that comes to.
    pub length: (&'static str, u64),
    /// The list of rows, and the figure in each that the interval is for.
    pub figure: [&'static str; 2],
}

const SCORES: [&str; 2] = ["matchups", "score_a"];
const CARDS: [&str; 2] = ["cards", "score"];
const CHANGES: [&str; 2] = ["matchups", "change"];

pub static CASES: [Case; 10] = [
    Case { set: "ref-clash", command: "sim horde order plain", length: ("--games 400", 400), figure: SCORES },
    Case { set: "ref-field", command: "sim coast random", length: ("--games 400", 400), figure: SCORES },
    Case { set: "ref-clash", command: "sim horde plain", length: ("--precision 2.5", 2_000), figure: SCORES },
    Case { set: "ref-field", command: "sim abyss peaks", length: ("--precision 2.5", 2_000), figure: SCORES },
    Case { set: "ref-clash", command: "balance", length: ("--games 1000", 1_000), figure: CARDS },
    Case { set: "ref-field", command: "balance", length: ("--games 1000", 1_000), figure: CARDS },
    Case { set: "ref-siege", command: "sim raid swarm", length: ("--games 400", 400), figure: SCORES },
    Case { set: "ref-siege", command: "balance", length: ("--games 1000", 1_000), figure: CARDS },
    Case {
        set: "ref-clash",
        command: "compare card.ork-brute.attack=28 horde order plain --gauntlet",
        length: ("--games 400", 400),
        figure: CHANGES,
    },
    Case {
        set: "ref-field",
        command: "compare card.storm-hawk.attack=70 coast abyss",
        length: ("--games 400", 400),
        figure: CHANGES,
    },
];

pub struct Coverage {
    /// A card's id, or a matchup's decks.
    pub name: String,
    pub truth: f64,
    pub covered: u64,
}

impl Case {
    /// For each row that scores 20% to 80%, on how many of `seeds` its interval holds the value of a run
    /// that is `factor` times larger. `run` gives the JSON for a command line.
    pub fn measure(&self, seeds: u64, factor: u64, run: impl Fn(&str) -> Value) -> Vec<Coverage> {
        let (Case { set, command, length: (length, games), figure: [list, figure] }, large_seed) = (self, u64::MAX);
        let command = format!("--set {set} {command} --players random");
        let large = run(&format!("{command} --games {} --seed {large_seed}", games * factor));
        let is_open_game = |row: &&Value| {
            let scores = ["score", "score_a", "before", "after"].into_iter().filter_map(|key| row[key].as_f64());
            scores.into_iter().all(|score| (0.2..=0.8).contains(&score))
        };
        let start = |row: &Value| Coverage { name: name(row), truth: number(&row[figure]), covered: 0 };
        let mut rows: Vec<Coverage> = items(&large[list]).iter().filter(is_open_game).map(start).collect();
        for seed in 1..=seeds {
            let report = run(&format!("{command} {length} --seed {seed} --threads 1"));
            for row in &mut rows {
                let interval = &items(&report[list]).iter().find(|it| name(it) == row.name).unwrap()["ci95"];
                row.covered += u64::from((number(&interval[0])..=number(&interval[1])).contains(&row.truth));
            }
        }
        rows
    }
}

fn name(row: &Value) -> String {
    ["id", "a", "b"].into_iter().filter_map(|key| row[key].as_str()).collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap_or_else(|| panic!("{list} is no list"))
}

#[track_caller]
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}
