//! What every report starts with.

use serde::{Deserialize, Serialize};

use super::Lineup;
use crate::catalog::{Catalog, ModeKind};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subject {
    pub set: String,
    pub mode: ModeKind,
    pub content_hash: String,
    /// Text, since many readers of JSON round large numbers.
    pub seed: String,
    pub players: [String; 2],
    /// `None` unless a player is trained.
    pub train_seed: Option<String>,
    pub train_games: Option<u64>,
}

impl Subject {
    pub fn new(catalog: &Catalog, lineup: &Lineup, seed: u64) -> Subject {
        Subject {
            set: catalog.id.clone(),
            mode: catalog.mode(),
            content_hash: catalog.content_hash.clone(),
            seed: seed.to_string(),
            players: lineup.players.each_ref().map(ToString::to_string),
            train_seed: lineup.training.as_ref().map(|training| training.seed.to_string()),
            train_games: lineup.training.as_ref().map(|training| training.games),
        }
    }

    pub fn has_equal_players(&self) -> bool {
        self.players[0] == self.players[1]
    }
}
