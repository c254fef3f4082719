use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::sandbox::Sandbox;

const CARDS: &str = "cards/ref-clash/cards.toml";

#[test]
fn one_run_reports_every_problem_of_every_set() {
    let sandbox = Sandbox::with_fixtures();
    sandbox.run("check --deny-warnings").succeeds().prints("ref-clash, ref-field (43 cards)").prints("no problems");
    sandbox.edit(CARDS, "attack = 30", "atack = 30");
    sandbox.edit("cards/ref-field/cards.toml", "position = 1", "position = 0");
    sandbox.edit("scripts/leech.rhai", "foe.add_attack", "foe.add_atack");
    let problems = sandbox.run("check --json").exits(1).json()["problems"].clone();
    let places =
        problems.as_array().unwrap().iter().map(|it| json!([it["severity"], it["file"], it["line"], it["column"]]));
    let wanted = [
        json!(["error", CARDS, 2, 67]),
        json!(["error", "cards/ref-field/cards.toml", 11, 62]),
        json!(["error", "scripts/leech.rhai", 3, 5]),
    ];
    assert_eq!(places.collect::<Vec<_>>(), wanted);
    sandbox.run("check").exits(1).prints("3 | foe.add_atack(-taken);").prints("count from 1").prints("3 errors");
    sandbox.run("check --csv --set ref-field").exits(1).prints("error,cards/ref-field/cards.toml,11,62,");
}

#[test]
fn warnings_fail_only_when_denied() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.write("scripts/spare.rhai", "me.leave();");
    sandbox.write("cards/ref-clash/more.toml.txt", "");
    sandbox.run("check").succeeds().prints("`scripts/spare.rhai` is unused").prints("is not read").prints("2 warnings");
    sandbox.run("check --deny-warnings").exits(1);
}

#[test]
fn a_misspelled_script_stops_every_command() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.edit("scripts/mirror.rhai", "foe.element", "foe.elemnt");
    sandbox.run("card list").exits(1).says("scripts/mirror.rhai:4:").says("card `mirror-image`").says("`element`?");
}

#[test]
fn the_command_of_a_trial_fault_replays_it() {
    let sandbox = Sandbox::with_fixtures();
    sandbox.write("scripts/meteor.rhai", "let roll = battle.roll(3);\ntarget.add_hp(-6 / (roll - 1));");
    let problem = sandbox.run("check --json").exits(1).json()["problems"][0].clone();
    assert_eq!((&problem["file"], &problem["line"]), (&json!("scripts/meteor.rhai"), &json!(2)));
    let command = problem["help"].as_str().unwrap().split('`').nth(1).unwrap();
    sandbox.run(command.strip_prefix("duelsmith ").unwrap()).exits(1).says("scripts/meteor.rhai:2");
}

#[test]
fn watching_runs_again_after_each_change() {
    let sandbox = Sandbox::with_set("ref-clash");
    let mut child = sandbox.command("check --watch").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (lines, (sender, summaries)) =
        (BufReader::new(child.stdout.take().unwrap()).lines(), std::sync::mpsc::channel());
    let is_summary = |line: &String| line.starts_with("Checked");
    std::thread::spawn(move || lines.map_while(Result::ok).filter(is_summary).try_for_each(|line| sender.send(line)));
    // Only a broken watcher waits this long.
    let next = || summaries.recv_timeout(std::time::Duration::from_secs(120)).unwrap_or_default();
    let first = next();
    sandbox.write("cards/ref-clash/new.toml", "oops = 1");
    let second = next();
    std::fs::remove_file(sandbox.path("cards/ref-clash/new.toml")).unwrap();
    let third = next();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(
        first.contains("no problems") && second.contains("1 error") && third == first,
        "{first}\n{second}\n{third}"
    );
}
