//! Players that are programs. A bot is handed a view, never the battle, and draws from a stream of its own.

mod duel;
mod greedy;
mod search;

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

    /// Whether every legal move is as likely as any other. Two such players need not be asked.
    fn is_uniform(&self) -> bool {
        false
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
