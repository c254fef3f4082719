//! A battle in the form in which it is saved. Showing one needs no card set and runs no rule.

use serde::{Deserialize, Serialize};

use crate::battle::BySeat;
use crate::catalog::ModeKind;
use crate::game::{Event, Game, State};

const FORMAT: u64 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub format: u64,
    /// This and the next two keys are only in a rated battle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<i64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seats: Option<BySeat<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub played_at: Option<String>,
    pub set: String,
    pub mode: ModeKind,
    pub content_hash: String,
    pub seed: String,
    /// What chose the moves: `human`, `greedy`.
    pub players: BySeat<String>,
    /// The cards' ids.
    pub decks: BySeat<Vec<String>>,
    pub moves: Vec<String>,
    pub events: Vec<Event>,
    pub state: State,
}

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("the replay is from a newer duelsmith (format {0}; this release reads up to {FORMAT}); upgrade to see it")]
    Newer(u64),
    #[error("it is no replay, or a damaged one ({0}); `--record FILE` saves one")]
    Malformed(#[from] serde_json::Error),
}

impl Replay {
    /// It hides nothing, so it is not for a player while the game runs.
    pub fn of(game: &Game, players: BySeat<String>) -> Replay {
        let (catalog, state) = (game.catalog(), game.state(None));
        let brought = |seat| state.cards.iter().filter(move |(slot, _)| slot.origin() == seat);
        Replay {
            format: FORMAT,
            id: None,
            seats: None,
            played_at: None,
            set: catalog.id.clone(),
            mode: catalog.mode(),
            content_hash: catalog.content_hash.clone(),
            seed: game.seed().to_string(),
            players,
            decks: BySeat::new(|seat| brought(seat).map(|(_, card)| card.id.clone()).collect()),
            moves: game.moves().iter().map(ToString::to_string).collect(),
            events: game.events(None),
            state,
        }
    }

    pub fn from_json(document: &str) -> Result<Replay, ReplayError> {
        #[derive(Deserialize)]
        struct Version {
            format: u64,
        }
        match serde_json::from_str::<Version>(document)?.format {
            ..=FORMAT => Ok(serde_json::from_str(document)?),
            newer => Err(ReplayError::Newer(newer)),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }
}
