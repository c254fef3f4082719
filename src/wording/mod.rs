//! A set's rules in English, for people and for the bots that read them.

pub mod english;
pub mod grants;
pub mod rules_text;
