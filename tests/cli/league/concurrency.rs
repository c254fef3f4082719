//! Many real processes on one file, and processes that die.

use std::collections::BTreeSet;
use std::process::{Child, Stdio};
use std::time::Instant;

use super::club;
use crate::sandbox::Sandbox;

fn start(sandbox: &Sandbox, arguments: &str) -> Child {
    sandbox.command(arguments).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Starts 12 commands before waiting for any, and returns the complaints of those that failed.
fn race(sandbox: &Sandbox, command: impl Fn(usize) -> String) -> Vec<String> {
    let racers: Vec<Child> = (0..12).map(|racer| start(sandbox, &command(racer))).collect();
    let failed = racers.into_iter().map(|racer| racer.wait_with_output().unwrap()).filter(|end| !end.status.success());
    failed.map(|end| String::from_utf8(end.stderr).unwrap()).collect()
}

#[test]
fn twelve_first_starts_at_once_all_succeed() {
    let sandbox = Sandbox::with_set("ref-clash");
    for file in ["one.db", "two.db", "new/folder/three.db"] {
        assert_eq!(race(&sandbox, |racer| format!("user add u{racer} --db {file}")), [""; 0]);
        assert_eq!(sandbox.json(&format!("db check --db {file}"))["users"], 12);
    }
}

#[test]
fn twelve_racing_buyers_get_five_packs() {
    let sandbox = Sandbox::with_set("ref-clash");
    // In another set, so that the racers also open the account.
    sandbox.run("user add ann --set ref-field").succeeds();
    let refusals = race(&sandbox, |_| "pack buy ann".to_owned());
    assert_eq!(refusals.len(), 7);
    assert!(refusals.iter().all(|refusal| refusal.contains("ann has 0 credits")), "{refusals:?}");
    let cards = sandbox.card_ids("collection ann");
    assert_eq!((cards.len(), cards.iter().collect::<BTreeSet<_>>().len()), (20, 20));
    assert_eq!(sandbox.figure("ann", "credits"), 0);
}

#[test]
fn of_those_who_accept_one_offer_at_once_one_succeeds() {
    let sandbox = club();
    assert_eq!(race(&sandbox, |racer| format!("user add u{racer}")), [""; 0]);
    sandbox.run("user grant ann leech").succeeds();
    sandbox.run("trade offer ann leech --credits 3").succeeds();
    let refusals = race(&sandbox, |racer| format!("trade accept u{racer} 1"));
    assert_eq!(refusals.iter().filter(|refusal| refusal.contains("no open offer 1")).count(), 11);
    assert_eq!(sandbox.figure("ann", "credits"), 13);
}

/// Runs `command` 60 times and kills each run after a random time, which adapts so that about half of them
/// are killed on any machine. Returns how many ran to their end.
fn kill_at_random(sandbox: &Sandbox, command: &str) -> i64 {
    let started = Instant::now();
    sandbox.run(command).succeeds();
    let (mut span, mut finished) = (started.elapsed(), 1);
    for run in 1..=60 {
        let mut victim = start(sandbox, command);
        std::thread::sleep(span.mul_f64(0.5 + (f64::from(run) * 0.618).fract() / 2.0));
        victim.kill().unwrap();
        let end = victim.wait_with_output().unwrap();
        assert_eq!(String::from_utf8_lossy(&end.stderr), "");
        finished += i64::from(end.status.success());
        span = span.mul_f64(if end.status.success() { 0.8 } else { 1.1 });
    }
    assert!(finished <= 60, "none was killed");
    finished
}

#[test]
fn a_killed_purchase_is_whole_or_absent() {
    let sandbox = Sandbox::with_set("ref-clash");
    let card = |number| format!("card.c{number} = {{ kind = 'monster', element = 'fire', attack = 1 }}\n");
    sandbox.extend_set(&format!("economy.start_credits = 200\n{}", (0..240).map(card).collect::<String>()));
    sandbox.run("user add ann").succeeds();
    let finished = kill_at_random(&sandbox, "pack buy ann");
    let spent = 200 - sandbox.figure("ann", "credits");
    assert!(spent >= 2 * finished);
    assert_eq!(sandbox.card_ids("collection ann").len() as i64, spent / 2 * 4);
    sandbox.run("db check").succeeds();
}

#[test]
fn a_killed_battle_is_whole_or_absent() {
    let sandbox = club();
    let finished = kill_at_random(&sandbox, "battle ann bob --players random");
    let history = sandbox.json("history");
    let battles = history["battles"].as_array().unwrap();
    assert!(battles.len() as i64 >= finished);
    for (user, rival) in [("ann", "bob"), ("bob", "ann")] {
        let won_by = |name| battles.iter().filter(|row| row["seats"][row["winner"].as_str().unwrap()] == name).count();
        let (wins, losses) = (won_by(user) as i64, won_by(rival) as i64);
        let expected = [wins, losses, battles.len() as i64 - wins - losses, 100 + 5 * wins - 10 * losses, 10 + wins];
        assert_eq!(["wins", "losses", "draws", "elo", "credits"].map(|key| sandbox.figure(user, key)), expected);
    }
    // This also reads every battle's replay.
    sandbox.run("db check").succeeds();
}
