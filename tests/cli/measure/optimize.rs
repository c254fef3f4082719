use serde_json::Value;

use super::{items, number};
use crate::sandbox::Sandbox;

const POOL: [&str; 7] = ["militia", "smith", "diver", "ranger", "goblin-raider", "ork-brute", "grey-ork"];

fn cards(deck: &Value) -> Vec<&str> {
    items(deck).iter().map(|card| card.as_str().unwrap()).collect()
}

#[test]
fn it_comes_within_a_point_of_the_best_of_all_decks() {
    let (sandbox, opponents) = (Sandbox::with_set("ref-clash"), "horde drakes --players random");
    let decks = (0u32..1 << POOL.len()).filter(|held| held.count_ones() == 4).map(|held| {
        let mut deck: Vec<&str> = (0..POOL.len()).filter(|card| held >> card & 1 == 1).map(|card| POOL[card]).collect();
        deck.sort_unstable();
        deck.join(",")
    });
    let score = |deck: String| {
        let report = sandbox.json(&format!("sim {deck} {opponents} --gauntlet --games 2000 --seed 99"));
        (number(&super::find(&report["standings"], "deck", &deck)["score"]), deck)
    };
    let scores: Vec<(f64, String)> = decks.map(score).collect();
    let best = scores.iter().map(|(score, _)| *score).fold(0.0, f64::max);
    assert!(scores.iter().filter(|(score, _)| best - score <= 0.01).count() <= 5, "the test is too easy");
    for seed in 1..=2 {
        let report =
            sandbox.json(&format!("optimize {opponents} --pool {} --games 34000 --seed {seed}", POOL.join(",")));
        let (score, _) = scores.iter().find(|(_, deck)| *deck == cards(&report["deck"]).join(",")).unwrap();
        assert!(best - score <= 0.01 && number(&report["games"]) <= 34_000.0, "{report}");
        assert_eq!(report["decks_tried"], 35);
        assert!(
            number(&report["finalists"][0]["games"]) > 3.0 * 34_000.0 / 35.0,
            "the winner gets more than an equal share"
        );
    }
}

#[test]
fn the_score_is_that_of_sim_on_the_fresh_seed() {
    let sandbox = Sandbox::with_set("ref-field");
    let report = sandbox.json("optimize --keep gust --keep bog-troll --games 3000 --players random --seed 1");
    let (deck, seed) = (cards(&report["deck"]), report["fresh_seed"].as_str().unwrap());
    assert!(deck.contains(&"gust") && deck.contains(&"bog-troll") && seed != "1");
    let sim = sandbox.json(&format!(
        "sim {} --players random --seed {seed} --games {}",
        deck.join(","),
        report["fresh_games"]
    ));
    let standing = super::find(&sim["standings"], "deck", &deck.join(","));
    assert_eq!((&standing["score"], &standing["ci95"]), (&report["score"], &report["ci95"]));
}

#[test]
fn a_users_pool_is_what_they_own() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.run("user add ann").succeeds();
    sandbox.run("optimize --pool @ann").exits(1).says("ann has 0");
    sandbox.run("pack buy ann --count 2 --seed 1").succeeds();
    let owned = sandbox.json("collection ann");
    let owns = |card: &str| items(&owned["cards"]).iter().any(|owned| owned["id"] == card);
    let command = "optimize --pool @ann --games 2000 --players random --seed 1";
    assert!(cards(&sandbox.json(command)["deck"]).into_iter().all(owns));
    let text = sandbox.run(command).succeeds().stdout;
    sandbox.run(text.lines().find_map(|line| line.trim().strip_prefix("duelsmith ")).unwrap()).succeeds();
    let lacking = POOL.into_iter().find(|card| !owns(card)).unwrap();
    sandbox.run(&format!("{command} --keep {lacking}")).exits(1).says(&format!("ann has no `{lacking}`"));
}

#[test]
fn its_csv_is_a_deck_list() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.write(
        "best.csv",
        sandbox.run("optimize --keep smith,diver,ranger,leech --games 1000 --csv").succeeds().stdout,
    );
    sandbox.run("sim best.csv tide --games 2").succeeds();
}
