//! duelsmith is a card-battle workbench. Its interface is the command line: the commands, their JSON
//! and the card format are stable, and the modules of this library are private.
//!
//! A module imports only from those listed above it. `docs/architecture.md` says what each one knows.

#![cfg_attr(
    not(feature = "net"),
    allow(
        dead_code,
        unused_imports,
        reason = "only `serve` and `join` use some items; the default build finds dead ones"
    )
)]

// The core: no files, clock, printing, threads or global randomness.
mod text;

mod rng;

mod order;

mod catalog;

mod wording;

mod battle;

mod mode;

mod bot;

mod game;

// Adapters.
mod save;

mod script;

mod content;

mod store;

mod training;

mod outside;

// Uses.
mod lint;

mod authoring;

mod lab;

mod league;

mod report;

#[cfg(feature = "net")]
mod net;

mod cli;

#[cfg(fuzzing)]
pub mod fuzz;

pub use cli::main;
