//! `serve` and `join`, as real processes on the loopback address.

mod battles;
mod connections;
mod contract;
mod database_trouble;
mod docs;
mod join;
mod join_mishaps;
mod language;
mod lifetime;
mod owning;
mod proxies;
mod secrets;
mod server;
mod siege;
mod stand_in;
mod users;
mod void_battles;
