//! The lab: `sim`, `balance`, `compare`, `optimize`, `tune` and `merge`.

mod balance;
mod compare;
mod coverage;
mod honesty;
#[cfg(unix)]
mod interrupt;
mod log;
mod optimize;
mod pages;
mod refusals;
mod review;
mod round_robin;
mod shards;
mod siege;
mod sim;
mod training;
mod tune;
mod verdicts;
mod why;

use serde_json::Value;

use crate::sandbox::Sandbox;
use coverage::{items, number};

/// A report without the one part that may differ between two runs.
fn untimed(mut report: Value) -> Value {
    report.as_object_mut().unwrap().remove("timing").expect("a report has timing");
    report
}

#[track_caller]
fn find<'a>(rows: &'a Value, key: &str, id: &str) -> &'a Value {
    items(rows).iter().find(|row| row[key] == id).unwrap_or_else(|| panic!("no {id} in {rows}"))
}

fn width(row: &Value) -> f64 {
    number(&row["ci95"][1]) - number(&row["ci95"][0])
}

/// A card whose script fails in one round of a few hundred.
const FAULTY: &str = r#"'card.lucky-dice.code = "if battle.roll(300) == 1 { throw 7; }"'"#;

/// One monster and one spell a side.
const DUEL: &str = r#"
set.mode = "field"
rules = { monsters = 1, magic = 1 }
element.plain = {}
effect.wild.rules = [{ on = "damage", if.role = "attacker", code = "me.add_damage(battle.roll(21) - 11);" }]
[card]
moss-troll = { kind = "monster", element = "plain", hp = 100, attack = 20, effects = ["wild"] }
bog-troll = { kind = "monster", element = "plain", hp = 100, attack = 20, effects = ["wild"] }
fen-troll = { kind = "monster", element = "plain", hp = 100, attack = 20, effects = ["wild"] }
ember-dart = { kind = "magic", target = "foe", amount = DART, code = "target.add_hp(-amount);" }
ash-dart = { kind = "magic", target = "foe", amount = DART, code = "target.add_hp(-amount);" }
ice-dart = { kind = "magic", target = "foe", amount = DART, code = "target.add_hp(-amount);" }
"#;

/// [`DUEL`] with darts of this strength, and more cards.
fn duel(dart: u32, more: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write("cards/duel/set.toml", DUEL.replace("DART", &dart.to_string()));
    sandbox.write("cards/duel/more.toml", more);
    sandbox
}
