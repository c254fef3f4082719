//! Measurements: many games in, one plain result out. Every result is a function of the content, the
//! players and the seed, however the games were shared among threads or machines.

pub mod balance;
mod basis;
pub mod compare;
mod crew;
mod equilibrium;
mod extent;
mod incident;
mod margin;
pub mod optimize;
mod pairing;
pub mod review;
mod schedule;
pub mod shard;
pub mod sim;
mod station;
mod stats;
mod subject;
mod told;
pub mod tune;
mod venue;
mod watched;
pub mod why;

pub use basis::{Basis, drawn_places};
pub use crew::{Crew, Progress, Status, Timing};
pub use extent::Extent;
pub use incident::{Incident, Replay};
pub use pairing::{Entrant, Pairing};
pub use shard::Shard;
pub use station::{Lineup, Station};
pub use stats::Score;
pub use subject::Subject;
pub use told::Told;
pub use venue::Venue;
