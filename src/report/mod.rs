//! Renders plain results as text, CSV and HTML. Nothing here computes a result or prints one.

pub mod advice;
pub mod cards;
pub mod lab;
pub mod league;
mod table;

pub use table::{Cell, Table};
