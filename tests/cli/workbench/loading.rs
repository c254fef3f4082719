//! Every part of a script is read at load, and read once.

use crate::sandbox::{Run, Sandbox};

/// Plays a round with `script`, in a process that is stopped if it runs away with time or memory.
fn play(script: &str) -> Run {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.write("scripts/leech.rhai", script);
    let mut command = sandbox.program("sh");
    command.args(["-c", "ulimit -v 1048576 && ulimit -t 20 && exec duelsmith explain leech smith play a1 play b1"]);
    Run::of(command, "")
}

fn nested(depth: usize, cases: &str, core: &str) -> String {
    format!("{}{core}{}", format!("switch 1 {{ {cases} => ").repeat(depth), " }".repeat(depth))
}

#[test]
fn nested_switches_with_many_values_load() {
    let tens = nested(12, "0|1|2|3|4|5|6|7|8|9", "print(\"reached\")");
    let ranges = nested(12, "0..2|2..4|4..6|6..8", "print(\"reached\")");
    for script in [&tens, &ranges, &format!("fn deep() {{ {tens} }} deep();"), &format!("try {{ {tens} }} catch {{}}")]
    {
        play(script).succeeds().prints("reached");
    }
    play(&tens.replace("print", "prnit")).exits(1).says("did you mean `print`?");
}

#[test]
fn a_bot_with_them_loads_too() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.write("bot.rhai", nested(12, "0|1|2|3|4|5|6|7|8|9", "legal[0]"));
    let mut command = sandbox.program("sh");
    command.args(["-c", "ulimit -t 20 && exec duelsmith play --players script:bot.rhai"]);
    Run::of(command, "").succeeds();
}

#[test]
fn a_large_part_that_is_used_many_times_is_not_copied_for_each() {
    let values: Vec<String> = (0..6_000).map(|value| value.to_string()).collect();
    let calls =
        format!("fn f() {{ switch 1 {{ {} => 1 }} }} if false {{ {} }}", values.join("|"), "f();".repeat(6_000));
    play(&calls).succeeds();

    let names = String::from_iter((0..100).map(|number| format!("fn f{number}{}() {{}}", "x".repeat(300))));
    play(&format!("{names}{}", "g();".repeat(8_000))).exits(1).says("unknown function `g`").says("80 more problems");

    let parameters: Vec<String> = (0..257).map(|number| format!("p{number}")).collect();
    play(&format!("fn f({}) {{}}", parameters[..256].join(","))).succeeds();
    play(&format!("fn f({}) {{}}", parameters.join(","))).exits(1).says("up to 256 parameters");
}

#[test]
fn a_try_catches_nothing_wherever_it_stands() {
    let hidden = "{ try { throw 7; } catch {} 1 }";
    for place in [
        "let x = loop { break HERE; };",
        "fn f() { for i in 0..1 { break [HERE]; } } f();",
        "while true { break #{ key: `${HERE}` }; }",
        "switch 1 { 1 if 1 == HERE => 2 }",
        "let x = [0, 0]; x[HERE] = 1;",
        "do { me.carry(() ?? HERE); } until true;",
        "return HERE;",
    ] {
        play(&place.replace("HERE", hidden)).exits(1).says("it threw `7`");
    }
}

#[test]
fn halves_round_away_from_zero_whether_or_not_the_script_is_compiled() {
    let sandbox = Sandbox::with_set("ref-clash");
    // Its first run is Rhai's and the later ones are compiled.
    let script = "let x = battle.roll(20000) * 10 - 5;
        if round(x * 0.7) != (x * 7 + 5) / 10 || round(-x * 0.7) != -(x * 7 + 5) / 10 { throw x; }";
    sandbox.write("scripts/leech.rhai", script);
    for flag in ["", "--no-memo"] {
        sandbox.run(&format!("sim tricks horde --players random --games 200 --seed 1 {flag}")).succeeds();
    }
}
