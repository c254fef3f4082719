//! The lab's results, for people and for spreadsheets.

pub mod balance;
pub mod compare;
mod figures;
pub mod html;
pub mod optimize;
pub mod review;
pub mod round_robin;
pub mod sim;
pub mod tune;
pub mod why;

pub use figures::{heading, signed};
