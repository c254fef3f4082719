//! The lab's results, for people and for spreadsheets.

pub mod balance;
mod figures;
pub mod sim;
pub mod tune;

pub use figures::heading;
