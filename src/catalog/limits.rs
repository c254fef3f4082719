//! The sizes that a set and a battle may reach.

/// The largest battle number. Amounts and carry may be as far below zero.
pub const NUMBER: i32 = 1_000_000;
pub const FACTOR: i32 = 1_000;
pub const ROUNDS: u32 = 10_000;

pub const CARDS: usize = 50_000;
/// Elements, races and effects: this many of each.
pub const DEFINITIONS: usize = 1_000;
pub const DECK_CARDS: usize = 60;
pub const FIELD_MONSTERS: usize = 7;
pub const EFFECTS_ON_A_CARD: usize = 16;
/// Rules in one effect, race or card.
pub const RULES: usize = 32;

pub const FILE_BYTES: usize = 32 << 20;
pub const SCRIPT_BYTES: usize = 64 << 10;

pub const RUN_OPERATIONS: u32 = 50_000;
pub const CALL_DEPTH: usize = 32;
pub const STRING_BYTES: usize = 1 << 10;
pub const COLLECTION_ITEMS: usize = 1_000;
pub const BATTLE_OPERATIONS: u32 = 5_000_000;
pub const BATTLE_PRINTED_BYTES: u32 = 64 << 10;
