//! `sim` with three or more players.

use super::log::games_in;
use super::{find, items, number, untimed, width};
use crate::sandbox::Sandbox;

const PLAYERS: &str = "--players random,greedy,script:quitter.rhai --seed 1";

fn with_quitter(set: &str) -> Sandbox {
    let sandbox = Sandbox::with_set(set);
    sandbox.write("quitter.rhai", "\"concede\"");
    sandbox
}

#[test]
fn every_pair_of_players_has_the_games_that_it_would_have_alone() {
    for set in ["ref-clash", "ref-field", "ref-siege"] {
        let sandbox = with_quitter(set);
        let run =
            |threads| untimed(sandbox.json(&format!("sim random random {PLAYERS} --games 30 --threads {threads}")));
        let report = run(1);
        assert_eq!(run(3), report);
        let alone = sandbox.json("sim random random --players random,greedy --seed 1 --games 30");
        for key in ["games", "wins_a", "wins_b", "draws", "ci95"] {
            assert_eq!(report["matchups"][0][key], alone["matchups"][0][key], "{key}");
        }
        let standings = items(&report["standings"]);
        assert!(standings.iter().map(|row| row["player"].as_str().unwrap()).eq([
            "greedy",
            "random",
            "script:quitter.rhai"
        ]));
        assert!((standings.iter().map(|row| number(&row["score"])).sum::<f64>() - 1.5).abs() < 1e-9);
        assert!(standings.iter().all(|row| row["games"] == 60 && width(row) > 0.05));
    }
}

#[test]
fn each_player_holds_each_deck_as_often() {
    let sandbox = with_quitter("ref-clash");
    let report = sandbox.json(&format!("sim horde tide {PLAYERS} --games 4 --log games.jsonl"));
    assert_eq!(find(&report["matchups"], "a", "greedy")["wins_a"], 8);
    let games = games_in(&sandbox, "games.jsonl");
    let holds = |deck: &str, player: &str| {
        let seated = games.iter().flat_map(|game| ["a", "b"].map(|seat| &game["seats"][seat]));
        seated.filter(|seat| seat["deck"] == deck && seat["player"] == player).count()
    };
    assert_eq!(
        (games.len(), holds("horde", "random"), holds("tide", "random"), holds("horde", "greedy")),
        (24, 8, 8, 8)
    );
    for (_, line) in games.iter().zip(1..).filter(|(game, _)| game["players"][0] == "greedy").take(2) {
        sandbox.run(&format!("play --replay games.jsonl:{line} --at 1 --players random")).succeeds();
    }
}

#[test]
fn people_get_a_matrix_with_margins_and_flags_for_two_players_are_refused() {
    let sandbox = with_quitter("ref-clash");
    let run = |flags: &str| sandbox.run(&format!("sim horde tide {PLAYERS} {flags}"));
    run("--games 4").succeeds().prints("a round robin of 3 players").prints("±").prints("95% interval");
    assert_eq!(run("--games 4 --csv").succeeds().stdout.lines().count(), 4);
    for flag in ["--game 1", "--why", "--html a.html", "--shard 1/2"] {
        run(flag).exits(2).says("is for two players");
    }
}
