//! The JSON that both the server and the client speak, where no command has a form for it already.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::battle::{BySeat, Seat};
use crate::catalog::ModeKind;
use crate::game::{Event, State};

/// The body of every reply that is no success.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Complaint {
    pub error: String,
    /// The caller's battle, where that is what stands in the way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub battle: Option<i64>,
}

/// The set that a server plays.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct SetSource {
    pub set: String,
    pub name: String,
    pub description: String,
    pub mode: ModeKind,
    pub content_hash: String,
    /// The server's release.
    pub version: String,
    /// Card files and scripts, by their paths in a game folder.
    pub files: BTreeMap<String, String>,
}

/// A battle as one of its players may know it.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct BattleView {
    pub id: i64,
    pub seat: Seat,
    pub seats: BySeat<String>,
    pub content_hash: String,
    pub state: State,
    /// Empty unless it is this player's move.
    pub legal: Vec<String>,
    pub events: Vec<Event>,
    /// Until whoever is to move forfeits; null once it is over.
    pub seconds_left: Option<f64>,
}

/// A move. With `battle`, `rounds` and `moves` it counts only in that position, so it is safe to send again.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pick {
    #[serde(rename = "move")]
    pub choice: Choice,
    pub battle: Option<i64>,
    pub rounds: Option<u32>,
    /// Those made in this turn, where a turn has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<u8>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "`move` must be a move such as \"play a1\", or an index into `legal`, from 0")]
pub enum Choice {
    Index(usize),
    Written(String),
}
