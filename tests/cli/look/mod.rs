//! `sets`, `rules`, `card list|show|sheet` and `explain`.

mod cards;
mod explain;
mod sets;
mod sheet;
