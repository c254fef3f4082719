//! The sizes that a set and a battle may reach.

/// The largest battle number. Amounts and carry may be as far below zero.
pub const NUMBER: i32 = 1_000_000;
pub const FACTOR: i32 = 1_000;
pub const ROUNDS: u32 = 10_000;

pub const CARDS: usize = 50_000;
/// Elements, races, effects and tags: this many of each.
pub const DEFINITIONS: usize = 1_000;
pub const DECK_CARDS: usize = 60;
/// The living monsters of one side, where there is a reserve.
pub const FIELD_MONSTERS: usize = 7;
/// The places in all the lanes of one side.
pub const PLACES: usize = 32;
/// A deck and all the cards that are made for its side. Beyond this no more are made.
pub const CARDS_OF_A_SIDE: usize = 120;
pub const EFFECTS_ON_A_CARD: usize = 16;
/// Rules in one effect, race or card.
pub const RULES: usize = 32;
/// Of one card: its targets; its options, and its abilities; its named numbers.
pub const TARGETS: usize = 3;
pub const CHOICES: usize = 8;
pub const NUMBERS: usize = 16;

/// After so many moves a turn can only be ended.
pub const MOVES_IN_A_TURN: u8 = 100;
/// The events and strikes that one move or round may set off.
pub const EVENTS: u32 = 1_000;
/// The changes with `lasts` that hold at one time.
pub const LASTING_CHANGES: usize = 1_000;
/// How often auras are worked out again, each time with the effects that they gave the last time.
pub const AURA_PASSES: usize = 8;

pub const FILE_BYTES: usize = 32 << 20;
pub const SCRIPT_BYTES: usize = 64 << 10;
/// The library's functions, each counted once for every script that calls it.
pub const BORROWED_BYTES: usize = 16 << 20;

pub const RUN_OPERATIONS: u32 = 50_000;
pub const CALL_DEPTH: usize = 32;
pub const STRING_BYTES: usize = 1 << 10;
pub const COLLECTION_ITEMS: usize = 1_000;
pub const BATTLE_OPERATIONS: u32 = 5_000_000;
pub const BATTLE_PRINTED_BYTES: u32 = 64 << 10;
