//! Each limit lets a script reach it, and stops one that goes further.

use super::{Stop, Trial};

#[track_caller]
fn assert_limit(script: &str, most: usize, words: &str) {
    let (trial, with) = (Trial::clash("before"), |count: usize| script.replace("COUNT", &count.to_string()));
    trial.game(&with(most));
    trial.assert_faults(&[(&with(most + 1), words)]);
}

#[test]
fn calls_go_32_deep() {
    assert_limit("fn dive(n) { if n > 1 { dive(n - 1); } } dive(COUNT);", 32, "32 calls deep");
}

#[test]
fn a_string_holds_1_kib() {
    assert_limit(r#"let text = ""; for n in 0..COUNT { text += "x"; }"#, 1024, "1 KiB");
    assert_limit(r#"let text = ""; for n in 0..COUNT { text = `${text}é`; }"#, 512, "1 KiB");
}

#[test]
fn a_collection_holds_1000_items() {
    assert_limit("let items = []; for n in 0..COUNT { items.push(n); }", 1000, "1,000 items");
    assert_limit("let map = #{}; for n in 0..COUNT { map[`${n}`] = n; }", 1000, "1,000 items");
    assert_limit("let items = [[]]; for n in 1..COUNT { items[0].push(n); }", 1000, "1,000 items");
}

#[test]
fn a_battle_prints_64_kib() {
    let line = "x".repeat(1024);
    assert_limit(&format!("for n in 0..COUNT {{ print(\"{line}\"); }}"), 64, "64 KiB");
}

#[test]
fn a_run_takes_50000_operations_in_functions_too() {
    let trial = Trial::clash("before");
    trial.game("for n in 0..20000 {}");
    trial.assert_faults(&[
        ("for n in 0..50000 {}", "50,000 operations"),
        ("fn spin() { for n in 0..5000 {} } for n in 0..10 { spin(); }", "50,000 operations"),
        ("fn spin() { for n in 0..5000 {} 1 } for n in 0..10 { print(`${spin()}`); }", "50,000 operations"),
        // Each copy is charged by its size.
        ("let big = []; for n in 0..900 { big.push(n); } for n in 0..2000 { let copy = big; }", "50,000 operations"),
    ]);
}

#[test]
fn a_card_holds_16_effects() {
    let mut trial = Trial::clash("before");
    let effects: String = (0..17).map(|number| format!("e{number} = {{}}, ")).collect();
    trial.set = trial.set.replace("effect = { ", &format!("effect = {{ {effects}"));
    trial.game("for n in 0..16 { me.grant(`e${n}`); }");
    trial.assert_faults(&[("for n in 0..17 { me.grant(`e${n}`); }", "16 effects")]);
}

#[test]
fn what_could_run_out_of_the_hosts_sight_does_not_load() {
    let cases = [
        ("let x = 1; export x;", "`export`"),
        (r#"fn f() {} Fn("f").call();"#, "`Fn`"),
        ("fn grow() { this.push(1); } [].grow();", "`this`"),
        ("debug(1);", "`debug`"),
        ("let f = || 1;", "no closures"),
        ("allies.filter(|card| card.attack > 3);", "no closures"),
        (&"// Long.\n".repeat(8_000), "64 KiB"),
    ];
    for (script, words) in cases {
        let stop = Trial::clash("before").stop(script);
        assert!(matches!(&stop, Stop::AtLoad(problems) if problems.contains(words)), "{script:.80}\n{stop}");
    }
}

/// Debug and release builds of Rhai have different defaults, and a thread's stack must do for the worst.
#[test]
fn the_deepest_script_fits_the_stack() {
    let nested = |depth| format!("{}dive(n + 1){}", "[".repeat(depth), "]".repeat(depth));
    let dive = move || {
        let stops = (1..64)
            .rev()
            .map(|depth| Trial::clash("before").stop(&format!("fn dive(n) {{ {} }} dive(0);", nested(depth))));
        stops.filter_map(|stop| if let Stop::Fault(fault) = stop { Some(fault) } else { None }).next().unwrap()
    };
    let fault = std::thread::Builder::new().stack_size(crate::script::STACK_BYTES).spawn(dive).unwrap().join().unwrap();
    assert!(fault.reason.contains("32 calls deep"), "{fault}");
}
