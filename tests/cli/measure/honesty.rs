//! The figures mean what they say: they agree with an independent simulator, intervals cover, and equal
//! cards are seldom told apart.

use std::process::Command;

use super::coverage::CASES;
use super::{items, number};
use crate::sandbox::{REPOSITORY, Run, Sandbox};

#[test]
fn scores_and_lengths_agree_with_the_yardstick() {
    const GAMES: f64 = 10_000.0;
    let sandbox = Sandbox::with_fixtures();
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    rustc.args(["-C", "opt-level=0", "--edition", "2021", "-o"]).arg(sandbox.path("yardstick"));
    rustc.arg(format!("{REPOSITORY}/benches/yardstick.rs"));
    Run::of(rustc, "").succeeds();

    let clash = ["horde tide", "tricks drakes", "order plain", "random random"];
    let field = ["coast abyss", "abyss peaks", "coast peaks", "random random"];
    for (set, decks) in clash.map(|decks| ("ref-clash", decks)).into_iter().chain(field.map(|it| ("ref-field", it))) {
        let mut yardstick = Command::new(sandbox.path("yardstick"));
        yardstick.arg(set).args(decks.split(' ')).arg(GAMES.to_string());
        let theirs = Run::of(yardstick, "").succeeds().json();
        let report = sandbox.json(&format!("--set {set} sim {decks} --players random --games {GAMES} --seed 1"));
        let ours = &report["matchups"][0];

        let (score, draws, rounds) =
            (number(&ours["score_a"]), number(&ours["draws"]) / GAMES, number(&ours["mean_rounds"]));
        let squares = items(&report["lengths"])
            .iter()
            .zip(0..)
            .map(|(games, at)| number(games) * (f64::from(at) - rounds).powi(2));
        let figures = [
            ("score", score, number(&theirs["score_a"]), score * (1.0 - score) - draws / 4.0),
            ("draws", draws, number(&theirs["draws"]) / GAMES, draws * (1.0 - draws)),
            ("rounds", rounds, number(&theirs["mean_rounds"]), squares.sum::<f64>() / GAMES),
        ];
        for (what, ours, theirs, variance) in figures {
            // Four standard errors of the difference, and a few games' worth where almost nothing varies.
            let allowed = 4.0 * (2.0 * variance.max(0.0) / GAMES).sqrt() + 3.0 / GAMES;
            assert!((ours - theirs).abs() <= allowed, "{set} {decks}, {what}: {ours} against {theirs}");
        }
    }
}

/// Both modes' rows are pooled, and the bounds are three standard errors from 95%.
fn assert_covers(cases: std::ops::Range<usize>, seeds: u64) {
    let sandbox = Sandbox::with_fixtures();
    let measure = |case: &super::coverage::Case| case.measure(seeds, 40, |line| sandbox.json(line));
    let rows: Vec<_> = CASES[cases].iter().map(measure).inspect(|rows| assert!(!rows.is_empty())).flatten().collect();
    let intervals = (rows.len() as u64 * seeds) as f64;
    let share = rows.iter().map(|row| row.covered).sum::<u64>() as f64 / intervals;
    let allowed = (3.0 * (0.95 * 0.05 / intervals).sqrt()).max(0.02);
    assert!((share - 0.95).abs() <= allowed, "{share} of {intervals} intervals cover");
}

#[test]
fn the_intervals_of_sim_cover() {
    assert_covers(0..2, 40);
}

#[test]
fn the_intervals_of_sim_to_a_precision_cover() {
    assert_covers(2..4, 40);
}

#[test]
fn the_intervals_of_balance_cover() {
    assert_covers(4..6, 15);
}

#[test]
fn the_intervals_of_compare_cover() {
    assert_covers(6..8, 40);
}

#[test]
fn identical_cards_are_flagged_as_often_as_chance_allows() {
    let sandbox = Sandbox::empty();
    let card = |number| {
        format!(
            "d{number} = {{ kind = 'magic', element = 'plain', attack = 10, on = 'damage', script = 'dice.rhai' }}\n"
        )
    };
    let cards: String = (0..40).map(card).collect();
    let set = "set.mode = 'clash'\nrules.max_rounds = 8\nelement.plain = {}\n[card]\n";
    sandbox.write("cards/dice/set.toml", format!("{set}{cards}"));
    sandbox.write("scripts/dice.rhai", "me.add_damage(battle.roll(6));");
    let (mut flagged_at_0, mut flagged_by_default) = (0, 0);
    for seed in 1..=100 {
        let report =
            sandbox.json(&format!("balance --players random --games 1200 --threads 1 --tolerance 0 --seed {seed}"));
        assert_eq!(items(&report["cards"]).len(), 40);
        for card in items(&report["cards"]) {
            flagged_at_0 += u32::from(card["verdict"] != "fair");
            flagged_by_default += u32::from(number(&card["ci95"][0]) > 0.55 || number(&card["ci95"][1]) < 0.45);
        }
    }
    assert!((80..=320).contains(&flagged_at_0), "{flagged_at_0} of 4,000");
    assert_eq!(flagged_by_default, 0);
    sandbox
        .run("balance --players random --games 10000 --seed 1 --check")
        .succeeds()
        .prints("No pair of cards did clearly better");
}
