//! The keys of `[test.ID]`.

use super::Shape::{Id, List, Map, OrTable, Switch, Table, Text, Whole, Word};
use super::{CARDS, EFFECTS, Key, NUMBER, PLACES, SIGNED, Scope, Section, Shape, UNSIGNED, key};
use crate::catalog::{Flag, Keyword, Zone, limits};

const ROUNDS: Shape = Whole(0, limits::ROUNDS as i64);
const SEAT: Shape = Word(&["a", "b"]);
const COUNT: Shape = Whole(0, limits::CARDS_OF_A_SIDE as i64);

pub const TEST: &[Key] = &[
    Key { required: WITHOUT_POSITIONS, ..key("a", OrTable(&CARDS, SIDE), "Player a's cards, or side of a position.") },
    Key { required: WITHOUT_POSITIONS, ..key("b", OrTable(&CARDS, SIDE), "Player b's cards, or side of a position.") },
    key("turn", SEAT, "Who moves in the position (a).").only(Scope::MANA),
    key("rounds", ROUNDS, "The turns that are over in the position (0, or 1 if b moves).").only(Scope::MANA),
    key("moves", List(&Text, None), "The moves to play, such as \"play a1\"."),
    key("seed", Shape::Seed, "Feeds the dice (0)."),
    key("hands", Switch, "Whether hands are dealt, in the order of the lists (false: every card is at hand)."),
    key("patch", Shape::Patch, "Changes to the set, for this test alone."),
    key("expect", Table(EXPECT), "What the state holds after the moves."),
];

const WITHOUT_POSITIONS: Scope = Scope::CLASH.or(Scope::FIELD);

const PLACED_CARDS: Shape = List(&OrTable(&Id(Section::Card), PLACED_CARD), Some(limits::DECK_CARDS));

/// The lists of a position's side, in the order of their slots.
pub const PILES: [(&str, Zone); 6] = [
    ("field", Zone::Field),
    ("hand", Zone::Hand),
    ("deck", Zone::Deck),
    ("traps", Zone::Trap),
    ("dead", Zone::Dead),
    ("used", Zone::Used),
];

const SIDE: &[Key] = &[
    key("field", PLACED_CARDS, "The monsters on the field."),
    key("hand", PLACED_CARDS, "The cards in the hand."),
    key("deck", PLACED_CARDS, "The deck, drawn from its first card on. Without one, a draw does nothing."),
    key("traps", PLACED_CARDS, "The traps that are laid."),
    key("dead", PLACED_CARDS, "The monsters that have died."),
    key("used", PLACED_CARDS, "The cards that were cast or discarded."),
    key("hp", Whole(1, NUMBER), "The player's hp (`life`)."),
    key("max_hp", Whole(1, NUMBER), "The player's most hp (`max_life`, or `hp` if that is more)."),
    key("mana", UNSIGNED, "The mana that is left (`max_mana`)."),
    key("max_mana", UNSIGNED, "The mana of a whole turn (`mana`, or the most that the rules allow)."),
    Key { about: "All the player's effects, in place of those of `[player]`.", ..EFFECTS },
];

const PLACED_CARD: &[Key] = &[
    key("id", Id(Section::Card), "Which card it is.").needed(),
    key("cost", UNSIGNED, "Its cost, before auras."),
    key("element", Id(Section::Element), "Its element, before auras.").only(Scope::MONSTERS),
    key("attack", UNSIGNED, "Its attack, before auras.").only(Scope::MONSTERS),
    key("hp", Whole(1, NUMBER), "Its hit points (`max_hp`).").only(Scope::MONSTERS),
    key("max_hp", Whole(1, NUMBER), "Its most hit points, before auras.").only(Scope::MONSTERS),
    key("defense", UNSIGNED, "Its defense, before auras.").only(Scope::MONSTERS),
    Key { about: "All its effects, in place of the printed ones.", ..EFFECTS.only(Scope::MONSTERS) },
    key("flags", List(&Word(Flag::WORDS), None), "Flags beside the printed ones.").only(Scope::MONSTERS),
    key("lane", Whole(1, PLACES), "Its lane on the field (1).").only(Scope::MONSTERS),
    key("new", Switch, "Whether it came onto the field in this turn (false).").only(Scope::MONSTERS),
    key("attacks", Whole(0, 100), "The attacks that it has left in this turn (1).").only(Scope::MONSTERS),
];

const BY_SEAT: Shape = Table(&[key("a", SIGNED, "Player a's."), key("b", SIGNED, "Player b's.")]);

const EXPECT: &[Key] = &[
    key("rounds", ROUNDS, "Rounds completed."),
    key("over", Switch, "Whether the battle has ended."),
    key("winner", Word(&["a", "b", "draw"]), "Who won the battle."),
    key("turn", SEAT, "Who moves next."),
    key("players", Table(PLAYER_STATES), "The players, as a and b."),
    key("carry", BY_SEAT, "Each player's carry."),
    key("last", Table(LAST), "The latest round or attack."),
    key("cards", Map(&Table(CARD_STATE)), "Cards by slot, such as a1."),
    key("legal", List(&Text, None), "All the moves that can be played next, in any order."),
];

const PRESENT_EFFECTS: Key = key("effects", List(&Id(Section::Effect), None), "All its effects, in order.");
const AMOUNTS: Key = key("amounts", Map(&SIGNED), "The amounts of its effects.");
const PLAYER_STATE: Shape = Table(&[
    key("hp", UNSIGNED, "The player's hp now.").only(Scope::MANA),
    key("max_hp", UNSIGNED, "The player's most hp now.").only(Scope::MANA),
    key("mana", UNSIGNED, "The mana that is left.").only(Scope::MANA),
    key("max_mana", UNSIGNED, "The mana of a whole turn.").only(Scope::MANA),
    key("hand", COUNT, "How many cards are in the hand.").only(Scope::MANA),
    key("deck", COUNT, "How many cards are in the deck.").only(Scope::MANA),
    key("traps", COUNT, "How many traps are laid.").only(Scope::LINES),
    PRESENT_EFFECTS,
    AMOUNTS,
]);
const PLAYER_STATES: &[Key] = &[key("a", PLAYER_STATE, "Player a."), key("b", PLAYER_STATE, "Player b.")];

const LAST: &[Key] =
    &[key("result", Word(&["a", "b", "tie"]), "Who won it."), key("damage", BY_SEAT, "The damage that each dealt.")];

const CARD_STATE: &[Key] = &[
    key("id", Id(Section::Card), "Which card it is."),
    key("holder", SEAT, "Who holds it."),
    key("zone", Word(Zone::WORDS), "Where it is."),
    key("element", Id(Section::Element), "Its element now."),
    key("attack", UNSIGNED, "Its attack now."),
    key("hp", UNSIGNED, "Its hit points now.").only(Scope::LINES),
    key("max_hp", UNSIGNED, "Its most hit points now.").only(Scope::LINES),
    key("defense", UNSIGNED, "Its defense now.").only(Scope::LINES),
    key("cost", UNSIGNED, "Its cost now.").only(Scope::MANA),
    key("lane", Whole(1, PLACES), "Its lane on the field.").only(Scope::MANA),
    key("position", Whole(1, PLACES), "Its place in its lane.").only(Scope::MANA),
    key("can_attack", Switch, "Whether it can attack now.").only(Scope::MANA),
    PRESENT_EFFECTS,
    AMOUNTS,
    key("flags", List(&Word(Flag::WORDS), None), "All its flags, in any order."),
];
