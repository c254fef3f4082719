//! `serve` and `join`, as real processes on the loopback address.

mod battles;
mod connections;
mod contract;
mod docs;
mod join;
mod join_mishaps;
mod lifetime;
mod owning;
mod secrets;
mod server;
mod users;
mod void_battles;
