use crate::sandbox::{Run, Sandbox};

const LEAGUE: &str = include_str!("../../../docs/league.md");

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
