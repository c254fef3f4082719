//! Whether `balance` and `tune`, with default flags, find what is planted in the shipped siege set.

use std::path::Path;

use serde_json::Value;

use crate::coverage::cases::{items, number};
use crate::sim::json_of;
use crate::verdict;

const COPIES: usize = 10;

/// Each has the card that is copied and the one that gets too cheap, with the other keys of its copy.
const CASES: [[(&str, &str); 2]; 3] = [
    [("pikeman", "race = 'soldier'"), ("wild-ox", "race = 'beast'")],
    [("wild-ox", "race = 'beast'"), ("tusked-boar", "race = 'beast', effects = ['trample']")],
    [
        ("tower-warden", "race = 'soldier', effects = ['guard']"),
        ("war-mammoth", "race = 'beast', effects = ['trample']"),
    ],
];

fn report(folder: &Path, arguments: &str) -> Value {
    let mut command = crate::duelsmith();
    command.current_dir(folder).env("DUELSMITH_CACHE", folder.join("cache"));
    json_of(command.args(["--dir", env!("CARGO_MANIFEST_DIR"), "--set", "siege", "--json"]).args(arguments.split(' ')))
}

fn row<'a>(rows: &'a Value, id: &str) -> &'a Value {
    items(rows).iter().find(|row| row["id"] == id).unwrap()
}

fn effort(report: &Value) -> String {
    let [games, playing, training] = ["games", "seconds", "training_seconds"].map(|key| number(&report["timing"][key]));
    format!("{games} games in {playing:.0} s, after {training:.0} s of training")
}

pub fn run() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let folder = folder.path();
    let list = report(folder, "card list");
    for ([fair, cheap], seed) in CASES.into_iter().zip(1..) {
        let copy = |id: &str, (original, keys): (&str, &str), discount: f64| {
            let [cost, attack, hp] = ["cost", "attack", "hp"].map(|key| number(&row(&list["cards"], original)[key]));
            let cost = cost - discount;
            format!("card.{id} = {{ kind = 'monster', cost = {cost}, attack = {attack}, hp = {hp}, {keys} }}\n")
        };
        let blank = format!("card.blank = {{ kind = 'magic', cost = {seed}, code = 'player.add_hp(0);' }}\n");
        let copies: String = (1..=COPIES).map(|at| copy(&format!("copy-{at}"), fair, 0.0)).collect();
        std::fs::write(folder.join("planted.toml"), blank + &copy("cheap", cheap, 2.0) + &copies).unwrap();

        let balance = report(folder, &format!("balance --patch planted.toml --seed {seed}"));
        let tolerance = 100.0 * number(&balance["tolerance"]);
        println!(
            "{COPIES} copies of {}, and a cheap {}: tolerance {tolerance:.1}; {}",
            fair.0,
            cheap.0,
            effort(&balance)
        );
        for (id, wanted) in [("blank", "weak"), ("cheap", "strong")] {
            let card = row(&balance["cards"], id);
            println!(
                "    {id} scores {:.1}; {wanted} {}",
                100.0 * number(&card["score"]),
                verdict(card["verdict"] == wanted)
            );
        }
        let copies: Vec<&Value> = (1..=COPIES).map(|at| row(&balance["cards"], &format!("copy-{at}"))).collect();
        let scores = || copies.iter().map(|card| 100.0 * number(&card["score"]));
        let (lowest, highest) = (scores().fold(100.0, f64::min), scores().fold(0.0, f64::max));
        let are_fair = copies.iter().all(|card| card["verdict"] == "fair");
        println!("    the copies score {lowest:.1} to {highest:.1}; all fair {}", verdict(are_fair));

        let tune = report(folder, &format!("tune cheap --patch planted.toml --seed {seed}"));
        let (patch, result) = (tune["patch"].as_str().unwrap().trim().replace('\n', ", "), &tune["results"][0]);
        let is_repaired = !patch.is_empty() && result["verdict"] == "fair";
        let after = 100.0 * number(&result["after"]["score"]);
        println!("    tune: {patch} scores {after:.1}; {}; repaired {}", effort(&tune), verdict(is_repaired));
    }
}
