//! Every table and key of the card format, as data. The loader checks against it, and `schema` exports it.

use std::sync::LazyLock;

use crate::catalog::{
    Argument, ElementsRule, Flag, Keyword, Kind, ModeKind, Role, Step, TargetSide, Verb, Verdict, Who, keywords, limits,
};

/// The newest `[set] schema` that this release reads.
pub const SCHEMA: i64 = 1;

keywords! {
    /// A top-level table.
    Section {
        Set = "set",
        Rules = "rules",
        Economy = "economy",
        Element = "element",
        Race = "race",
        Effect = "effect",
        Card = "card",
        Deck = "deck",
        Test = "test",
    }
}

impl Section {
    /// Unlike ids and values, keys are spelled exactly.
    pub fn named(key: &str) -> Option<Section> {
        Section::ALL.iter().copied().find(|section| section.word() == key)
    }

    /// Whether it holds one table for each id, and not keys of its own.
    pub fn has_ids(self) -> bool {
        self >= Section::Element
    }

    pub fn keys(self) -> &'static [Key] {
        [SET, RULES, ECONOMY, ELEMENT, RACE, EFFECT, CARD, DECK, TEST][self as usize]
    }
}

/// A choice among the four sorts of card; for other tables, among the modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope(u8);

impl Scope {
    pub const NONE: Scope = Scope(0);
    pub const ALL: Scope = Scope(0b1111);
    const CLASH: Scope = Scope(0b0011);
    const FIELD: Scope = Scope(0b1100);
    const MONSTERS: Scope = Scope(0b0101);
    const MAGIC: Scope = Scope(0b1010);
    const FIGHTERS: Scope = Scope(0b0111);
    const CLASH_MAGIC: Scope = Scope(0b0010);
    const FIELD_MONSTERS: Scope = Scope(0b0100);
    const FIELD_MAGIC: Scope = Scope(0b1000);

    pub fn of(mode: ModeKind, kind: Option<Kind>) -> Scope {
        let of_mode = if mode == ModeKind::Clash { Scope::CLASH } else { Scope::FIELD };
        let of_kind =
            kind.map_or(Scope::ALL, |kind| if kind == Kind::Monster { Scope::MONSTERS } else { Scope::MAGIC });
        Scope(of_mode.0 & of_kind.0)
    }

    pub fn overlaps(self, other: Scope) -> bool {
        self.0 & other.0 != 0
    }

    pub fn covers(self, other: Scope) -> bool {
        self.0 & other.0 == other.0
    }

    /// Completes "this key is only for …".
    pub fn phrase(self) -> &'static str {
        match self {
            Scope::CLASH => "clash mode",
            Scope::FIELD => "field mode",
            Scope::MONSTERS => "monsters",
            Scope::MAGIC => "magic cards",
            Scope::FIGHTERS => "monsters, and magic cards in clash mode",
            Scope::CLASH_MAGIC => "magic cards in clash mode",
            Scope::FIELD_MONSTERS => "monsters in field mode",
            Scope::FIELD_MAGIC => "magic cards in field mode",
            _ => "any card",
        }
    }
}

/// What a key takes.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Text,
    Switch,
    /// Only `true`.
    True,
    Whole(i64, i64),
    Factor,
    /// A whole number, or a word that stands for one.
    Quantity,
    Seed,
    Word(&'static [&'static str]),
    Id(Section),
    /// With at most this many items, if there is a limit.
    List(&'static Shape, Option<usize>),
    OneOrMore(&'static Shape),
    Table(&'static [Key]),
    /// A table whose keys are the author's.
    Map(&'static Shape),
    /// An effect's id, or a table of one id and its amount.
    CardEffect,
    Rule,
    Patch,
}

#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub name: &'static str,
    pub shape: Shape,
    pub about: &'static str,
    pub scope: Scope,
    pub required: Scope,
    /// The key that this one takes the place of. A table holds at most one of the two.
    pub instead_of: Option<&'static str>,
}

impl Key {
    /// The name that it shares with its alternative.
    pub fn slot(&self) -> &'static str {
        self.instead_of.unwrap_or(self.name)
    }

    const fn only(self, scope: Scope) -> Key {
        Key { scope, ..self }
    }

    /// Required wherever it is allowed.
    const fn needed(self) -> Key {
        Key { required: self.scope, ..self }
    }

    const fn instead_of(self, name: &'static str) -> Key {
        Key { instead_of: Some(name), ..self }
    }
}

const fn key(name: &'static str, shape: Shape, about: &'static str) -> Key {
    Key { name, shape, about, scope: Scope::ALL, required: Scope::NONE, instead_of: None }
}

use Shape::{Factor, Id, List, Map, OneOrMore, Switch, Table, Text, Whole, Word};

const NUMBER: i64 = limits::NUMBER as i64;
const DECK_CARDS: i64 = limits::DECK_CARDS as i64;
const FIELD_MONSTERS: i64 = limits::FIELD_MONSTERS as i64;
pub const SIGNED: Shape = Whole(-NUMBER, NUMBER);
const UNSIGNED: Shape = Whole(0, NUMBER);
const CREDITS: Shape = Whole(0, 1_000_000_000);
const ELEMENTS: Shape = List(&Id(Section::Element), None);
const CARDS: Shape = List(&Id(Section::Card), Some(limits::DECK_CARDS));

const NAME: Key = key("name", Text, "The name that players see; the id by default.");
const DESCRIPTION: Key = key("description", Text, "Text for players.");
const RULE_LIST: Key = key("rules", List(&Shape::Rule, Some(limits::RULES)), "What it does, and in which step.");
const FLAGS: Key = key("flags", List(&Word(Flag::WORDS), None), "Properties that a card has through it.");
const SCRIPT: Key = key("script", Text, "The path of a Rhai file under scripts/.");
const CODE: Key = key("code", Text, "Rhai statements, in place of a script file.").instead_of("script");

const SET: &[Key] = &[
    key("mode", Word(ModeKind::WORDS), "The game that the set is played in.").needed(),
    NAME,
    DESCRIPTION,
    key("schema", Whole(1, SCHEMA), "The version of the card format (1)."),
];

const RULES: &[Key] = &[
    key("deck", Whole(1, DECK_CARDS), "Cards in a deck (4).").only(Scope::CLASH),
    key("monsters", Whole(1, FIELD_MONSTERS), "Monsters in a deck (3).").only(Scope::FIELD),
    key("magic", Whole(0, DECK_CARDS - 1), "Magic cards in a deck (5).").only(Scope::FIELD),
    key("hand", Whole(0, DECK_CARDS), "Cards in a hand (clash 2, field 3)."),
    key("max_rounds", Whole(1, limits::ROUNDS as i64), "Rounds until a draw (clash 100, field 200)."),
    key("strong", Factor, "The factor for a strong element (clash 2, field 1.5)."),
    key("weak", Factor, "The factor for a weak element (clash 0.5, field 0.7)."),
    key("elements", Word(ElementsRule::WORDS), "When element factors count (always).").only(Scope::CLASH),
];

const ECONOMY: &[Key] = &[
    key("start_credits", CREDITS, "A new player's credits (10)."),
    key("start_elo", SIGNED, "A new player's Elo (100)."),
    key("pack_price", CREDITS, "Credits for a pack (2)."),
    key("pack_size", Whole(1, limits::CARDS as i64), "Cards in a pack (4)."),
    key("win_credits", CREDITS, "Credits for a win (1)."),
    key("win_elo", SIGNED, "Elo added for a win (5)."),
    key("loss_elo", SIGNED, "Elo added for a loss (-10)."),
    key("starter", Id(Section::Deck), "The deck that new players get."),
];

const ELEMENT: &[Key] = &[
    key("strong", ELEMENTS, "The elements that it hits harder."),
    key("weak", ELEMENTS, "The elements that it hits softer."),
    NAME,
    key("color", Text, "Its colour on cards, such as \"#d9480f\"."),
];

const RACE: &[Key] = &[RULE_LIST, FLAGS, NAME, DESCRIPTION];

const EFFECT: &[Key] =
    &[RULE_LIST, FLAGS, key("amount", SIGNED, "Its amount on a card that names none (0)."), NAME, DESCRIPTION];

const CARD: &[Key] = &[
    key("kind", Word(Kind::WORDS), "Whether it is a monster or magic.").needed(),
    NAME,
    DESCRIPTION,
    key("image", Text, "The path of a picture inside the game folder."),
    key("price", CREDITS, "Its price in the shop; without one it is not sold singly."),
    key("collectible", Switch, "Whether packs, random decks and measurements draw on it (true)."),
    key("element", Id(Section::Element), "Its element.").only(Scope::FIGHTERS).needed(),
    key("attack", UNSIGNED, "How hard it hits.").only(Scope::FIGHTERS).needed(),
    key("damage", UNSIGNED, "Another name for attack.").only(Scope::FIGHTERS).instead_of("attack"),
    key("race", Id(Section::Race), "Its race.").only(Scope::MONSTERS),
    key("effects", List(&Shape::CardEffect, Some(limits::EFFECTS_ON_A_CARD)), "Its effects.").only(Scope::FIGHTERS),
    RULE_LIST.only(Scope::FIGHTERS),
    key("hp", Whole(1, NUMBER), "Its hit points, and their maximum.").only(Scope::FIELD_MONSTERS).needed(),
    key("defense", UNSIGNED, "Taken off each attack on it (0).").only(Scope::FIELD_MONSTERS),
    Key { required: Scope::FIELD_MAGIC, ..SCRIPT.only(Scope::MAGIC) },
    CODE.only(Scope::MAGIC),
    key("amount", SIGNED, "The number that its own rules and script get (0)."),
    key("on", Word(Step::WORDS), "The step in which its script runs (before).").only(Scope::CLASH_MAGIC),
    key("target", Word(TargetSide::WORDS), "The side that it is cast on.").only(Scope::FIELD_MAGIC).needed(),
    key("position", Whole(1, FIELD_MONSTERS), "The only position that it can be cast on.").only(Scope::FIELD_MAGIC),
];

const DECK: &[Key] = &[key("cards", CARDS, "Its cards, each once.").needed(), NAME, DESCRIPTION];

pub const CARD_TESTS: &[Key] = &[
    key("id", OneOrMore(&Id(Section::Card)), "It is one of these cards."),
    key("kind", OneOrMore(&Word(Kind::WORDS)), "It is of this kind."),
    key("race", OneOrMore(&Id(Section::Race)), "It is of one of these races."),
    key("element", OneOrMore(&Id(Section::Element)), "It has one of these elements."),
    key("effect", OneOrMore(&Id(Section::Effect)), "It has one of these effects."),
];

pub const CONDITION: &[Key] = &[
    key("me", Table(CARD_TESTS), "Tests on the card whose rule this is."),
    key("foe", Table(CARD_TESTS), "Tests on the card that it meets."),
    key("result", OneOrMore(&Word(Verdict::WORDS)), "How it went for this card; only in the after step."),
    key("role", OneOrMore(&Word(Role::WORDS)), "This card's part in the attack.").only(Scope::FIELD),
];

pub static RULE: LazyLock<Vec<Key>> = LazyLock::new(|| {
    let verb = |verb: &Verb| {
        let shape = match verb.argument() {
            Argument::Nothing => Shape::True,
            Argument::Number => Shape::Quantity,
            Argument::Factor => Factor,
            Argument::Element => Id(Section::Element),
            Argument::Effect => Id(Section::Effect),
            Argument::EffectAndNumber => Map(&Shape::Quantity),
        };
        key(verb.word(), shape, verb.summary())
    };
    let frame = [
        key("on", Word(Step::WORDS), "The step in which the rule runs.").needed(),
        key("if", Table(CONDITION), "The rule runs when all these tests hold."),
        key("unless", Table(CONDITION), "The rule does not run when all these tests hold."),
        key("to", Word(Who::WORDS), "The card that the verb is aimed at (me)."),
    ];
    frame.into_iter().chain(Verb::ALL.iter().map(verb)).chain([SCRIPT, CODE]).collect()
});

const TEST: &[Key] = &[
    key("a", CARDS, "Player a's cards.").needed(),
    key("b", CARDS, "Player b's cards.").needed(),
    key("moves", List(&Text, None), "The moves to play, such as \"play a1\"."),
    key("seed", Shape::Seed, "Feeds the dice (0)."),
    key("patch", Shape::Patch, "Changes to the set, for this test alone."),
    key("expect", Table(EXPECT), "What the state holds after the moves."),
];

const BY_SEAT: Shape = Table(&[key("a", SIGNED, "Player a's."), key("b", SIGNED, "Player b's.")]);

const EXPECT: &[Key] = &[
    key("rounds", Whole(0, limits::ROUNDS as i64), "Rounds completed."),
    key("over", Switch, "Whether the battle has ended."),
    key("winner", Word(&["a", "b", "draw"]), "Who won the battle."),
    key("carry", BY_SEAT, "Each player's carry."),
    key("last", Table(LAST), "The latest round or attack."),
    key("cards", Map(&Table(CARD_STATE)), "Cards by slot, such as a1."),
    key("legal", List(&Text, None), "All the moves that can be played next, in any order."),
];

const LAST: &[Key] =
    &[key("result", Word(&["a", "b", "tie"]), "Who won it."), key("damage", BY_SEAT, "The damage that each dealt.")];

const CARD_STATE: &[Key] = &[
    key("id", Id(Section::Card), "Which card it is."),
    key("holder", Word(&["a", "b"]), "Who holds it."),
    key("zone", Word(&["deck", "hand", "gone", "reserve", "field", "dead", "used"]), "Where it is."),
    key("element", Id(Section::Element), "Its element now."),
    key("attack", UNSIGNED, "Its attack now."),
    key("hp", UNSIGNED, "Its hit points now.").only(Scope::FIELD),
    key("max_hp", UNSIGNED, "Its most hit points now.").only(Scope::FIELD),
    key("defense", UNSIGNED, "Its defense now.").only(Scope::FIELD),
    key("effects", List(&Id(Section::Effect), None), "All its effects, in order."),
    key("amounts", Map(&SIGNED), "The amounts of its effects."),
];
