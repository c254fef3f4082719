//! Every name that a card's script can use, for checks and editors. Those of the card language come from its
//! tables, and a test holds the sandbox to the rest.

use std::sync::LazyLock;

use crate::catalog::{self, Argument, Bodies, Keyword, ModeKind, Need, Needs, Property, Selector, Topic, Verb};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// A card or a player.
    Card,
    Cards,
    Battle,
    /// The constant `numbers`.
    Numbers,
    Int,
    Bool,
    Text,
    /// Text that names something.
    Named(Topic),
    /// An integer or a float.
    Number,
    /// A number from 0 to 1,000.
    Factor,
    Array,
    Any,
    Nothing,
}

#[derive(Clone, Copy, Debug)]
pub enum Word {
    Property(Property),
    Verb(Verb),
}

#[derive(Clone, Debug)]
pub struct Item {
    pub name: &'static str,
    /// What stands in front of its dot. A function's first argument may also stand in front of one.
    pub holder: Option<Type>,
    pub parameters: Vec<(&'static str, Type)>,
    pub gives: Type,
    pub needs: Needs,
    /// What it is, if it is a word of the card language that cards have.
    pub word: Option<Word>,
    pub summary: &'static str,
}

fn item(name: &'static str, gives: Type, summary: &'static str) -> Item {
    Item { name, holder: None, parameters: Vec::new(), gives, needs: Needs::NONE, word: None, summary }
}

impl Item {
    /// The sorts of card that have it.
    pub fn bodies(&self, mode: ModeKind) -> Bodies {
        match self.word {
            Some(Word::Property(property)) => property.bodies(mode),
            Some(Word::Verb(verb)) => verb.bodies(mode),
            None => Bodies::default(),
        }
    }

    fn of(self, holder: Type) -> Item {
        Item { holder: Some(holder), ..self }
    }

    fn taking(self, parameters: &[(&'static str, Type)]) -> Item {
        Item { parameters: parameters.into(), ..self }
    }

    fn needing(self, needs: Needs) -> Item {
        Item { needs, ..self }
    }
}

use Type::*;

pub static CONSTANTS: LazyLock<Vec<Item>> = LazyLock::new(|| {
    let singles = Selector::ALL.iter().filter(|selector| selector.is_single());
    let singles = singles.map(|single| item(single.word(), Card, single.row().summary).needing(single.row().needs));
    let others = [
        item("allies", Cards, "The cards of its own side."),
        item("foes", Cards, "The cards of the other side."),
        item("amount", Int, "The card's or the effect's amount.").needing(Needs::of(&[Need::Amount])),
        item("numbers", Numbers, "The `numbers` of the script's owner, as in `numbers.bite`."),
        item("battle", Battle, "The round, its result and the dice."),
    ];
    singles.chain(others).collect()
});

/// What is read without brackets. Strings have those of arrays.
pub static PROPERTIES: LazyLock<Vec<Item>> = LazyLock::new(|| {
    let of_arrays =
        [item("len", Int, "How many items or characters it has."), item("is_empty", Bool, "Whether it has none.")];
    properties().filter(|item| item.parameters.is_empty()).chain(of_arrays.map(|item| item.of(Array))).collect()
});

/// The methods of cards and of the battle, and the general functions.
pub static FUNCTIONS: LazyLock<Vec<Item>> = LazyLock::new(|| {
    let of_the_battle = [
        item("roll", Int, "A number from 1 to `sides`.").taking(&[("sides", Number)]),
        item("lasts", Nothing, "Makes the changes that follow last so many turns, or with 0 for good.")
            .taking(&[("turns", Number)]),
    ];
    let of_the_battle = of_the_battle.map(|item| item.of(Battle).needing(Needs::of(&[Need::Moment])));
    let queries = properties().filter(|item| !item.parameters.is_empty());
    Verb::ALL.iter().map(|&verb| method(verb)).chain(queries).chain(of_the_battle).chain(general()).collect()
});

fn properties() -> impl Iterator<Item = Item> {
    Property::ALL.iter().map(|property| {
        let row = property.row();
        let gives = match row.gives {
            catalog::Type::Number => Int,
            catalog::Type::Truth => Bool,
            catalog::Type::Text(topic) => Named(topic),
            catalog::Type::Cards => Cards,
        };
        let parameters = row.argument.map(|topic| (topic.noun(), Named(topic))).into_iter().collect();
        let item =
            Item { parameters, word: Some(Word::Property(*property)), ..item(property.word(), gives, row.summary) };
        item.of(if property.is_of_the_battle() { Battle } else { Card }).needing(row.needs)
    })
}

fn method(verb: Verb) -> Item {
    let parameters = match verb.argument() {
        Argument::Nothing => vec![],
        Argument::Number => vec![("n", Number)],
        Argument::Factor => vec![("factor", Factor)],
        Argument::Named(topic) => vec![(topic.noun(), Named(topic))],
        Argument::EffectAndNumber => vec![("effect", Named(Topic::Effect)), ("n", Number)],
        Argument::Other => vec![("other", Card)],
    };
    Item { parameters, word: Some(Word::Verb(verb)), ..item(verb.word(), Nothing, verb.row().summary) }
        .of(Card)
        .needing(verb.needs())
}

fn general() -> Vec<Item> {
    vec![
        item("min", Number, "The smaller of two numbers.").taking(&[("x", Number), ("y", Number)]),
        item("max", Number, "The larger of two numbers.").taking(&[("x", Number), ("y", Number)]),
        item("abs", Number, "A number without its sign.").taking(&[("x", Number)]),
        item("floor", Int, "Rounds down.").taking(&[("x", Number)]),
        item("ceiling", Int, "Rounds up.").taking(&[("x", Number)]),
        item("round", Int, "Rounds to the nearest integer, halves away from zero.").taking(&[("x", Number)]),
        item("to_int", Int, "Rounds toward zero.").taking(&[("x", Number)]),
        item("to_float", Number, "The same number as a float, so that `/` keeps the fraction.")
            .taking(&[("x", Number)]),
        item("to_string", Text, "A value as text.").taking(&[("value", Any)]),
        item("type_of", Text, "The name of a value's type.").taking(&[("value", Any)]),
        item("print", Nothing, "Adds a line to the battle's log.").taking(&[("value", Any)]),
        item("range", Any, "Counts from `from` up to, but not including, `to`.").taking(&[("from", Int), ("to", Int)]),
        item("range", Any, "Counts in steps.").taking(&[("from", Int), ("to", Int), ("step", Int)]),
        item("len", Int, "How many items an array or a map has, or characters a string.").taking(&[("items", Any)]),
        item("is_empty", Bool, "Whether an array, a map or a string has nothing in it.").taking(&[("items", Any)]),
        item("contains", Bool, "The same as `item in items`.").taking(&[("items", Any), ("item", Any)]),
        item("index_of", Int, "Where an item first is in an array, or -1.").taking(&[("items", Array), ("item", Any)]),
        item("push", Nothing, "Adds an item to the end of an array.").taking(&[("items", Array), ("item", Any)]),
        item("pop", Any, "Takes the last item out of an array.").taking(&[("items", Array)]),
        item("remove", Any, "Takes the item at an index out of an array.").taking(&[("items", Array), ("index", Int)]),
        item("reverse", Nothing, "Turns an array round.").taking(&[("items", Array)]),
        item("keys", Array, "A map's keys, in order.").taking(&[("map", Any)]),
    ]
}
