//! The only user of Rhai: the sandbox, and the functions through which scripts reach a battle.

pub mod api;
mod bindings;
mod bot;
mod catches;
mod compiled;
mod host;
mod library;
pub mod lint;
mod sandbox;
#[cfg(test)]
mod tests;
mod traced;

use std::sync::Arc;

pub use bot::BotScript;
pub use host::compile;

use crate::battle::Referee;
use crate::catalog::Catalog;

/// The stack that a thread needs to run any script that the limits allow.
pub const STACK_BYTES: usize = 16 << 20;

/// A referee for one thread, with Rhai to run the set's scripts.
pub fn referee(catalog: &Arc<Catalog>) -> Referee {
    Referee::new(catalog, |run| Box::new(host::RhaiHost::new(catalog, run)))
}
