//! The lab's results, for people and for spreadsheets.

mod figures;
pub mod sim;

pub use figures::heading;
