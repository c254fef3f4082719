//! What a shard prints: the usual JSON report of its own games, with the raw counts under `shard`.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{Counts, Shard};
use crate::lab::Timing;
use crate::order::Order;

/// A seed only means the same games within one release.
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// One shard's result.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Piece {
    #[serde(flatten)]
    pub shard: Shard,
    #[serde(flatten)]
    pub counts: Counts,
    #[serde(skip)]
    pub timing: Timing,
}

/// Each message reads on from the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("is empty, so its shard failed or is still running; run it again")]
    Empty,
    #[error("is cut short at line {0}; run its shard again")]
    Truncated(usize),
    #[error("is not a shard's JSON: {0}")]
    NotJson(String),
    #[error("is not a shard; a shard is what `sim` or `balance` prints with --shard I/N")]
    NoShard,
    #[error("is from duelsmith {0}, and this is {VERSION}; use one release for all shards and the merge")]
    OtherRelease(String),
    #[error("was changed or damaged after it was written; run its shard again")]
    Altered,
    #[error("is cut short: shard {0} was interrupted; run it again")]
    Interrupted(Shard),
}

pub fn write(report: &impl Serialize, piece: &Piece) -> serde_json::Result<Value> {
    let mut document = serde_json::to_value(report)?;
    document["shard"] = serde_json::to_value(piece)?;
    document["shard"]["version"] = json!(VERSION);
    document["shard"]["checksum"] = json!(checksum(&document));
    Ok(document)
}

/// The shards in a file. There are several if a scheduler's output was saved whole.
pub fn read(text: &str) -> Result<Vec<Piece>, Unreadable> {
    if text.trim().is_empty() {
        return Err(Unreadable::Empty);
    }
    let piece = |document: serde_json::Result<Value>| match document {
        Ok(document) => check(&document),
        Err(error) if error.is_eof() => Err(Unreadable::Truncated(error.line())),
        Err(error) => Err(Unreadable::NotJson(error.to_string())),
    };
    serde_json::Deserializer::from_str(text).into_iter().map(piece).collect()
}

fn check(document: &Value) -> Result<Piece, Unreadable> {
    let shard = &document["shard"];
    let version = shard["version"].as_str().ok_or(Unreadable::NoShard)?;
    if version != VERSION {
        return Err(Unreadable::OtherRelease(version.to_owned()));
    }
    let (Ok(piece), Ok(timing)) = (Piece::deserialize(shard), Timing::deserialize(&document["timing"])) else {
        return Err(Unreadable::Altered);
    };
    if shard["checksum"] != checksum(document) {
        return Err(Unreadable::Altered);
    }
    if document["partial"] != false {
        return Err(Unreadable::Interrupted(piece.shard));
    }
    Ok(Piece { timing, ..piece })
}

/// Of the values, not their spelling, so that a file may pass through a JSON formatter. Timing is left
/// out, since nothing else may differ between two runs.
fn checksum(document: &Value) -> String {
    fn feed(value: &Value, hash: &mut Sha256) {
        match value {
            Value::Number(number) => hash.update(number.as_f64().unwrap_or_default().to_le_bytes()),
            Value::Array(items) => items.iter().for_each(|item| feed(item, hash)),
            Value::Object(entries) => {
                let mut keys: Vec<&String> =
                    entries.keys().filter(|&key| key != "checksum" && key != "timing").collect();
                keys.order();
                for key in keys {
                    hash.update(key);
                    feed(&entries[key], hash);
                }
            }
            other => hash.update(other.to_string()),
        }
        hash.update(b";");
    }
    let mut hash = Sha256::new();
    feed(document, &mut hash);
    hash.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
