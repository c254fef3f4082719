//! Measurements: many games in, one plain result out. Every result is a function of the content, the
//! players and the seed, however the games were shared among threads or machines.

pub mod balance;
pub mod compare;
mod crew;
mod equilibrium;
mod extent;
pub mod optimize;
mod pairing;
mod schedule;
pub mod shard;
pub mod sim;
mod station;
mod stats;
mod subject;
pub mod tune;
mod watched;

pub use crew::{Crew, Progress, Timing};
pub use extent::Extent;
pub use pairing::{Entrant, Pairing};
pub use shard::Shard;
pub use station::{Incident, Lineup, Replay, Station, Told};
pub use stats::Score;
pub use subject::Subject;
