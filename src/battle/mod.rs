//! What both modes share: the cards on the table, the verbs that change them, and the steps in which
//! rules and scripts run. Nothing here knows whose turn it is or when a battle ends.

mod conditions;
mod fault;
mod log;
mod moves;
mod piece;
mod positions;
mod queue;
mod recipes;
mod referee;
mod rulebook;
mod scripting;
mod seat;
mod table;
mod verbs;

pub use conditions::Situation;
pub use fault::Fault;
pub use log::{DropReason, Happening, Log, Origin, Strike, Unlogged};
pub use moves::Move;
pub use piece::{Piece, Stat, Zone};
pub use positions::Positions;
pub use recipes::{Entrant, NoRecipe, Pair};
pub use referee::{Meeting, Referee};
pub use rulebook::{Aim, Rulebook, Source};
pub use scripting::{Number, Operator, Refused, ScriptError, ScriptHost, ScriptRun, SharedRun, Traced, Whose};
pub use seat::{BySeat, Seat, Slot, swapped_if};
pub use table::{EndReason, Ending, Exchange, Table};
