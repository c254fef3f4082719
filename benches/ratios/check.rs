//! `check` on 10,000 cards against 1,000, for a sound set of each mode and for one that is wrong throughout.

use std::fmt::Write;
use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

const PAIRS: usize = 7;
const TARGET: f64 = 12.0;

const ELEMENTS: [&str; 3] = ["fire", "grass", "water"];
const FRAME: &str = r#"
element = { fire.strong = ["grass"], grass.strong = ["water"], water.strong = ["fire"] }
effect.rally.rules = [{ on = "after", carry = "amount" }]
"#;

/// A fifth of the cards are magic with a script of their own, and a deck is listed for every 20 cards.
fn set(sort: &str, cards: usize) -> String {
    let is_field = sort == "field";
    let mut text = format!("set.mode = \"{}\"{FRAME}", if is_field { "field" } else { "clash" });
    for number in 0..cards {
        let fighter = format!("element = \"{}\"\nattack = {}", ELEMENTS[number % 3], 20 + number % 19);
        let keys = match (number % 5 == 0, is_field) {
            (true, true) => format!("kind = \"magic\"\ntarget = \"foe\"\ncode = \"target.add_hp(-{number} % 30);\""),
            (true, false) => format!("kind = \"magic\"\n{fighter}\ncode = \"foe.add_attack(-{number} % 7);\""),
            (false, true) => format!("kind = \"monster\"\n{fighter}\nhp = 80\neffects = [{{ rally = 3 }}]"),
            (false, false) => format!("kind = \"monster\"\n{fighter}\neffects = [{{ rally = 3 }}]"),
        };
        writeln!(text, "[card.card-{number}]\nname = \"Number {number}\"\n{keys}").unwrap();
    }
    for first in (0..cards - 20).step_by(20) {
        let members: &[usize] = if is_field { &[1, 2, 3, 0, 5, 10, 15, 20] } else { &[0, 1, 2, 3] };
        let ids: Vec<String> = members.iter().map(|member| format!("card-{}", first + member)).collect();
        writeln!(text, "[deck.deck-{first}]\ncards = {ids:?}").unwrap();
    }
    if sort == "broken" { text.replace("attack", "atack").replace("\"card-", "\"crad-") } else { text }
}

fn time(folder: &Path, is_sound: bool) -> f64 {
    let mut command = crate::duelsmith();
    command.args(["check", "--set", "big", "--dir"]).arg(folder).stdout(Stdio::null());
    let start = Instant::now();
    assert_eq!(command.status().unwrap().code(), Some(if is_sound { 0 } else { 1 }));
    start.elapsed().as_secs_f64()
}

pub fn run() {
    for sort in ["clash", "field", "broken"] {
        let folders = [1_000, 10_000].map(|cards| {
            let folder = tempfile::tempdir().unwrap();
            std::fs::create_dir_all(folder.path().join("cards/big")).unwrap();
            std::fs::write(folder.path().join("cards/big/set.toml"), set(sort, cards)).unwrap();
            folder
        });
        let pair = |_| folders.each_ref().map(|folder| time(folder.path(), sort != "broken"));
        let mut pairs: Vec<[f64; 2]> = (0..PAIRS).map(pair).collect();
        pairs.sort_by(|one, other| (one[1] / one[0]).total_cmp(&(other[1] / other[0])));
        let [small, large] = pairs[PAIRS / 2];
        let (ratio, verdict) = (large / small, if large / small <= TARGET { "met" } else { "MISSED" });
        println!(
            "check, {sort}: 1,000 cards {small:.3} s, 10,000 cards {large:.3} s, ratio {ratio:.1} (at most {TARGET}: {verdict})"
        );
    }
}
