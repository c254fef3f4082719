//! How `sim` grows with threads, with games and with the size of the set.

use std::fmt::Write;
use std::path::Path;

use crate::sim::Sim;
use crate::{FIXTURES, median, verdict};

const PAIRS: usize = 7;
const MOST_MIB: f64 = 100.0;
const LARGE_SET: usize = 10_000;

/// Its string keeps it from being compiled.
const RESTLESS_CARD: &str = r#"
[card.restless]
kind = "magic"
element = "normal"
attack = 28
code = """
let sum = 0;
for card in allies + foes {
    sum += `${card.attack + battle.roll(1000)}`.len;
}
me.add_attack(sum % 5 - 2);
"""
"#;

pub fn run() {
    for (set, games) in [("ref-clash", 500_000), ("ref-field", 200_000)] {
        let one = Sim::of(set, ["random", "random"], "greedy", games);
        let ratio = speed_ratio(Sim { threads: 2, ..one }, one);
        println!("{set}: two threads play {ratio:.2} times as fast as one; 1.8 {}", verdict(ratio >= 1.8));
        println!("{set}: two processes at once, which share nothing, play {:.2} times as fast", side_by_side(one));
        tenfold(set, Sim { games: games / 2, ..one });
    }
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let restless = extended(&folder.path().join("restless"), RESTLESS_CARD);
    let decks = ["restless,militia,smith,diver", "drakes"];
    tenfold(
        "a script that is not compiled",
        Sim { folder: &restless, ..Sim::of("ref-clash", decks, "random", 10_000) },
    );

    let large = extended(&folder.path().join("large"), &more_cards(LARGE_SET - 24));
    for decks in [["horde", "tide"], ["tricks", "drakes"]] {
        let small = Sim::of("ref-clash", decks, "random", 2_000_000);
        let ratio = speed_ratio(Sim { folder: &large, ..small }, small);
        println!("{}: a set of {LARGE_SET} cards plays {ratio:.2} times as fast as one of 24", decks.join(" "));
    }
}

fn speed_ratio(this: Sim, that: Sim) -> f64 {
    median((0..PAIRS).map(|_| this.games_per_second() / that.games_per_second()).collect())
}

/// What this machine gives to a second thread. Two threads of one core give much less than two cores.
fn side_by_side(one: Sim) -> f64 {
    let together = || {
        std::thread::scope(|scope| {
            let other = scope.spawn(|| one.games_per_second());
            one.games_per_second() + other.join().unwrap()
        })
    };
    median((0..PAIRS).map(|_| together() / one.games_per_second()).collect())
}

fn tenfold(name: &str, few: Sim) {
    let pairs = [(); 3].map(|()| (few.cost(), Sim { games: 10 * few.games, ..few }.cost()));
    let ratio = median(pairs.iter().map(|((short, _), (long, _))| long / short).collect());
    let memory = match pairs[0] {
        ((_, Some(few)), (_, Some(many))) => {
            format!("in {many:.1} MiB against {few:.1}; {MOST_MIB} {}", verdict(many < MOST_MIB))
        }
        _ => "in memory that this system does not tell".to_owned(),
    };
    println!("{name}: ten times {} games take {ratio:.1} times as long, {memory}", few.games);
}

/// A game folder with `ref-clash` and more.
fn extended(folder: &Path, more: &str) -> std::path::PathBuf {
    for part in ["cards/ref-clash", "scripts"] {
        std::fs::create_dir_all(folder.join(part)).unwrap();
        for entry in std::fs::read_dir(Path::new(FIXTURES).join(part)).unwrap().map(Result::unwrap) {
            std::fs::copy(entry.path(), folder.join(part).join(entry.file_name())).unwrap();
        }
    }
    std::fs::write(folder.join("cards/ref-clash/more.toml"), more).unwrap();
    folder.to_owned()
}

/// Their ids sort among the frozen cards', and a fifth have a script of their own.
fn more_cards(count: usize) -> String {
    (0..count).fold(String::new(), |mut text, number| {
        let (letter, element) = (char::from(b'a' + (number % 26) as u8), ["fire", "water", "grass"][number % 3]);
        let keys = match number % 5 {
            0 => format!("kind = \"magic\"\ncode = \"foe.add_attack(-{number} % 7);\""),
            _ => format!("kind = \"monster\"\nrace = \"ork\"\neffects = [{{ buff = {} }}]", number % 30),
        };
        writeln!(text, "[card.{letter}{number}]\nelement = \"{element}\"\nattack = {}\n{keys}", 20 + number % 19)
            .unwrap();
        text
    })
}
