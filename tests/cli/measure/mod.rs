//! The lab: `sim`, `balance`, `compare`, `optimize`, `tune` and `merge`.

mod balance;
mod compare;
mod coverage;
mod honesty;
#[cfg(unix)]
mod interrupt;
mod optimize;
mod pages;
mod refusals;
mod shards;
mod sim;
mod tune;

use serde_json::Value;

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
