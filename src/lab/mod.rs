//! Measurements: many games in, one plain result out. Every result is a function of the content, the
//! players and the seed, however the games were shared among threads or machines.

pub mod balance;
mod crew;
mod equilibrium;
mod pairing;
mod schedule;
pub mod sim;
mod station;
mod stats;
mod subject;
pub mod tune;
mod watched;

pub use crew::{Crew, Progress, Timing};
pub use pairing::{Entrant, Pairing};
pub use station::{Incident, Lineup, Replay, Station, Told};
pub use stats::Score;
pub use subject::Subject;
