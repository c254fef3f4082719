//! `sets`, `rules`, `card list|show|sheet` and `explain`.

mod advice;
mod cards;
mod explain;
mod sets;
mod sheet;
mod siege;
