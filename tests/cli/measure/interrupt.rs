//! Ctrl-C in the middle of a run.

use std::process::Stdio;
use std::time::Duration;

use super::{items, number};
use crate::sandbox::{Run, Sandbox};

/// Plays the first legal move, and leaves a file once it has seen enough games end.
const BOT: &str = r#"games=0
while read -r line; do
  case $line in
    '{"type":"move"'*) legal=${line##*\"legal\":\[\"}; echo "{\"move\":\"${legal%%\"*}\"}" ;;
    '{"type":"end"'*) games=$((games + 1)); [ $games = 30 ] && touch enough ;;
  esac
done"#;

fn interrupted(sandbox: &Sandbox, command: &str) -> Run {
    sandbox.write("bot.sh", BOT);
    let _ = std::fs::remove_file(sandbox.path("enough"));
    let flags =
        "--games 1000000000 --seed 1 --threads 1 --player 'exec:sh bot.sh' --player random --patch rules.max_rounds=3";
    let mut command = sandbox.command(&format!("{command} {flags}"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !sandbox.path("enough").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    let _ = rustix::process::kill_process(rustix::process::Pid::from_child(&child), rustix::process::Signal::INT);
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: output.status.code(), stdout, stderr }.exits(130).says("partial")
}

#[test]
fn what_was_measured_is_printed_as_partial() {
    let sandbox = Sandbox::with_set("ref-clash");
    for (command, list) in [
        ("sim", "matchups"),
        ("sim --precision 0.01", "matchups"),
        ("balance --check", "cards"),
        ("compare card.smith.attack=1", "matchups"),
    ] {
        let report = interrupted(&sandbox, &format!("{command} --json --html page.html")).json();
        assert!(report["partial"] == true && items(&report[list]).iter().any(|row| number(&row["games"]) > 0.0));
        assert!(sandbox.read("page.html").contains("PARTIAL"));
    }
    for command in ["sim horde tide", "optimize --keep smith,diver", "tune smith --out fix.toml"] {
        interrupted(&sandbox, command).prints("PARTIAL");
    }
    assert!(!sandbox.path("fix.toml").exists());
}

#[test]
fn an_interrupted_shard_cannot_be_merged() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.write("1.json", interrupted(&sandbox, "sim --shard 1/1").stdout);
    sandbox.run("merge 1.json").exits(1).says("shard 1/1 was interrupted");
}
