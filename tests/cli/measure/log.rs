//! `sim --log`, and the games of the lab as replays.

use serde_json::Value;

use super::{FAULTY, items, untimed};
use crate::sandbox::Sandbox;

const SETS: [&str; 3] = ["ref-clash", "ref-field", "ref-siege"];

pub fn games_in(sandbox: &Sandbox, file: &str) -> Vec<Value> {
    sandbox.read(file).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_log_has_the_games_that_are_counted_in_one_order_on_any_threads() {
    for (set, players) in SETS.into_iter().flat_map(|set| [(set, "random"), (set, "greedy,random")]) {
        let sandbox = Sandbox::with_set(set);
        let run = |flags: &str| {
            untimed(sandbox.json(&format!("sim random random --players {players} --seed 3 --games 40 {flags}")))
        };
        let plain = run("");
        assert_eq!((&run("--log one --threads 1"), &run("--log many --threads 3")), (&plain, &plain));
        assert!(sandbox.read("one") == sandbox.read("many"), "{set} {players}");

        let games = games_in(&sandbox, "one");
        assert!(games.iter().map(|game| game["game"].as_u64().unwrap()).eq(1..=40));
        let mut lengths = vec![0; items(&plain["lengths"]).len()];
        games.iter().for_each(|game| lengths[game["state"]["rounds"].as_u64().unwrap() as usize] += 1);
        assert_eq!(plain["lengths"], Value::from(lengths));
        let won_by = |winner: &str| games.iter().filter(|game| game["state"]["winner"] == winner).count() as f64;
        assert_eq!(plain["matchups"][0]["first_seat_score"], (won_by("a") + won_by("draw") / 2.0) / 40.0);
        assert_eq!(sandbox.json(&format!("sim random random --players {players} --seed 3 --game 37")), games[36]);
    }
}

#[test]
fn a_logged_game_is_told_again_and_can_be_taken_up_from_its_luck_and_moves() {
    for (set, players) in SETS.into_iter().flat_map(|set| [(set, "random"), (set, "greedy,random")]) {
        let sandbox = Sandbox::with_set(set);
        sandbox.json(&format!("sim random random --players {players} --seed 1 --games 3 --log games.jsonl"));
        for (game, line) in games_in(&sandbox, "games.jsonl").iter().zip(1..) {
            let replay = sandbox.json(&format!("replay games.jsonl:{line}"));
            assert!(["game", "decks", "moves", "events", "state"].iter().all(|key| replay[key] == game[key]));
            assert_eq!(replay["players"]["b"], game["seats"]["b"]["player"]);

            let last = items(&game["moves"]).len();
            let resumed = sandbox.json(&format!("play --replay games.jsonl:{line} --at {last} --players random"));
            let (saved, told) = (items(&game["events"]), items(&resumed["events"]));
            let past = saved.iter().rposition(|event| event["type"] == "move" || event["type"] == "reveal").unwrap();
            assert_eq!(told[..past], saved[..past], "{set} {players}");
        }
    }
}

#[test]
fn random_players_sealed_picks_come_from_the_hands_that_are_told() {
    let sandbox = Sandbox::with_set("ref-clash");
    let game = sandbox.json("sim horde tide --players random --seed 1 --game 1");
    let (events, mut rounds) = (items(&game["events"]), 0);
    for (at, reveal) in events.iter().enumerate().filter(|(_, event)| event["type"] == "reveal") {
        for draw in &events[at - 2..at] {
            assert!(items(&draw["cards"]).contains(&reveal["cards"][draw["seat"].as_str().unwrap()]), "{reveal}");
        }
        rounds += 1;
    }
    assert!(rounds > 3);
}

#[test]
fn one_game_as_json_keeps_its_keys_and_is_a_replay() {
    let sandbox = Sandbox::with_set("ref-field");
    let run = sandbox.run("--json sim coast abyss --players greedy,random --seed 1 --game 2").succeeds();
    let game = run.json();
    assert_eq!((&game["players"], &game["seed"]), (&serde_json::json!(["greedy", "random"]), &"1".into()));
    let seat = if game["seats"]["a"]["deck"] == "coast" { "a" } else { "b" };
    assert_eq!((&game["seats"][seat]["player"], game.get("fault")), (&"greedy".into(), Some(&Value::Null)));
    sandbox.write("game.json", &run.stdout);
    sandbox.run("replay game.json").succeeds().prints("Game 2 of set `ref-field`").prints(&format!("{seat} is greedy"));
}

#[test]
fn a_saved_log_of_format_2_still_opens() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.write("games.jsonl", include_bytes!("../../formats/2/games.jsonl"));
    let saved = &games_in(&sandbox, "games.jsonl")[1];
    assert_eq!(sandbox.json("replay games.jsonl:2")["events"], saved["events"]);
    sandbox.run("play --replay games.jsonl:2 --at 5 --players random").succeeds();
}

#[test]
fn matchups_follow_each_other_and_a_precision_ends_the_log_where_it_ends_the_tally() {
    let sandbox = Sandbox::with_set("ref-clash");
    let command = "sim horde tide plain --gauntlet --players random --seed 1 --patch rules.max_rounds=1 --precision 0.15 --games 2500";
    let report = untimed(sandbox.json(&format!("{command} --log games.jsonl")));
    assert_eq!(report, untimed(sandbox.json(command)));
    let (games, count) = (games_in(&sandbox, "games.jsonl"), report["matchups"][0]["games"].as_u64().unwrap() as usize);
    assert_eq!((count, &report["games"]), (2_000, &games.len().into()));
    assert!(games[..count].iter().all(|game| game["seats"].to_string().contains("tide")) && games[count]["game"] == 1);
}

#[test]
fn a_log_replaces_only_a_log_and_only_when_the_run_succeeds() {
    let sandbox = Sandbox::with_set("ref-clash");
    let log = |file: &str| sandbox.run(&format!("sim horde tide --games 1 --log {file}"));
    sandbox.run("play horde tide --players random --record game.json").succeeds();
    for file in ["game.json", "cards/ref-clash/set.toml"] {
        let before = sandbox.read(file);
        log(file).exits(1).says("is no log of games");
        assert_eq!(sandbox.read(file), before);
    }
    log("no/games.jsonl").exits(1).says("its folder does not exist");
    log("games.jsonl").succeeds();
    log("games.jsonl").succeeds();
    let before = sandbox.read("games.jsonl");
    sandbox.run("play horde tide --players random --record games.jsonl").exits(1).says("is no replay");
    let faulty = format!("sim tricks tricks --players random --seed 1 --patch {FAULTY} --log games.jsonl");
    sandbox.run(&faulty).exits(1).says("Nothing was scored");
    assert_eq!(sandbox.read("games.jsonl"), before);
    let names = std::fs::read_dir(sandbox.path("")).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(names.filter(|name| name.to_string_lossy().starts_with(".saving")).count(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_ends_the_run_at_once() {
    for players in ["random", "random,greedy,search:1"] {
        let command = format!("sim horde tide --players {players} --games 1,000,000,000 --log /dev/full");
        let run = Sandbox::with_set("ref-clash").run(&command).exits(1).says("--log: cannot write `/dev/full`");
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn a_line_that_is_not_there_is_named() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.json("sim horde tide --games 2 --log games.jsonl");
    sandbox.write("cut.jsonl", &sandbox.read("games.jsonl")[..200]);
    for (name, said) in [
        ("games.jsonl", "as in `games.jsonl:1`"),
        ("games.jsonl:0", "its first game is `games.jsonl:1`"),
        ("games.jsonl:3", "has 2 lines, so there is no line 3"),
        ("lost.jsonl:1", "lost.jsonl cannot be read"),
        ("cut.jsonl:1", "cut.jsonl:1: it is no replay, or a damaged one"),
    ] {
        sandbox.run(&format!("replay {name}")).exits(1).says(said);
    }
}
