//! The only user of Rhai: the sandbox, and the functions through which scripts reach a battle.

pub mod api;
mod bindings;
mod bot;
mod catches;
mod compiler;
mod host;
mod library;
pub mod linker;
pub mod lint;
mod rounding;
mod sandbox;
mod syntax_tree;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use bot::BotScript;
pub use host::obstacle;

use crate::battle::{Referee, Rulebook};
use crate::catalog::Catalog;

/// The stack that a thread needs to run any script that the limits allow.
pub const STACK_BYTES: usize = 16 << 20;

/// The set, ready for any number of threads.
pub fn rulebook(catalog: &Arc<Catalog>) -> Arc<Rulebook> {
    Arc::new(Rulebook::new(catalog, |catalog, script| host::program(catalog, script).ok()))
}

/// A referee for one thread, with Rhai for the scripts that are not compiled.
pub fn referee_of(rulebook: &Arc<Rulebook>) -> Referee {
    Referee::new(rulebook, Box::new(host::Host::new(rulebook)))
}

pub fn referee(catalog: &Arc<Catalog>) -> Referee {
    referee_of(&rulebook(catalog))
}
