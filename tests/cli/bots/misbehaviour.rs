//! An `exec:` bot that fails stops the run, is never scored, and leaves no process behind.

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use super::{await_that, replay};
use crate::sandbox::{Run, Sandbox};

/// A bot with a child of its own, which plays the first legal move until `misdeed` takes over. That is in
/// seat `b` once `rounds` are played, so the first game goes well.
fn with_bot(rounds: u32, misdeed: &str) -> Sandbox {
    let sandbox = Sandbox::with_set("ref-field");
    let script = format!(
        r#"
        sleep 600 > /dev/null 2>&1 &
        echo $$ $! >> pids
        while IFS= read -r line; do
            move=${{line##*'"legal":["'}}; answer="{{\"move\":\"${{move%%\"*}}\"}}"
            case $line in
                '{{"type":"move","seat":"b"'*'"rounds":{rounds},'*) {misdeed};;
                '{{"type":"move"'*) echo "$answer";;
            esac
        done
        "#
    );
    sandbox.write("bot.sh", script);
    sandbox
}

fn assert_no_process_is_left(sandbox: &Sandbox) {
    let pids = sandbox.read("pids");
    assert!(pids.split_whitespace().count() >= 2);
    // A killed orphan stays listed, as a zombie, until something adopts it.
    let is_gone = |pid: &str| match std::fs::read_to_string(format!("/proc/{pid}/stat")) {
        Ok(stat) => stat.contains(") Z "),
        Err(_) => rustix::process::test_kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap()).is_err(),
    };
    await_that("the bots were gone", || pids.split_whitespace().all(is_gone));
}

fn sent(run: &Run) -> &str {
    run.stderr.lines().find(|line| line.starts_with("sent:")).unwrap_or_else(|| panic!("{}", run.stderr))
}

#[track_caller]
fn assert_stops_the_run(misdeed: &str, timeout: u32, reason: &str, received: &str) {
    let sandbox = with_bot(3, misdeed);
    let flags = format!("--players 'exec:sh bot.sh,random' --bot-timeout {timeout} --threads 2 --games 6 --json");
    let failed = sandbox.run(&format!("sim coast abyss --seed 1 {flags}")).exits(1).says("Nothing was scored");
    assert_eq!(failed.stdout, "");
    assert!(sent(&failed).contains(r#""seat":"b""#) && sent(&failed).contains(r#""rounds":3"#));
    assert_no_process_is_left(&sandbox);

    let again = replay(&sandbox, &failed).exits(1).prints("Round 3: a ");
    assert_eq!(sent(&again), sent(&failed));
    for run in [failed, again] {
        run.says("bot `exec:sh bot.sh` failed").says(reason).says(&format!("received: {received}"));
    }
    assert_no_process_is_left(&sandbox);
}

#[test]
fn nonsense() {
    let reason = "its answer is not one line of JSON such as {\"move\":\"";
    assert_stops_the_run(r"printf 'hm\033[2J\377\n'", 60, reason, "hm\\u{1b}[2J\u{fffd}");
    assert_stops_the_run(r#"echo '{"move":0}'"#, 60, reason, r#"{"move":0}"#);
    assert_stops_the_run("echo", 60, reason, "an empty line");
}

#[test]
fn an_illegal_move() {
    let reason = "`summon a1` is not a legal move: a1 is a's card, and it is b's move\nlegal moves: ";
    assert_stops_the_run(r#"echo '{"move":"summon a1"}'"#, 60, reason, r#"{"move":"summon a1"}"#);
}

#[test]
fn an_exit() {
    assert_stops_the_run("exit 7", 60, "it exited without answering (exit status: 7)", "nothing");
    assert_stops_the_run("exec >&-; wait", 60, "it closed its output", "nothing");
}

#[test]
fn a_flood() {
    assert_stops_the_run(r"yes | tr -d '\n'", 60, "longer than the limit of 64 KiB", "yyyy");
    assert_stops_the_run(r#"yes '{"move":"concede"}'"#, 60, "more than one line", r#"{"move":"concede"}"#);
}

#[test]
fn silence() {
    assert_stops_the_run("trap '' TERM; wait", 2, "did not answer within 2 s", "nothing");
}

#[test]
fn a_bot_that_quits_after_a_game_is_told_that_a_replay_starts_afresh() {
    let sandbox = with_bot(0, ":");
    sandbox.edit("bot.sh", "esac", r#"'{"type":"end"'*) exit;; esac"#);
    sandbox
        .run("sim coast abyss --players 'exec:sh bot.sh,random' --threads 1")
        .exits(1)
        .says("had played 1 game before");
}

#[test]
fn a_command_that_cannot_start_is_named() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.run("sim --players exec:./lost").exits(1).says("cannot start `./lost`");
    sandbox.run(r#"sim --players "exec:sh 'open""#).exits(1).says("unclosed quote");
}

#[test]
fn a_command_keeps_the_backslashes_of_a_windows_path() {
    let sandbox = with_bot(0, "echo \"$answer\"");
    sandbox.write(r"bots\my bot.sh", sandbox.read("bot.sh"));
    sandbox.write(r"C:\bots\new.sh", sandbox.read("bot.sh"));
    for command in [r"sh C:\bots\new.sh", r"sh C:\\bots\\new.sh", r#"sh "bots\my bot.sh""#, r"sh bots\\my\ bot.sh"] {
        sandbox.run(&format!("sim coast abyss --games 2 --threads 1 --players 'exec:{command},random'")).succeeds();
    }
}

#[test]
fn a_failure_in_play_replays_too() {
    let sandbox = with_bot(3, "echo what");
    let failed = sandbox.run("play --players 'greedy,exec:sh bot.sh'").exits(1).says("received: what");
    assert_eq!(sent(&replay(&sandbox, &failed).exits(1)), sent(&failed));
    assert_no_process_is_left(&sandbox);
}

#[test]
fn a_good_run_ends_a_bot_that_stays_on() {
    let sandbox = with_bot(0, ":");
    sandbox.edit("bot.sh", "done", "done; wait");
    let run =
        sandbox.run("sim coast abyss --players 'exec:sh bot.sh' --games 2 --threads 1 --bot-timeout 2").succeeds();
    assert_eq!(run.stderr.matches("was killed, as it still ran 6 s after its input ended").count(), 1, "{run:?}");
    assert_no_process_is_left(&sandbox);
}

#[test]
fn an_interruption_ends_the_bots() {
    for (command, signal) in [("sim coast abyss", Signal::INT), ("play", Signal::TERM)] {
        let sandbox = with_bot(1, "touch stuck; wait");
        let mut command = sandbox.command(&format!("{command} --players 'exec:sh bot.sh' --bot-timeout 600"));
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        await_that("the bot was asked", || sandbox.path("stuck").exists());
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_no_process_is_left(&sandbox);
    }
}
