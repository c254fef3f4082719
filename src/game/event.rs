//! The `events` of the JSON contract. They are saved in replays, so a key is never renamed or removed.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{RoundResult, Winner};
use crate::battle::{BySeat, EndReason, Seat, Slot};
use crate::catalog::{Step, Verb};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Event {
    #[serde(flatten)]
    pub fact: Fact,
    /// The event in words and numbers. It needs no card set to be understood.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Fact {
    /// Only `seat` sees it.
    Draw {
        seat: Seat,
        cards: Vec<Slot>,
    },
    /// A card found no room in the hand.
    Discard {
        seat: Seat,
        card: Slot,
    },
    /// `seat` had to draw, and had no card left.
    EmptyDeck {
        seat: Seat,
    },
    /// A turn of several moves begins.
    Turn {
        round: u32,
        seat: Seat,
        mana: i32,
    },
    /// A clash round begins.
    Reveal {
        round: u32,
        cards: BySeat<Slot>,
    },
    /// A move is made, or someone concedes. The opponent sees a trap being laid as `cast` alone, and no target in the
    /// mover's own hand.
    Move {
        round: u32,
        seat: Seat,
        #[serde(rename = "move")]
        made: String,
    },
    /// `before` and `after` are a number or an element's id, or null for an effect that is not there.
    Change {
        by: Cause,
        card: Slot,
        verb: Verb,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        effect: Option<String>,
        before: serde_json::Value,
        after: serde_json::Value,
        /// In turns, for a change that is not for good.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        lasts: Option<u16>,
    },
    /// An aura or a change that lasts no longer holds.
    Undo {
        by: Cause,
        card: Slot,
        verb: Verb,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        effect: Option<String>,
        before: serde_json::Value,
        after: serde_json::Value,
    },
    /// A slot is new, or holds another card from now on.
    Become {
        card: Slot,
        id: String,
    },
    /// Cards that were hidden.
    Show {
        cards: Vec<Slot>,
    },
    Dropped {
        by: Cause,
        card: Slot,
        verb: Verb,
    },
    Roll {
        by: Cause,
        sides: i32,
        value: i32,
    },
    Print {
        by: Cause,
        line: String,
    },
    Damage {
        card: Slot,
        attack: i32,
        carry: i32,
        factor: f64,
        defense: i32,
        damage: i32,
    },
    Hurt {
        card: Slot,
        before: i32,
        after: i32,
    },
    Result {
        result: RoundResult,
        damage: BySeat<i32>,
        excess: i32,
    },
    Capture {
        card: Slot,
        seat: Seat,
    },
    Leave {
        card: Slot,
    },
    Death {
        card: Slot,
    },
    End {
        winner: Winner,
        reason: EndReason,
    },
}

/// The rule behind something: a card's race's, one of its effects', or with neither its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Cause {
    pub card: Slot,
    /// Null in a cast from a hand.
    pub step: Option<Step>,
    /// The other card whose event the rule heard of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub it: Option<Slot>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub race: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effect: Option<String>,
}

impl Event {
    /// These say that a turn began, a move was made or the battle ended, and everyone gets each of them.
    pub fn is_headline(&self) -> bool {
        matches!(self.fact, Fact::Reveal { .. } | Fact::Turn { .. } | Fact::Move { .. } | Fact::End { .. })
    }

    /// Its line in an account of the battle: what happens within a round is indented under it.
    pub fn line(&self) -> String {
        format!("{}{}", if self.is_headline() { "" } else { "  " }, self.text)
    }
}
