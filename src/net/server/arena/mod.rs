//! Battles in progress. The lobby pairs those who want one, and each pair gets a room.

mod lobby;
mod room;
mod table;

pub use lobby::{Lobby, find_opponent};
pub use room::Room;
