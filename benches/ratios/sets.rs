//! Whether the shipped sets are fair for good players.

use serde_json::Value;

use crate::coverage::cases::{items, number};
use crate::sim::json_of;
use crate::verdict;

/// With the games of each matchup. `expert` is far slower in siege.
const SETS: [(&str, u32); 3] = [("clash", 200), ("field", 300), ("siege", 80)];

fn points(share: &Value) -> f64 {
    100.0 * number(share)
}

pub fn run() {
    let cache = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    for (set, games) in SETS {
        let run = |arguments: &str| {
            let mut command = crate::duelsmith();
            command.env("DUELSMITH_CACHE", cache.path());
            command.args(["--dir", env!("CARGO_MANIFEST_DIR"), "--set", set, "--json"]);
            json_of(command.args(arguments.split(' ')).args(["--seed", "1"]))
        };
        let sim = run(&format!("sim --players expert --games {games}"));
        for standing in items(&sim["standings"]) {
            let (deck, score) = (&standing["deck"], points(&standing["score"]));
            let scores = items(&sim["matchups"]).iter().filter_map(|it| match points(&it["score_a"]) {
                score if it["a"] == *deck => Some(score),
                score => (it["b"] == *deck).then_some(100.0 - score),
            });
            let best = scores.fold(0.0, f64::max);
            let verdict = verdict((42.0..=58.0).contains(&score) && best > 55.0);
            println!("    {deck} scores {score:.1}, and at best {best:.0}; 42 to 58, and above 55 {verdict}");
        }
        let (seat, draws) = (points(&sim["first_seat"]["score"]), points(&sim["draw_rate"]));
        println!("{set}: the first seat scores {seat:.1}; 46 to 54 {}", verdict((46.0..=54.0).contains(&seat)));
        println!("{set}: {draws:.1}% are draws; under 5 {}", verdict(draws < 5.0));

        let balance = run("balance");
        let cards = items(&balance["cards"]);
        let flagged: Vec<_> =
            cards.iter().filter(|it| it["verdict"] != "fair").map(|it| it["id"].to_string()).collect();
        let [best, worst] = [&cards[0], &cards[cards.len() - 1]].map(|card| points(&card["score"]));
        println!(
            "{set}: cards score {worst:.1} to {best:.1}; none flagged {} {flagged:?}",
            verdict(flagged.is_empty())
        );
        let review = run("review");
        let findings: Vec<_> = items(&review["findings"]).iter().map(|it| it["message"].to_string()).collect();
        println!("{set}: `review` finds nothing {} {findings:?}", verdict(findings.is_empty()));
    }
}
