//! The part of Rhai that scripts get.

use super::Trial;

#[test]
fn numbers_round_as_the_manual_says() {
    Trial::clash("before").assert_values(&[
        ("[1 / 2, -7 / 2, -7 % 2, 7 / 2.0, 2 ** 5]", "[0, -3, -1, 3.5, 32]"),
        ("[floor(2.7), floor(-2.1), ceiling(2.1), round(2.5), round(-2.5), to_int(-2.7)]", "[2, -3, 3, 3, -3, -2]"),
        ("[floor(90 * 0.7), ceiling(100 * 0.07), floor(4), to_int(-90 * 0.7)]", "[63, 7, 4, -63]"),
        ("[round(45 * 0.7), round(-45 * 0.7), round(31.4999), floor(90000000 * 0.7)]", "[32, -32, 31, 63000000]"),
        ("[min(1, 2), max(1, 2.5), min(0.5, 1), abs(-3), (-1.5).abs()]", "[1, 2.5, 0.5, 3, 1.5]"),
        ("me.add_attack(2.9); foe.add_attack(-2.1); [me.attack, foe.attack]", "[22, 27]"),
        ("me.add_attack(90 * 0.7); me.attack", "83"),
        ("me.scale_attack(500); me.scale_attack(1.0 / 3); me.attack", "3330"),
    ]);
}

#[test]
fn control_flow_is_rhais() {
    Trial::clash("before").assert_values(&[
        (r#"switch foe.element { "fire" => 1, "grass" => 2, _ => 3 }"#, "2"),
        ("switch foe.attack { 0..30 => 1, 30..=40 => 2, _ => 3 }", "2"),
        ("let sum = 0; for n in range(10, 0, -3) { if n == 7 { continue; } sum += n; } sum", "15"),
        ("let n = 0; do { n += 2; } until n > 4; loop { n += 1; if n > 8 { break; } } n", "9"),
        ("let last = (); for (card, index) in foes { last = [index, card]; } last", "[1, idol]"),
        ("[foe.attack in 1..=30, foe.attack in [1, 2], !(me in foes), me !in allies]", "[true, false, true, false]"),
    ]);
    assert_eq!(Trial::clash("before").prints("print(1); if amount > 0 { return; } print(2);"), "1");
}

#[test]
fn collections_and_text_have_their_functions() {
    Trial::clash("before").assert_values(&[
        ("let all = allies + foes; all.reverse(); [all.remove(0), all.pop(), all.len]", "[idol, hero, 2]"),
        (
            "let found = []; found.push(foe); found += [me]; [found.index_of(me), found[-1], found == allies]",
            "[1, hero, false]",
        ),
        (
            r#"let seen = #{}; seen[foe.element] = 1; seen.grass += 1; [seen, "grass" in seen, seen.keys()]"#,
            "[#{grass: 2}, true, [grass]]",
        ),
        (r#"`${foe} has ${foe.attack}` + " and " + 1.5"#, "Old Ogre has 30 and 1.5"),
        (r#"["Ogre" in foe.name, "é".len, "".is_empty, 1 + "st"]"#, "[true, 1, true, 1st]"),
    ]);
}

#[test]
fn functions_see_the_names_and_a_variable_may_hide_one() {
    let trial = Trial::clash("before");
    let script =
        "fn hit(times) { foe.add_attack(-amount * times); foes.len + battle.round } print([hit(2), foe.attack]);";
    assert_eq!(trial.prints(script), "[3, 16]");
    assert_eq!(trial.prints("fn f() { amount } { let amount = 1; print([amount, f()]); } print(amount);"), "[1, 7]|7");
}

#[test]
fn a_scripts_own_names_win_over_the_languages() {
    let script = "fn draw(cause) { cause + 1 } fn win() { 5 } let it = 1; it += 1; const numbers = [it];
        for player in numbers { print([draw(player), win(), foe.draw(7)]); }";
    assert_eq!(Trial::clash("before").prints(script), "[3, 5, 8]");
    assert_eq!(
        Trial::clash("before").prints("print([numbers.bite, it == me, player == opponent]);"),
        "[3, true, false]"
    );
}

#[test]
fn a_function_may_be_written_in_any_of_rhais_ways() {
    let script = "const step = 1; private fn up(step, amount,) { step += 1; amount += step; amount } fn up() { 5 }
        print([up(step, 2), up()]);";
    assert_eq!(Trial::clash("before").prints(script), "[4, 5]");
}

#[test]
fn a_run_keeps_nothing_from_the_last() {
    let twice = Trial::clash("before").with(["hero", "imp imp imp"], "play a1, play b1, play a1, play b2");
    assert_eq!(twice.prints("let seen = [0]; seen[0] += 1; print([seen[0], battle.round]);"), "[1, 1]|[1, 2]");
}
