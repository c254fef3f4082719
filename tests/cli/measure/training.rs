//! When players are trained, and that a result never depends on how or where.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::process::Stdio;

use super::{FAULTY, untimed};
use crate::sandbox::{Run, Sandbox};

const LEARNED: &str = "--players learned --train-games 60 --seed 1";

fn cache(sandbox: &Sandbox) -> BTreeMap<OsString, Vec<u8>> {
    let entries = sandbox.path("cache").read_dir().into_iter().flatten().map(Result::unwrap);
    entries.map(|entry| (entry.file_name(), std::fs::read(entry.path()).unwrap())).collect()
}

fn empty_cache(sandbox: &Sandbox) {
    std::fs::remove_dir_all(sandbox.path("cache")).unwrap();
}

fn with_default_bot(sandbox: &Sandbox, arguments: &str) -> Run {
    let mut command = sandbox.command(arguments);
    command.env_remove("DUELSMITH_BOT");
    Run::of(command, "")
}

#[test]
fn one_seed_gives_one_result_on_any_threads_with_the_cache_empty_or_full() {
    for (set, command) in [
        ("ref-clash", format!("sim horde tricks random --games 40 {LEARNED}")),
        ("ref-field", format!("balance --games 100 {LEARNED}")),
        ("ref-field", format!("compare card.sap.amount=-30 --games 24 {LEARNED}")),
        ("ref-clash", "sim horde tricks --games 16 --players expert:20,learned --train-games 60 --seed 1".to_owned()),
    ] {
        let sandbox = Sandbox::with_set(set);
        let run = |flags: &str| untimed(sandbox.json(&format!("{command} {flags}")));
        let first = run("--threads 1");
        for threads in ["--threads 2", "--threads 7"] {
            assert_eq!(run(threads), first, "{command} {threads}, cache full");
            empty_cache(&sandbox);
            assert_eq!(run(threads), first, "{command} {threads}, cache empty");
        }
    }
}

#[test]
fn shards_that_each_train_for_themselves_merge_to_the_whole_run() {
    for (set, command) in [("ref-clash", "sim horde tricks random --games 41"), ("ref-field", "balance --games 201")] {
        let (sandbox, command) = (Sandbox::with_set(set), format!("{command} {LEARNED}"));
        let save = |index: u32, flags: &str| {
            let shard = sandbox.run(&format!("{command} --shard {index}/3 --threads {index} {flags}")).succeeds();
            sandbox.write(&format!("{index}.json"), shard.stdout);
            empty_cache(&sandbox);
        };
        (1..=3).for_each(|index| save(index, ""));
        assert_eq!(untimed(sandbox.json("merge 1.json 2.json 3.json")), untimed(sandbox.json(&command)));
        save(1, "--train-seed 2");
        sandbox.run("merge 1.json 2.json 3.json").exits(1).says("--train-seed `2`");
    }
}

#[test]
fn a_price_or_a_description_trains_nothing_and_changes_no_figure() {
    let sandbox = Sandbox::with_set("ref-field");
    let run = |flags: &str| {
        let mut report = untimed(sandbox.json(&format!("balance --games 200 {LEARNED} {flags}")));
        report["content_hash"].take();
        report
    };
    let (report, models) = (run(""), cache(&sandbox));
    assert_eq!(run("--patch card.gust.price=9 --patch card.bog-troll.description=Slow"), report);
    assert!(cache(&sandbox) == models);
    assert_ne!(run("--train-seed 2")["cards"], report["cards"]);
    assert_eq!(cache(&sandbox).len(), 2 * models.len());
}

#[test]
fn the_default_player_learns_but_not_for_check_or_test() {
    let sandbox = Sandbox::with_set("ref-clash");
    for command in ["check", "test"] {
        with_default_bot(&sandbox, command).succeeds();
        assert!(!sandbox.path("cache").exists(), "{command}");
    }
    let report = with_default_bot(&sandbox, "sim horde tide --games 8 --train-games 20 --json").succeeds().json();
    assert_eq!(report["players"], serde_json::json!(["learned", "learned"]));
    assert!(report["train_seed"] == "1" && !cache(&sandbox).is_empty());
    sandbox.run("sim --train-games 20").exits(2).says("only has an effect with `learned` or `expert`");
}

#[test]
fn a_cache_that_cannot_be_written_costs_a_warning() {
    let (sandbox, command) = (Sandbox::with_set("ref-field"), format!("sim --games 40 --json {LEARNED}"));
    let whole = sandbox.run(&command).succeeds();
    assert_eq!(whole.stderr, "");
    empty_cache(&sandbox);
    // Permissions would not stop root.
    sandbox.write("cache", "a file");
    let run = sandbox.run(&command).succeeds().says("DUELSMITH_CACHE");
    assert_eq!(untimed(run.json()), untimed(whole.json()));
}

#[test]
fn processes_may_train_at_once() {
    let (sandbox, command) = (Sandbox::with_set("ref-field"), format!("sim --games 40 --json {LEARNED}"));
    let (alone, models) = (untimed(sandbox.run(&command).succeeds().json()), cache(&sandbox));
    empty_cache(&sandbox);
    std::thread::scope(|scope| {
        for run in [(); 4].map(|()| scope.spawn(|| sandbox.run(&command))) {
            let run = run.join().unwrap().succeeds();
            assert_eq!((untimed(run.json()), &*run.stderr), (alone.clone(), ""));
        }
    });
    assert!(cache(&sandbox) == models);
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_while_training_leaves_nothing() {
    use rustix::process::{Pid, Signal, kill_process};

    let sandbox = Sandbox::with_set("ref-field");
    for command in ["sim", "balance --check", "compare card.sap.amount=-30", "tune --out fix.toml", "play coast abyss"]
    {
        let mut command = sandbox.command(&format!("{command} --players learned --train-games 1000000000"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let status = format!("/proc/{}/status", child.id());
        let is_catching = || {
            let status = std::fs::read_to_string(&status).unwrap();
            let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
            u64::from_str_radix(caught.trim(), 16).unwrap() >> (Signal::INT.as_raw() - 1) & 1 == 1
        };
        while child.try_wait().unwrap().is_none() && !is_catching() {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        let _ = kill_process(Pid::from_child(&child), Signal::INT);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(130), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
        assert!(cache(&sandbox).is_empty() && !sandbox.path("fix.toml").exists());
        assert!(!String::from_utf8_lossy(&output.stdout).contains("95% interval"), "{command:?} printed a table");
    }
}

/// The arguments of the command that a failure gives.
fn hint(output: &str) -> &str {
    output.lines().find_map(|line| line.split_once("duelsmith ")).expect(output).1.trim_end_matches('`')
}

#[test]
fn a_fault_while_training_comes_with_a_command_that_shows_it() {
    let sandbox = Sandbox::with_set("ref-clash");
    // Neither deck holds the card, so only the training meets it.
    for command in [
        format!("sim horde tide --patch {FAULTY}"),
        format!("play horde tide --patch {FAULTY}"),
        format!("compare {FAULTY} random tide"),
    ] {
        let run = sandbox.run(&format!("{command} --players learned --train-games 300")).exits(1).says("lucky-dice");
        let again = sandbox.run(hint(&run.stderr)).exits(1);
        assert_eq!(again.stderr.lines().next(), run.stderr.lines().next(), "{command}");
        assert!(again.stdout.contains("Round 1"), "{again:?}");
    }
}

#[test]
fn a_command_that_shows_a_fault_keeps_the_encoding() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.write("fault.toml", b"card.lucky-dice = { description = 'D\xe9', code = 'throw 7;' }");
    for command in [
        "sim tricks tide --patch fault.toml",
        "compare fault.toml tricks tide",
        "play tricks tide --players random --seed 1 --patch fault.toml",
        "play tricks tide --players learned --patch fault.toml",
        "check --patch fault.toml",
    ] {
        let run = sandbox.run(&format!("{command} --encoding windows-1252")).exits(1);
        sandbox.run(hint(&(run.stdout + &run.stderr))).exits(1).says("it threw `7`");
    }
}
