//! `script:FILE`.

use super::{matchups, replay};
use crate::sandbox::{Run, Sandbox};

fn run(sandbox: &Sandbox, script: &str) -> Run {
    sandbox.write("bot.rhai", script);
    sandbox.run("sim random random --players script:bot.rhai,random --games 6 --seed 1")
}

#[test]
fn a_script_is_told_its_view_and_the_set_and_prints_to_stderr() {
    let sandbox = Sandbox::with_set("ref-field");
    let script = r#"
        fn own_seat() { seat }
        print([own_seat(), mode, rules.monsters, state.rounds, state.cards.b1.hp, legal[0], moves[0]]);
        print([card("Bog Troll").race, card("sap").position, factor("water", "fire"), roll(1), "\x1b[2J"]);
        "concede"
    "#;
    sandbox.write("bot.rhai", script);
    let played = sandbox.run("play coast abyss --players script:bot.rhai,random --json").succeeds();
    assert_eq!(played.json()["state"]["winner"], "b");
    played
        .says("bot.rhai: [a, field, 3, 0, 90, summon a1, #{card: a1, choice: , lane: , move: summon a1, target: , targets: [], verb: summon}]\n")
        .says("bot.rhai: [troll, 2, 1.5, 1, \\u{1b}[2J]\n");
}

#[test]
fn a_move_is_text_or_one_of_moves_however_the_file_was_saved() {
    let sandbox = Sandbox::with_set("ref-field");
    let utf16: Vec<u8> = "\u{feff}// é\r\nlegal[-1]\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let results =
        [&b"legal[-1]"[..], b"return moves[-1];", "\u{feff}moves[-1].move\r\n".as_bytes(), &utf16].map(|script| {
            sandbox.write("bot.rhai", script);
            matchups(&sandbox, "--players script:bot.rhai,random --games 4")
        });
    assert!(results.iter().all(|result| *result == results[0]), "{results:?}");
}

#[test]
fn a_failing_script_stops_the_run_and_its_game_replays() {
    let sandbox = Sandbox::with_set("ref-clash");
    for (script, said) in [
        ("if state.rounds < 2 || seat == \"a\" { legal[0] } else { \"pass\" }", "`pass` is not a legal move"),
        ("legal[0];\nlet x = 1;", "the script gave no move"),
        ("\nloop { state; }", "bot.rhai:2: it passed the limit of 50,000 operations"),
        ("fn spin() { loop { state; } } spin()", "bot.rhai:1: it passed the limit of 50,000 operations"),
        ("try { legal[99] } catch { }\nlegal[0]", "bot.rhai:1"),
        ("\n\nstate.cards.a1.atack", "bot.rhai:3"),
        ("state.rounds = 5; legal[0]", "bot.rhai:1"),
        ("roll(0)", "a die has at least 1 side"),
        ("card(\"smiht\")", "did you mean `smith`?"),
        ("factor(\"fire\", \"watr\")", "did you mean `water`?"),
        ("loop { print(state); }", "64 KiB"),
    ] {
        let failed = run(&sandbox, script).exits(1).says("bot `script:bot.rhai` failed").says(said);
        assert_eq!(failed.stdout, "");
        replay(&sandbox, &failed).exits(1).says(said);
    }
}

#[test]
fn a_script_that_cannot_start_is_named() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.run("sim --players script:lost.rhai").exits(1).says("lost.rhai");
    run(&sandbox, "\nlegal[0").exits(1).says("bot.rhai:2");
    run(&sandbox, "leagl[0]").exits(1).says("did you mean `legal`?");
    run(&sandbox, "import \"other\" as other; legal[0]").exits(1).says("`import` is not available");
}
