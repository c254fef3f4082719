use crate::sandbox::{Run, Sandbox};

const LEAGUE: &str = include_str!("../../../docs/league.md");
const PLAYING: &str = include_str!("../../../docs/playing.md");

#[cfg(unix)]
#[test]
fn the_example_script_runs_a_season() {
    let script = LEAGUE.split("```").find_map(|block| block.strip_prefix("sh\n#!/bin/sh\n")).expect("the example");
    let sandbox = Sandbox::empty();
    sandbox.write("season.sh", script);
    let mut shell = sandbox.program("sh");
    shell.args(["season.sh", "ann", "bob", "cy"]);
    Run::of(shell, "").succeeds().prints("rank");
    assert_eq!(sandbox.json("history --db club.db")["battles"].as_array().unwrap().len(), 6);
    assert_eq!(sandbox.read("standings.csv").lines().count(), 4);
}

#[test]
fn the_example_deck_list_reads() {
    let list = PLAYING.split("```").find(|block| block.starts_with("text\n#")).expect("the example");
    let sandbox = Sandbox::empty();
    sandbox.write("mine.txt", &list["text".len()..]);
    assert_eq!(sandbox.card_ids("deck show mine.txt"), ["gatebreaker", "mire-brute", "landslide", "wildfire"]);
}
