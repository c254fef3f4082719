//! Hostile scripts end as a named error, in a process that may use 1 GiB and 3 s of CPU.

use crate::sandbox::{Run, Sandbox};

const OPERATIONS: &str = "50,000 operations";
const ITEMS: &str = "1,000 items";
const STRINGS: &str = "1 KiB";

/// Each script, and a part of the error that it must end in.
const RUNAWAYS: &[(&str, &str)] = &[
    ("loop {}", OPERATIONS),
    ("while true { me.add_attack(1); }", OPERATIONS),
    ("for i in 0..9223372036854775807 {}", OPERATIONS),
    ("loop { try { loop {} } catch {} }", OPERATIONS),
    ("try { let x = 0; 1 / x; } catch {}", "Division by zero"),
    ("fn f(n) { f(n + 1) } f(0);", "32 calls deep"),
    ("fn f(n) { if n > 0 { f(n - 1); f(n - 1); } } f(25);", OPERATIONS),
    ("let s = \"x\"; loop { s += s; }", STRINGS),
    ("let s = \"x\"; loop { s = `${s}${s}`; }", STRINGS),
    ("let a = [1]; loop { a += a; }", ITEMS),
    ("let a = []; loop { a = [a, a]; }", ITEMS),
    ("let a = [0]; loop { a[0] = a; }", "limit"),
    ("let m = #{}; let i = 0; loop { m[`${i}`] = i; i += 1; }", "limit"),
    ("let m = #{}; loop { m.x = m; m.y = m; }", ITEMS),
    ("let s = \"x\"; for i in 0..9 { s += s; } loop { print(s); }", "64 KiB"),
    ("\"a\".pad(5, \"\");", "no method `pad`"),
    ("sleep(20);", "unknown function `sleep`"),
    ("timestamp();", "unknown function `timestamp`"),
    ("fn spin(x) { loop {} } [1].map(\"spin\");", "no method `map`"),
    ("[1, 2].sort(|x, y| { loop {} });", "invalid script"),
    ("import \"leech\" as other;", "`import` is not available"),
    ("eval(\"loop {}\");", "`eval` is not available"),
];

#[test]
fn each_ends_as_a_named_error() {
    let sandbox = Sandbox::with_set("ref-clash");
    let nested = format!("{}1{}", "(".repeat(20_000), ")".repeat(20_000));
    for &(script, said) in RUNAWAYS.iter().chain(&[(&*nested, "nested too deeply")]) {
        sandbox.write("scripts/leech.rhai", script);
        let mut command = sandbox.program("sh");
        command.args(["-c", "ulimit -v 1048576 && ulimit -t 3 && exec duelsmith explain leech smith play a1 play b1"]);
        let run = Run::of(command, "");
        let is_named = [said, "scripts/leech.rhai:1", "`leech`"].iter().all(|part| run.stderr.contains(part));
        assert!(run.code == Some(1) && is_named, "{script:.80}\ngave {run:?}");
    }
}
