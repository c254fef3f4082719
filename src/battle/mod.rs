//! What all modes share: the state of a battle, the verbs that change it, and the steps in which rules and
//! scripts run. Nothing here knows which moves are legal or how a fight is decided.

mod agenda;
mod conditions;
mod entity;
mod fault;
mod line;
mod log;
mod lowering;
mod machine;
mod modifiers;
mod moves;
mod pending;
mod positions;
pub mod program;
mod properties;
mod referee;
mod rulebook;
mod runner;
mod seat;
mod state;
mod stock;
mod table;
mod verbs;

pub use conditions::Situation;
pub use entity::{Entity, Held, Likeness, Stat};
pub use fault::Fault;
pub use line::Line;
pub use log::{DropReason, Eventless, Happening, Log, Origin, Strike, Unlogged};
pub use machine::{Machine, Refused, Run};
pub use moves::{Move, MoveKind};
pub use pending::Pending;
pub use positions::Positions;
pub use referee::{Meeting, Referee};
pub use rulebook::{Aim, Rulebook, Source, Way};
pub use runner::{Interpreter, ScriptError};
pub use seat::{BySeat, Seat, Slot, swapped_if};
pub use state::{Battle, Event, Hands};
pub use stock::{Cards, Stock};
pub use table::{EndReason, Ending, Exchange, Table};
