//! Every name that a card's script can use, for checks and editors. A test holds the sandbox to it.
//! The verbs are methods of a card too; `catalog::Verb` lists those.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Card,
    Cards,
    Battle,
    Int,
    Bool,
    Text,
    /// An integer or a float.
    Number,
    Array,
    Any,
    Nothing,
}

#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub name: &'static str,
    /// Without the card or battle in front of the dot. A function's first argument may also stand in front of one.
    pub parameters: &'static [(&'static str, Type)],
    pub gives: Type,
    pub is_field_only: bool,
    pub summary: &'static str,
}

const fn item(name: &'static str, gives: Type, summary: &'static str) -> Item {
    Item { name, parameters: &[], gives, is_field_only: false, summary }
}

impl Item {
    const fn of(self, parameters: &'static [(&'static str, Type)]) -> Item {
        Item { parameters, ..self }
    }

    const fn in_field(self) -> Item {
        Item { is_field_only: true, ..self }
    }
}

use Type::*;

pub const CONSTANTS: &[Item] = &[
    item("me", Card, "The card whose script runs."),
    item("foe", Card, "The card that it meets."),
    item("target", Card, "The monster that a magic card is cast on.").in_field(),
    item("allies", Cards, "The cards of its own side."),
    item("foes", Cards, "The cards of the other side."),
    item("amount", Int, "The card's or the effect's amount."),
    item("battle", Battle, "The round, its result and the dice."),
];

pub const CARD_PROPERTIES: &[Item] = &[
    item("id", Text, "The card's id, as it was defined."),
    item("name", Text, "The card's name."),
    item("kind", Text, "\"monster\" or \"magic\"."),
    item("race", Text, "The race's id, or \"\" without one."),
    item("element", Text, "The id of its present element."),
    item("attack", Int, "Its present attack."),
    item("damage", Int, "What `me` or `foe` deals, in the `damage` and `after` steps."),
    item("hp", Int, "Its present hp.").in_field(),
    item("max_hp", Int, "The most hp that it can have.").in_field(),
    item("defense", Int, "What it takes off an attack.").in_field(),
    item("position", Int, "Its place in its line, from 1.").in_field(),
    item("is_active", Bool, "Whether it is on the field.").in_field(),
    item("is_dead", Bool, "Whether it has 0 hp.").in_field(),
];

pub const CARD_QUERIES: &[Item] = &[
    item("has_effect", Bool, "Whether the card has the effect.").of(&[("effect", Text)]),
    item("stacks", Int, "The effect's amount on the card, or 0.").of(&[("effect", Text)]),
];

pub const BATTLE_PROPERTIES: &[Item] = &[
    item("round", Int, "The round being played, from 1."),
    item("result", Text, "\"won\", \"lost\" or \"tie\", in the `after` step."),
    item("excess", Int, "The winner's spare damage, in the `after` step."),
    item("role", Text, "\"attacker\" or \"defender\", in an attack.").in_field(),
];

pub const BATTLE_METHODS: &[Item] = &[item("roll", Int, "A number from 1 to `sides`.").of(&[("sides", Number)])];

/// Properties of arrays and strings.
pub const COLLECTION_PROPERTIES: &[Item] =
    &[item("len", Int, "How many items or characters it has."), item("is_empty", Bool, "Whether it has none.")];

pub const FUNCTIONS: &[Item] = &[
    item("min", Number, "The smaller of two numbers.").of(&[("x", Number), ("y", Number)]),
    item("max", Number, "The larger of two numbers.").of(&[("x", Number), ("y", Number)]),
    item("abs", Number, "A number without its sign.").of(&[("x", Number)]),
    item("floor", Int, "Rounds down.").of(&[("x", Number)]),
    item("ceiling", Int, "Rounds up.").of(&[("x", Number)]),
    item("round", Int, "Rounds to the nearest integer, halves away from zero.").of(&[("x", Number)]),
    item("to_int", Int, "Rounds toward zero.").of(&[("x", Number)]),
    item("to_float", Number, "The same number as a float, so that `/` keeps the fraction.").of(&[("x", Number)]),
    item("to_string", Text, "A value as text.").of(&[("value", Any)]),
    item("type_of", Text, "The name of a value's type.").of(&[("value", Any)]),
    item("print", Nothing, "Adds a line to the battle's log.").of(&[("value", Any)]),
    item("range", Any, "Counts from `from` up to, but not including, `to`.").of(&[("from", Int), ("to", Int)]),
    item("range", Any, "Counts in steps.").of(&[("from", Int), ("to", Int), ("step", Int)]),
    item("len", Int, "How many items an array or a map has, or characters a string.").of(&[("items", Any)]),
    item("is_empty", Bool, "Whether an array, a map or a string has nothing in it.").of(&[("items", Any)]),
    item("contains", Bool, "The same as `item in items`.").of(&[("items", Any), ("item", Any)]),
    item("index_of", Int, "Where an item first is in an array, or -1.").of(&[("items", Array), ("item", Any)]),
    item("push", Nothing, "Adds an item to the end of an array.").of(&[("items", Array), ("item", Any)]),
    item("pop", Any, "Takes the last item out of an array.").of(&[("items", Array)]),
    item("remove", Any, "Takes the item at an index out of an array.").of(&[("items", Array), ("index", Int)]),
    item("reverse", Nothing, "Turns an array round.").of(&[("items", Array)]),
    item("keys", Array, "A map's keys, in order.").of(&[("map", Any)]),
];
