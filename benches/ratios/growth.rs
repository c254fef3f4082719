//! Work beside the games that must keep in step with them: `sim` on many decks, and `test` with many patches.

use std::fmt::Write;
use std::process::Stdio;
use std::time::Instant;

use tempfile::TempDir;

use crate::{median, verdict};

const DECKS: usize = 1_000;
const GAMES: u64 = 10;
const TESTS: usize = 1_000;
const PAIRS: usize = 5;

/// A clash set whose cards differ in attack and element. Every fifth has a script of its own.
fn set_of(cards: usize) -> String {
    let mut text = r#"set.mode = "clash"
        element = { fire.strong = ["grass"], grass.strong = ["water"], water.strong = ["fire"] }
        "#
    .to_owned();
    for number in 0..cards {
        let (element, attack) = (["fire", "grass", "water"][number % 3], 20 + number % 11);
        let kind = match number % 5 {
            0 => format!("'magic', code = 'foe.add_attack(-{number} % 7);'"),
            _ => "'monster'".to_owned(),
        };
        writeln!(text, "card.c{number} = {{ element = '{element}', attack = {attack}, kind = {kind} }}").unwrap();
    }
    text
}

fn folder_with(set: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("cards/big")).unwrap();
    std::fs::write(folder.path().join("cards/big/set.toml"), set).unwrap();
    folder
}

/// The whole process's seconds, and what it printed.
fn timed(folder: &TempDir, arguments: &str) -> (f64, Vec<u8>) {
    let mut command = crate::duelsmith();
    command.args(["--set", "big", "--dir"]).arg(folder.path()).args(arguments.split(' ')).stderr(Stdio::inherit());
    let start = Instant::now();
    let output = command.output().unwrap();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stdout));
    (start.elapsed().as_secs_f64(), output.stdout)
}

pub fn decks() {
    const CARDS: usize = 60;
    let mut set = set_of(CARDS);
    for deck in 0..DECKS {
        let stride = 1 + deck / CARDS;
        let cards = [0, 1, 2, 3].map(|place| format!("c{}", (deck + place * stride) % CARDS));
        writeln!(set, "deck.d{deck}.cards = {cards:?}").unwrap();
    }
    let arguments = format!("sim --players greedy --games {GAMES} --threads 1 --seed 1 --json");
    let (whole, report) = timed(&folder_with(&set), &arguments);
    let report: serde_json::Value = serde_json::from_slice(&report).unwrap();
    assert_eq!(report["equilibrium"].as_array().unwrap().len(), DECKS);
    let games = report["timing"]["seconds"].as_f64().unwrap();
    println!(
        "sim, {DECKS} decks, {GAMES} games a pair: {whole:.1} s, of which {games:.1} s are games, ratio {:.2} (at most 2: {})",
        whole / games,
        verdict(whole <= 2.0 * games)
    );
}

fn tests_of(cards: usize, tests: usize, is_patched: bool) -> TempDir {
    let mut set = set_of(cards);
    for number in 0..tests {
        let card = number % cards;
        let patch = if is_patched { format!("patch.card.c{card}.attack = {}, ", number % 50) } else { String::new() };
        let keys = format!("a = ['c{card}'], b = ['c1'], moves = ['play a1', 'play b1'], expect.rounds = 1");
        writeln!(set, "test.t{number} = {{ {patch}{keys} }}").unwrap();
    }
    folder_with(&set)
}

pub fn patches() {
    let ratio = |folders: [TempDir; 2]| {
        median((0..PAIRS).map(|_| timed(&folders[1], "test").0 / timed(&folders[0], "test").0).collect())
    };
    for (name, cards) in [("a set of 100 cards", [100, 100]), ("a card for each test", [TESTS, 10 * TESTS])] {
        let ratio = ratio([tests_of(cards[0], TESTS, true), tests_of(cards[1], 10 * TESTS, true)]);
        let verdict = verdict(ratio <= 12.0);
        println!("test, {name}: ten times {TESTS} tests with a patch, ratio {ratio:.1} (at most 12: {verdict})");
    }
    let ratio = ratio([false, true].map(|is_patched| tests_of(TESTS, TESTS, is_patched)));
    println!("test, {TESTS} cards: {TESTS} tests take {ratio:.1} times as long with a patch as without");
}
