use super::{FAULTY, find, items, number, untimed, width};
use crate::sandbox::Sandbox;

#[test]
fn one_seed_gives_one_result_on_any_threads_with_or_without_the_memo() {
    let sandbox = Sandbox::with_fixtures();
    for command in [
        "--set ref-clash sim tricks drakes random --games 40",
        "--set ref-clash sim horde plain --players random --precision 1.5",
        "--set ref-field sim coast abyss random --games 20",
        "--set ref-field sim random random --games 200 --players random",
        "--set ref-clash balance --games 100",
        "--set ref-field balance --games 50",
        "--set ref-clash compare card.leech.amount=9 tricks horde --games 40",
        "--set ref-clash optimize horde --keep smith,diver --games 1000 --players random",
    ] {
        let run = |flags: &str| untimed(sandbox.json(&format!("{command} {flags}")));
        let first = run("--seed 5 --threads 1");
        for flags in ["--threads 2 --no-memo", "--threads 7"] {
            assert_eq!(run(&format!("--seed 5 {flags}")), first, "{command} {flags}");
        }
        if command.contains(" sim ") {
            for flags in ["--threads 2", "--threads 1 --no-memo", "--threads 7 --no-memo"] {
                assert_eq!(run(&format!("--seed 5 {flags}")), first, "{command} {flags}");
            }
        }
        let mut other = run("--seed 6");
        other["seed"] = "5".into();
        assert_ne!(other, first, "{command}");
    }
}

#[test]
fn every_pair_meets_and_the_figures_add_up() {
    let report = Sandbox::with_set("ref-clash").json("sim --games 101 --seed 18446744073709551615");
    assert_eq!((&report["set"], &report["seed"]), (&"ref-clash".into(), &u64::MAX.to_string().into()));
    assert_eq!(report["players"], serde_json::json!(["greedy", "greedy"]));
    assert_eq!((items(&report["matchups"]).len(), items(&report["standings"]).len()), (15, 6));
    for matchup in items(&report["matchups"]) {
        let [wins, draws, losses] = ["wins_a", "draws", "wins_b"].map(|key| number(&matchup[key]));
        assert_eq!((wins + draws + losses, number(&matchup["score_a"])), (101.0, (wins + draws / 2.0) / 101.0));
    }
    let total = |list: &str, key: &str| items(&report[list]).iter().map(|row| number(&row[key])).sum::<f64>();
    assert!((total("standings", "score") - 3.0).abs() < 1e-9 && (total("equilibrium", "share") - 1.0).abs() < 1e-9);
}

#[test]
fn a_matchup_is_the_same_in_any_company_and_order() {
    let sandbox = Sandbox::with_set("ref-field");
    let run = |decks| sandbox.json(&format!("sim {decks} --games 200 --seed 1 --players random"));
    let (alone, gauntlet, reversed) = (run("coast abyss"), run("coast"), run("abyss coast"));
    assert_eq!(items(&gauntlet["matchups"]).len(), 2);
    assert_eq!(find(&gauntlet["matchups"], "b", "abyss"), &alone["matchups"][0]);
    assert_eq!(reversed["matchups"][0]["wins_b"], alone["matchups"][0]["wins_a"]);
}

#[test]
fn a_precision_stops_at_the_first_thousand_that_reaches_it() {
    let sandbox = Sandbox::with_set("ref-clash");
    let run = |length: &str| {
        sandbox.json(&format!("sim horde plain --players random --seed 1 {length}"))["matchups"][0].take()
    };
    let stopped = run("--precision 1");
    let games = stopped["games"].as_u64().unwrap();
    assert!(games.is_multiple_of(1_000) && width(&stopped) <= 0.02, "{stopped}");
    assert_eq!(run(&format!("--games {games}")), stopped);
    assert!(width(&run(&format!("--games {}", games - 1_000))) > 0.02);
    sandbox
        .run("sim horde random --precision 0.1 --games 1500")
        .succeeds()
        .prints("short of the precision")
        .prints("1,500 games");
}

#[test]
fn people_get_a_matrix_and_a_word_on_stalled_matchups() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox
        .run("sim --games 50")
        .succeeds()
        .prints("each row against each column")
        .prints("equilibrium")
        .prints("games per second");
    sandbox.run("sim plain plain --games 20").succeeds().prints("plain against plain #2 runs into the round limit");
    assert_eq!(sandbox.run("sim --games 10 --csv").succeeds().stdout.lines().count(), 16);
}

#[test]
fn a_fault_scores_nothing_and_its_command_replays_it() {
    let sandbox = Sandbox::with_set("ref-clash");
    for command in [
        format!("sim tricks random --patch {FAULTY}"),
        format!("balance --patch {FAULTY}"),
        format!("compare {FAULTY} tricks horde"),
        format!("optimize --keep lucky-dice --patch {FAULTY}"),
        format!("tune lucky-dice --patch {FAULTY}"),
    ] {
        let run = |threads| sandbox.run(&format!("{command} --players random --seed 1 --threads {threads}")).exits(1);
        let failed = run(1).says("lucky-dice").says("Nothing was scored");
        assert_eq!((failed.stdout.as_str(), &failed.stderr), ("", &run(7).stderr));
        let replay = failed.stderr.lines().last().unwrap().trim().strip_prefix("duelsmith ").unwrap();
        sandbox.run(replay).exits(1).says(failed.stderr.lines().next().unwrap());
    }
}
