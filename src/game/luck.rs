//! The chance of a game that its seed alone does not give, as in the lab, where each side has streams of its own.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::battle::{Battle, BySeat, Happening, Move, Seat};
use crate::rng::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Luck {
    /// Of each seat's draws and dice.
    pub seats: BySeat<Seed>,
    /// The players' streams, where two random ones made sealed picks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picks: Option<BySeat<Seed>>,
}

/// Text in JSON, since many readers round large numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Seed(pub u64);

impl TryFrom<String> for Seed {
    type Error = String;

    fn try_from(text: String) -> Result<Seed, String> {
        text.parse().map(Seed).map_err(|_| format!("`{text}` is not a seed"))
    }
}

impl From<Seed> for String {
    fn from(seed: Seed) -> String {
        seed.0.to_string()
    }
}

/// For speed, two random players make sealed picks straight from their decks. This gives the same game move by
/// move: it knows each round's picks beforehand, and sees to it that the hands hold them.
#[derive(Clone)]
pub struct Foresight {
    rngs: BySeat<Rng>,
    pub picks: BySeat<Move>,
}

impl Foresight {
    /// For a battle that has just started. `None` unless it needs any.
    pub fn of(luck: &Luck, battle: &Battle) -> Option<Foresight> {
        let seeds = luck.picks.filter(|_| battle.mode.has_sealed_picks() && battle.ending.is_none())?;
        let mut rngs = BySeat::new(|seat| Rng::new(seeds[seat].0));
        Some(Foresight { picks: BySeat::new(|seat| battle.random_move(seat, &mut rngs[seat])), rngs })
    }

    /// After each move. A log's last two happenings are the new hands, if it has ended a round.
    pub fn follow(&mut self, battle: &mut Battle, happenings: &mut [Happening]) {
        if !Seat::BOTH.into_iter().all(|seat| battle.awaits(seat)) {
            return;
        }
        self.picks = BySeat::new(|seat| battle.deal_random_pick(seat, &mut self.rngs[seat]));
        for happening in happenings.iter_mut().rev().take(2) {
            if let Happening::Drew { seat, cards } = happening {
                *cards = battle.stocks[*seat].hand.to_vec();
            }
        }
    }
}
