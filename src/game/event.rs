//! The `events` of the JSON contract. They are saved in replays, so a key is never renamed or removed.

use serde::{Deserialize, Serialize};

use super::{RoundResult, Winner};
use crate::battle::{BySeat, EndReason, Seat, Slot};
use crate::catalog::{Step, Verb};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    #[serde(flatten)]
    pub fact: Fact,
    /// The event in words and numbers. It needs no card set to be understood.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Fact {
    /// Only `seat` sees it.
    Draw {
        seat: Seat,
        cards: Vec<Slot>,
    },
    /// A clash round begins.
    Reveal {
        round: u32,
        cards: BySeat<Slot>,
    },
    /// A field turn begins, or someone concedes.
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cause {
    pub card: Slot,
    /// Null in a field cast.
    pub step: Option<Step>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub race: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effect: Option<String>,
}

impl Event {
    pub fn is_visible_to(&self, viewer: Seat) -> bool {
        !matches!(self.fact, Fact::Draw { seat, .. } if seat != viewer)
    }

    /// Its line in an account of the battle: what happens within a round is indented under it.
    pub fn line(&self) -> String {
        let starts_a_part = matches!(self.fact, Fact::Reveal { .. } | Fact::Move { .. } | Fact::End { .. });
        format!("{}{}", if starts_a_part { "" } else { "  " }, self.text)
    }
}
