//! A battle in the form in which it is saved. Showing one needs no card set and runs no rule.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::battle::BySeat;
use crate::catalog::ModeKind;
use crate::game::{Event, Game, Luck, Seed, State};

const FORMAT: u64 = 1;
/// That of a game of the lab, whose `players` and `seats` are those of its reports.
const LAB_FORMAT: u64 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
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
    /// This and `luck` are only in a game of the lab, where `seed` is that of the whole run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<u64>,
    /// Where its draws and dice came from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub luck: Option<Luck>,
    /// What chose the moves: `human`, `greedy`.
    pub players: BySeat<String>,
    /// The cards' ids.
    pub decks: BySeat<Vec<String>>,
    pub moves: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub taken_up: Vec<TakeUp>,
    /// How often a person took a move back, and so had seen what followed it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub undos: Option<u32>,
    pub events: Vec<Event>,
    pub state: State,
}

/// Where a game left the replay that it was taken up from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TakeUp {
    /// The first new move, from 1.
    pub at: usize,
    /// Of the draws and dice from there on.
    pub seed: Seed,
    /// What chose the moves before it.
    pub players: BySeat<String>,
}

/// What a replay needs of a line of `sim --log`, or of `--game N --json`.
#[derive(Deserialize)]
struct LabGame {
    set: String,
    mode: ModeKind,
    content_hash: String,
    seed: String,
    game: u64,
    seats: BySeat<Seated>,
    luck: Luck,
    decks: BySeat<Vec<String>>,
    moves: Vec<String>,
    events: Vec<Event>,
    state: State,
}

#[derive(Deserialize)]
struct Seated {
    player: String,
}

impl From<LabGame> for Replay {
    fn from(lab_game: LabGame) -> Replay {
        let LabGame { set, mode, content_hash, seed, game, seats, luck, decks, moves, events, state } = lab_game;
        Replay {
            format: FORMAT,
            id: None,
            seats: None,
            played_at: None,
            taken_up: Vec::new(),
            undos: None,
            set,
            mode,
            content_hash,
            seed,
            game: Some(game),
            luck: Some(luck),
            players: BySeat(seats.0.map(|seated| seated.player)),
            decks,
            moves,
            events,
            state,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error(
        "the replay is from a newer duelsmith (format {0}; this release reads up to {LAB_FORMAT}); upgrade to see it"
    )]
    Newer(u64),
    #[error("it is no replay, or a damaged one ({0}); `--record FILE` saves one")]
    Malformed(#[from] serde_json::Error),
}

impl Replay {
    /// It hides nothing, so it is not for a player while the game runs.
    pub fn of(game: &Game, players: BySeat<String>) -> Replay {
        let (catalog, state) = (game.catalog(), game.state(None));
        Replay {
            format: FORMAT,
            id: None,
            seats: None,
            played_at: None,
            taken_up: Vec::new(),
            undos: None,
            set: catalog.id.clone(),
            mode: catalog.mode(),
            content_hash: catalog.content_hash.clone(),
            seed: game.seed().to_string(),
            game: None,
            luck: game.luck(),
            players,
            decks: BySeat::new(|seat| {
                game.decks()[seat].iter().map(|&card| catalog.cards.spelling(card).to_owned()).collect()
            }),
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
            LAB_FORMAT => Ok(serde_json::from_str::<LabGame>(document)?.into()),
            newer => Err(ReplayError::Newer(newer)),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }
}
