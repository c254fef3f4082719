//! Battles in progress. The lobby pairs those who want one, and each pair gets a room.

mod lobby;
mod progress;
mod room;

pub use lobby::{Lobby, find_opponent};
pub use room::Room;
