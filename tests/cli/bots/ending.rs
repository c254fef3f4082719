//! How a run ends, by itself or by a signal, without losing its report or what a bot has learnt.

use std::io::Read;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use super::await_that;
use crate::sandbox::{Run, Sandbox};

/// Plays the first legal move, pausing while there is a file `hold`. It then takes its time to save, and chatters.
const LEARNER: &str = r#"
while read -r line; do
  case $line in
    '{"type":"move"'*)
      : > playing; while [ -e hold ]; do sleep 0.05; done
      legal=${line##*\"legal\":\[\"}; echo "{\"move\":\"${legal%%\"*}\"}" ;;
  esac
done
{ sleep 1.5; while [ -e hold-saving ]; do sleep 0.05; done; yes saving | head -n 50000 >&3; echo weights; } 3>&1 > checkpoint
"#;
const PLAYERS: &str = "--players 'exec:sh bot.sh,random' --bot-timeout 30";

fn with_learner() -> Sandbox {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.write("bot.sh", LEARNER);
    sandbox
}

fn spawn(mut command: Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn playing(sandbox: &Sandbox, command: Command) -> Child {
    let child = spawn(command);
    await_that("the bot was asked", || sandbox.path("playing").exists());
    child
}

fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

fn end(child: Child) -> Run {
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: output.status.code(), stdout, stderr }
}

fn endless_sim(sandbox: &Sandbox) -> Command {
    sandbox.command(&format!("sim horde tide --games 1000000000 --threads 1 {PLAYERS}"))
}

#[test]
fn a_bot_has_time_to_save_once_its_input_ends() {
    for command in ["sim horde tide --games 2 --threads 1", "play"] {
        let sandbox = with_learner();
        sandbox.run(&format!("{command} {PLAYERS}")).succeeds();
        assert_eq!(sandbox.read("checkpoint"), "weights\n");
    }
}

#[test]
fn it_has_that_time_after_ctrl_c_too() {
    let sandbox = with_learner();
    let child = playing(&sandbox, endless_sim(&sandbox));
    send(&child, Signal::INT);
    end(child).exits(130).prints("PARTIAL");
    assert_eq!(sandbox.read("checkpoint"), "weights\n");

    // The bot has picked, and the person has not.
    let sandbox = with_learner();
    let mut child = playing(&sandbox, sandbox.command("play --players 'exec:sh bot.sh,human'"));
    let _keyboard = child.stdin.take();
    send(&child, Signal::INT);
    end(child).exits(130);
    assert_eq!(sandbox.read("checkpoint"), "weights\n");
}

#[test]
fn two_signals_at_once_do_not_cut_the_partial_report_off() {
    let sandbox = with_learner();
    let child = playing(&sandbox, endless_sim(&sandbox));
    send(&child, Signal::INT);
    send(&child, Signal::TERM);
    end(child).exits(130).prints("PARTIAL").says("the result is partial");
}

#[test]
fn a_second_ctrl_c_waits_for_no_bot() {
    let sandbox = with_learner();
    sandbox.write("hold-saving", "");
    let mut child = playing(&sandbox, endless_sim(&sandbox));
    send(&child, Signal::INT);
    await_that("the bot was saving", || sandbox.path("checkpoint").exists());
    await_that("it had exited", || {
        send(&child, Signal::INT);
        child.try_wait().unwrap().is_some()
    });
    assert_eq!((end(child).exits(130).stdout, sandbox.read("checkpoint")), (String::new(), String::new()));
}

#[test]
fn a_hangup_stops_a_run_unless_it_is_under_nohup() {
    let finish = |launcher: &str| {
        let sandbox = with_learner();
        sandbox.write("hold", "");
        let mut command = sandbox.program(launcher);
        command
            .args(shlex::split(&format!("duelsmith sim horde tide --games 50 --threads 1 --json {PLAYERS}")).unwrap());
        let child = playing(&sandbox, command);
        send(&child, Signal::HUP);
        sleep(Duration::from_secs(1));
        std::fs::remove_file(sandbox.path("hold")).unwrap();
        end(child)
    };
    assert_eq!(finish("nohup").succeeds().json()["games"], 50);
    // These tests may run under `nohup` themselves.
    let is_hangup_ignored = Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap().success();
    if !is_hangup_ignored {
        assert_ne!(finish("env").code, Some(0));
    }
}

#[test]
fn under_nohup_a_run_can_still_be_stopped_for_its_report() {
    let sandbox = with_learner();
    let mut command = sandbox.program("nohup");
    command.arg("duelsmith").args(endless_sim(&sandbox).get_args());
    let child = playing(&sandbox, command);
    send(&child, Signal::TERM);
    end(child).exits(130).prints("PARTIAL");
}

#[test]
fn a_ctrl_c_after_the_last_game_loses_none_of_the_report() {
    let sandbox = Sandbox::with_set("ref-clash");
    let decks = (0..40).map(|number| format!("deck.d{number}.cards = ['smith', 'diver', 'ranger', 'militia']\n"));
    sandbox.write("cards/ref-clash/decks.toml", String::from_iter(decks));
    let mut child = spawn(sandbox.command("sim --games 2 --players random --json"));
    // The report is several times what a pipe holds, so the program is still writing it.
    let mut first = [0];
    child.stdout.as_mut().unwrap().read_exact(&mut first).unwrap();
    send(&child, Signal::INT);
    sleep(Duration::from_millis(500));
    let mut run = end(child).succeeds();
    run.stdout.insert(0, first[0].into());
    let report = run.json();
    assert!(report["partial"] == false && report["equilibrium"].as_array().unwrap().len() == 46);
}

#[test]
fn a_watching_sim_ends_at_the_first_ctrl_c() {
    let sandbox = Sandbox::with_set("ref-clash");
    let mut child = spawn(sandbox.command("sim horde tide --games 2 --players random --watch"));
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    send(&child, Signal::INT);
    await_that("it had exited", || child.try_wait().unwrap().is_some());
    end(child).exits(130);
}
