//! Players that are programs. A bot is handed a view, never the battle, and draws from a stream of its own.

mod duel;
mod greedy;
pub mod learned;
mod search;
#[cfg(test)]
mod tests;

pub use duel::duel;
pub use greedy::greedy;
pub use search::Search;

use crate::battle::{Fault, Move, Referee};
use crate::mode::View;
use crate::rng::Rng;

pub trait Bot {
    /// A legal move for a player who has one. For the built-in bots it depends only on the view and on
    /// `rng`, never on earlier calls, so games can be shared out among threads in any way.
    fn choose(&mut self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<Move, Fault>;

    /// Called once the battle has a result.
    fn finish(&mut self, _view: View) -> Result<(), Fault> {
        Ok(())
    }

    /// Whether it wants to [hear](Bot::hear) what happens, which costs a log.
    fn listens(&self) -> bool {
        false
    }

    /// Before each move and the end: the game's number, and as JSON the new events that this player may know of.
    fn hear(&mut self, _game: u64, _events: serde_json::Value) {}

    /// Whether every legal move is as likely as any other. Two such players need not be asked.
    fn is_uniform(&self) -> bool {
        false
    }

    /// How much it has thought since the last call, which was between games: a measure of time that is the same on
    /// every machine. Only trained players count it.
    fn take_work(&mut self) -> u64 {
        0
    }
}

pub struct Random;

impl Bot for Random {
    fn choose(&mut self, view: View, _: &mut Referee, rng: &mut Rng) -> Result<Move, Fault> {
        Ok(view.random_move(rng))
    }

    fn is_uniform(&self) -> bool {
        true
    }
}
