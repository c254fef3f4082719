use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::sandbox::{Run, Sandbox};

const CARDS: &str = "cards/ref-clash/cards.toml";

#[test]
fn one_run_reports_every_problem_of_every_set() {
    let sandbox = Sandbox::with_fixtures();
    sandbox
        .run("check --deny-warnings")
        .succeeds()
        .prints("ref-clash, ref-field, ref-siege (68 cards)")
        .prints("no problems");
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
fn a_script_that_falls_back_to_rhai_gets_a_note_that_fails_nothing() {
    let sandbox = Sandbox::with_set("ref-clash");
    assert_eq!(sandbox.json("check")["notes"], json!([]));
    sandbox.write("scripts/leech.rhai", "me.carry(amount);\nprint(me);");
    sandbox.run("check --deny-warnings").succeeds().prints("falls back to Rhai").prints("no problems, with 1 note");
    let report = sandbox.json("check");
    let note = &report["notes"][0];
    assert_eq!(json!([report["problems"], note["file"], note["line"]]), json!([[], "scripts/leech.rhai", 2]));
    assert!(note["message"].as_str().unwrap().contains("print"), "{note}");
    assert_eq!(sandbox.run("check --quiet").succeeds().stdout, "");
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
fn that_command_has_the_folder_and_the_patches_of_the_check() {
    let (game, elsewhere) = (Sandbox::with_fixtures(), Sandbox::empty());
    elsewhere.write("my patch.toml", "card.meteor.code = 'target.add_hp(-6 / amount);'");
    let mut check =
        elsewhere.command("check --json --set ref-field --patch 'my patch.toml' --patch card.meteor.amount=0");
    check.arg("--dir").arg(game.path(""));
    let problem = Run::of(check, "").exits(1).json()["problems"][0].clone();
    let command = problem["help"].as_str().unwrap().split('`').nth(1).unwrap();
    elsewhere.run(command.strip_prefix("duelsmith ").unwrap()).exits(1).says("my patch.toml:1").says("by zero");
}

#[test]
fn an_amount_that_nothing_reads_is_a_warning() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.edit(CARDS, r#"attack = 18, effects = ["buff"]"#, r#"attack = 18, effects = ["buff"], amount = 25"#);
    let run = sandbox.run("check --deny-warnings").exits(1).prints("nothing reads the `amount` of card `war-drum`");
    run.prints("write `effects = [{ buff = 25 }]`");
}

/// Two cards whose scripts call the library's `drain`.
fn with_library(library: &str) -> Sandbox {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.write("scripts/lib.rhai", library);
    sandbox.write("cards/ref-clash/shared.toml", "set.library = 'lib.rhai'");
    sandbox.write("scripts/leech.rhai", "drain(amount) // The statement is left open.");
    sandbox.write("scripts/mirror.rhai", "fn half(n) { 1 }\ndrain(4);");
    sandbox
}

const LIBRARY: &str =
    "// Shared.\nfn idle() { print(target); }\nfn half(n) { n / 2 } fn drain(n) {\n    foe.add_attack(-half(n));\n}\n";

#[test]
fn scripts_call_the_librarys_functions_unless_they_have_their_own() {
    let sandbox = with_library(LIBRARY);
    let report = sandbox.json("check --deny-warnings");
    assert_eq!(report["notes"], json!([]));
    sandbox.run("explain leech smith play a1 play b1").succeeds().prints(" - 3 = ");
    sandbox.run("explain mirror-image smith play a1 play b1").succeeds().prints(" - 1 = ");
    assert!(!sandbox.run("card show leech").succeeds().stdout.contains("fn drain"));
}

#[test]
fn what_is_wrong_in_the_library_is_reported_there_once() {
    let cases = [
        ("foe.add_atack(n);", "problems", "no method `add_atack`"),
        ("foe.add_attack(n;", "problems", "invalid script"),
        ("foe.add_attack(n + battle.excess);", "problems", "`after` step"),
        ("foe.add_attack(n + numbers.bite);", "problems", "no number `bite`"),
        ("foe.add_attack(n / (n - n));", "problems", "failed in a trial game"),
        ("} let n = 1; fn more() {", "problems", "only `fn` definitions"),
        ("print(n);", "notes", "falls back to Rhai"),
    ];
    for (line, list, said) in cases {
        let sandbox = with_library(&LIBRARY.replace("foe.add_attack(-half(n));", line));
        let report = sandbox.run("check --json").json();
        let [found] = &report[list].as_array().unwrap()[..] else { panic!("{line} gave {report:#}") };
        assert_eq!(json!([found["file"], found["line"]]), json!(["scripts/lib.rhai", 4]), "{found}");
        assert!(found["message"].as_str().unwrap().contains(said), "{found}");
    }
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
