//! Every table and key of the card format, as data. The loader checks against it, and `schema` exports it.

mod test_table;

use std::sync::LazyLock;

pub use test_table::PILES;
use test_table::TEST;

use crate::catalog::{
    Argument, Comparison, ElementsRule, Flag, Keyword, Kind, ModeKind, Needs, Property, Role, Selector, Step,
    TargetSide, Topic, Type, Verb, Verdict, Whose, keywords, limits,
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
        Player = "player",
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
        [SET, RULES, ECONOMY, ELEMENT, RACE, EFFECT, CARD, DECK, PLAYER, TEST][self as usize]
    }
}

/// A choice among the kinds of card of each mode; for other tables, among the modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope(u8);

impl Scope {
    pub const NONE: Scope = Scope(0);
    pub const ALL: Scope = Scope::MONSTERS.or(Scope::MAGIC);
    const MONSTERS: Scope = Scope(0b01_01_01);
    const MAGIC: Scope = Scope(0b10_10_10);
    const CLASH: Scope = Scope::of_mode(ModeKind::Clash);
    const FIELD: Scope = Scope::of_mode(ModeKind::Field);
    const MANA: Scope = Scope::of_mode(ModeKind::Siege);
    const LINES: Scope = Scope::FIELD.or(Scope::MANA);
    const FIGHTERS: Scope = Scope::MONSTERS.or(Scope::CLASH);
    const WITH_HP: Scope = Scope::MONSTERS.and(Scope::LINES);
    const SPELLS: Scope = Scope::MAGIC.and(Scope::LINES);

    const fn of_mode(mode: ModeKind) -> Scope {
        Scope(0b11 << (2 * mode as u8))
    }

    const fn or(self, other: Scope) -> Scope {
        Scope(self.0 | other.0)
    }

    const fn and(self, other: Scope) -> Scope {
        Scope(self.0 & other.0)
    }

    pub fn of(mode: ModeKind, kind: Option<Kind>) -> Scope {
        let of_kind = |kind| if kind == Kind::Monster { Scope::MONSTERS } else { Scope::MAGIC };
        Scope::of_mode(mode).and(kind.map_or(Scope::ALL, of_kind))
    }

    /// The modes in which a word with these needs exists.
    fn needing(needs: Needs) -> Scope {
        let modes = ModeKind::ALL.iter().filter(|&&mode| needs.exist_in(mode));
        modes.fold(Scope::NONE, |all, &mode| all.or(Scope::of_mode(mode)))
    }

    pub fn overlaps(self, other: Scope) -> bool {
        self.0 & other.0 != 0
    }

    pub fn covers(self, other: Scope) -> bool {
        self.0 & other.0 == other.0
    }

    /// Completes "this key is only for …".
    pub fn phrase(self) -> String {
        let [of_monsters, of_magic] = [Kind::Monster, Kind::Magic].map(|kind| {
            let modes = ModeKind::ALL.iter().filter(|&&mode| self.covers(Scope::of(mode, Some(kind))));
            Vec::from_iter(modes.map(|mode| mode.word()))
        });
        if of_monsters == of_magic {
            return format!("{} mode", of_magic.join(" and "));
        }
        let part = |(cards, modes): (&str, Vec<&str>)| match modes.len() {
            0 => None,
            count if count == ModeKind::ALL.len() => Some(cards.to_owned()),
            _ => Some(format!("{cards} in {} mode", modes.join(" and "))),
        };
        let parts = [("monsters", of_monsters), ("magic cards", of_magic)].into_iter().filter_map(part);
        Vec::from_iter(parts).join(", and ")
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
    /// A whole number, a word that stands for one, or a [`Part::Formula`].
    Quantity,
    /// A quantity to equal, or a [`Part::Comparison`]. Where `true`, also `highest` or `lowest`.
    Comparison(bool),
    Seed,
    /// Text, a number or a switch.
    Scalar,
    Word(&'static [&'static str]),
    Id(Section),
    Tag,
    /// With at most this many items, if there is a limit.
    List(&'static Shape, Option<usize>),
    OneOrMore(&'static Shape),
    Table(&'static [Key]),
    /// That, or a table that says more.
    OrTable(&'static Shape, &'static [Key]),
    /// A table whose keys are the author's.
    Map(&'static Shape),
    /// An effect's id, or a table of one id and its amount.
    CardEffect,
    /// A side, a [`Part::Target`], or a list of those.
    Targets,
    Part(Part),
    Patch,
}

keywords! {
    /// A table whose keys come from the language's tables.
    Part {
        Rule = "rule",
        Condition = "condition",
        Count = "count",
        CardTests = "card_tests",
        Filter = "filter",
        Target = "target",
        Comparison = "comparison",
        Formula = "formula",
    }
}

impl Part {
    pub fn keys(self) -> &'static [Key] {
        static KEYS: LazyLock<Vec<Vec<Key>>> = LazyLock::new(|| Part::ALL.iter().map(|&part| keys_of(part)).collect());
        &KEYS[self as usize]
    }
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

use Shape::{Factor, Id, List, Map, OneOrMore, Quantity, Switch, Table, Text, Whole, Word};

const NUMBER: i64 = limits::NUMBER as i64;
const DECK_CARDS: i64 = limits::DECK_CARDS as i64;
const FIELD_MONSTERS: i64 = limits::FIELD_MONSTERS as i64;
const PLACES: i64 = limits::PLACES as i64;
pub const SIGNED: Shape = Whole(-NUMBER, NUMBER);
const UNSIGNED: Shape = Whole(0, NUMBER);
const CREDITS: Shape = Whole(0, 1_000_000_000);
const ELEMENTS: Shape = List(&Id(Section::Element), None);
const CARDS: Shape = List(&Id(Section::Card), Some(limits::DECK_CARDS));

const NAME: Key = key("name", Text, "The name that players see; the id by default.");
const DESCRIPTION: Key = key("description", Text, "Text for players.");
const RULE_LIST: Key = key("rules", List(&Shape::Part(Part::Rule), Some(limits::RULES)), "What it does, and when.");
const FLAGS: Key = key("flags", List(&Word(Flag::WORDS), None), "Properties that a card has through it.");
const EFFECTS: Key = key("effects", List(&Shape::CardEffect, Some(limits::EFFECTS_ON_A_CARD)), "Its effects.");
const NUMBERS: Key = key("numbers", Map(&SIGNED), "Numbers by name, for its rules, its scripts and its text.");
const TARGETS: Key = key("target", Shape::Targets, "The cards that its move names.");
const ABILITIES: Key = key("abilities", Map(&Table(CHOICE)), "What it can do as a `use` move, by id.");
const POSITION: Key =
    key("position", Whole(1, FIELD_MONSTERS), "The only position that it can be aimed at.").only(Scope::FIELD);
const SCRIPT: Key = key("script", Text, "The path of a Rhai file under scripts/.");
const CODE: Key = key("code", Text, "Rhai statements, in place of a script file.").instead_of("script");

const SET: &[Key] = &[
    key("mode", Word(ModeKind::WORDS), "The game that the set is played in.").needed(),
    NAME,
    DESCRIPTION,
    key("library", Text, "The path of a Rhai file under scripts/, whose functions all scripts can call."),
    key("schema", Whole(1, SCHEMA), "The version of the card format (1)."),
];

const RULES: &[Key] = &[
    key("deck", Whole(1, DECK_CARDS), "Cards in a deck (clash 4, siege 30).").only(Scope::CLASH.or(Scope::MANA)),
    key("monsters", Whole(1, FIELD_MONSTERS), "Monsters in a deck (3).").only(Scope::FIELD),
    key("magic", Whole(0, DECK_CARDS - 1), "Magic cards in a deck (5).").only(Scope::FIELD),
    key("copies", Whole(1, DECK_CARDS), "How often a deck may hold one card (1, siege 2)."),
    key("hand", Whole(0, DECK_CARDS), "Cards in a hand (clash 2, field 3); in siege, a's opening hand (3)."),
    key("second_hand", Whole(0, DECK_CARDS), "The second player's opening hand (`hand` + 1).").only(Scope::MANA),
    key("draws", Whole(0, DECK_CARDS), "Cards drawn as each turn begins (1).").only(Scope::MANA),
    key("max_hand", Whole(1, DECK_CARDS), "The largest hand; any further card is discarded (10).").only(Scope::MANA),
    key("life", Whole(1, NUMBER), "A player's hp at the start (30).").only(Scope::MANA),
    key("max_life", Whole(1, NUMBER), "The hp at which a player's healing stops (`life`).").only(Scope::MANA),
    key("start_mana", UNSIGNED, "A player's max mana before the first turn's growth (0).").only(Scope::MANA),
    key("mana_growth", UNSIGNED, "Max mana gained as each turn begins (1).").only(Scope::MANA),
    key("max_mana", UNSIGNED, "The max mana at which all growth stops (10).").only(Scope::MANA),
    key("lanes", Whole(1, PLACES), "Lanes of the field (1).").only(Scope::MANA),
    key("lane_size", Whole(1, PLACES), "Monsters that a player can have in one lane (7).").only(Scope::MANA),
    key("open_decks", Switch, "Whether players know each other's deck lists (false).").only(Scope::MANA),
    key("max_rounds", Whole(1, limits::ROUNDS as i64), "Rounds until a draw (200, clash 100)."),
    key("strong", Factor, "The factor for a strong element (1.5, clash 2)."),
    key("weak", Factor, "The factor for a weak element (0.7, clash 0.5)."),
    key("elements", Word(ElementsRule::WORDS), "When element factors count (always).").only(Scope::CLASH),
];

const ECONOMY: &[Key] = &[
    key("start_credits", CREDITS, "A new player's credits (10)."),
    key("start_elo", SIGNED, "A new player's Elo (100)."),
    key("pack_price", CREDITS, "Credits for a pack (2)."),
    key("pack_size", Whole(1, limits::CARDS as i64), "Cards in a pack (4)."),
    key("rarities", Map(&Whole(1, NUMBER)), "Each rarity, with the weight of its cards in packs."),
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

const RACE: &[Key] = &[RULE_LIST, FLAGS, NUMBERS, NAME, DESCRIPTION];

const EFFECT: &[Key] = &[
    RULE_LIST,
    FLAGS,
    key("amount", SIGNED, "Its amount on a card that names none (0)."),
    NUMBERS,
    key("hidden", Switch, "Whether it is bookkeeping, which players never see (false)."),
    NAME,
    DESCRIPTION,
];

const CARD: &[Key] = &[
    key("kind", Word(Kind::WORDS), "Whether it is a monster or magic.").needed(),
    NAME,
    DESCRIPTION,
    key("image", Text, "The path of a picture inside the game folder."),
    key("price", CREDITS, "Its price in the shop; without one it is not sold singly."),
    key("rarity", Text, "How rare it is, such as \"common\"."),
    key("meta", Map(&Shape::Scalar), "The designer's own columns, such as notes, which play ignores."),
    key("collectible", Switch, "Whether packs, random decks and measurements draw on it (true)."),
    key("unfinished", Switch, "Whether it is a draft, which `check` lists and nothing draws (false)."),
    key("cost", UNSIGNED, "The mana that it takes to summon or cast it.").only(Scope::MANA).needed(),
    key("element", Id(Section::Element), "Its element.").only(Scope::FIGHTERS),
    key("attack", UNSIGNED, "How hard it hits.").only(Scope::FIGHTERS).needed(),
    key("damage", UNSIGNED, "Another name for attack.").only(Scope::FIGHTERS).instead_of("attack"),
    key("race", Id(Section::Race), "Its race.").only(Scope::MONSTERS),
    EFFECTS.only(Scope::FIGHTERS),
    Key { about: "Properties that it has.", ..FLAGS.only(Scope::FIGHTERS) },
    key("tags", List(&Shape::Tag, None), "Labels of your own, for tests and filters."),
    RULE_LIST,
    key("hp", Whole(1, NUMBER), "Its hit points, and their maximum.").only(Scope::WITH_HP).needed(),
    key("defense", UNSIGNED, "Taken off each attack on it (0).").only(Scope::WITH_HP),
    Key { required: Scope::SPELLS, ..SCRIPT.only(Scope::MAGIC) },
    CODE.only(Scope::MAGIC),
    key("amount", SIGNED, "The number that its own rules and script get (0)."),
    NUMBERS,
    key("on", Word(FIGHT_STEPS), "The step in which its script runs (before).").only(Scope::MAGIC.and(Scope::CLASH)),
    Key { required: Scope::MAGIC.and(Scope::FIELD), ..TARGETS.only(Scope::LINES) },
    POSITION.only(Scope::MAGIC.and(Scope::FIELD)),
    key("options", Map(&Table(CHOICE)), "What its player picks one of, by id.").only(Scope::LINES),
    ABILITIES.only(Scope::WITH_HP),
    key("trap", Switch, "Whether it lies face down until its rules change something (false).").only(Scope::SPELLS),
];

const FIGHT_STEPS: &[&str] = Step::WORDS.split_at(Step::IN_A_FIGHT).0;

/// What an unfinished magic card without a script may lack.
pub const LEFT_FOR_LATER: [&str; 3] = ["attack", "script", "target"];

/// An option or an ability.
pub const CHOICE: &[Key] = &[
    NAME,
    DESCRIPTION,
    key("cost", UNSIGNED, "The mana that it takes; an option's is added to the card's (0).").only(Scope::MANA),
    TARGETS,
    RULE_LIST,
    SCRIPT,
    CODE,
];

const DECK: &[Key] = &[key("cards", CARDS, "Its cards, each once for every copy.").needed(), NAME, DESCRIPTION];

/// The ids of `[player]`.
pub const PLAYERS: [&str; 3] = ["both", "first", "second"];
pub const PLAYER_FLAGS: &[&str] = &["magic-immune"];

const PLAYER: &[Key] = &[
    RULE_LIST,
    EFFECTS,
    key("flags", List(&Word(PLAYER_FLAGS), None), "Properties that the player has."),
    NUMBERS,
    ABILITIES.only(Scope::LINES),
];

/// The card tests that take a list of names, each with the property that it reads.
pub const NAME_TESTS: [(Key, Property, Topic); 8] = [
    (key("id", OneOrMore(&Id(Section::Card)), "It is one of these cards."), Property::Id, Topic::Card),
    (key("kind", OneOrMore(&Word(Kind::WORDS)), "It is of this kind."), Property::Kind, Topic::Kind),
    (key("race", OneOrMore(&Id(Section::Race)), "It is of one of these races."), Property::Race, Topic::Race),
    (
        key("element", OneOrMore(&Id(Section::Element)), "It has one of these elements."),
        Property::Element,
        Topic::Element,
    ),
    (
        key("effect", OneOrMore(&Id(Section::Effect)), "It has one of these effects."),
        Property::HasEffect,
        Topic::Effect,
    ),
    (key("tag", OneOrMore(&Shape::Tag), "It has one of these tags."), Property::HasTag, Topic::Tag),
    (key("flag", OneOrMore(&Word(Flag::WORDS)), "It has one of these flags."), Property::HasFlag, Topic::Flag),
    (key("zone", OneOrMore(&Word(TESTED_ZONES)), "It is in one of these zones."), Property::Zone, Topic::Zone),
];

pub const SIDE: Key =
    key("side", Word(TargetSide::WORDS.split_at(TargetSide::Any as usize).0), "Whose it is, as seen from `me`.");

const TESTED_ZONES: &[&str] = &["field", "reserve", "dead", "hand", "used", "deck", "trap"];
/// Those that `where` can take a group from,
const GROUP_ZONES: &[&str] = TESTED_ZONES.split_at(6).0;
/// and those that a move can name a card in.
const TARGET_ZONES: &[&str] = TESTED_ZONES.split_at(5).0;

/// The numbers of the battle, or else those of cards and players.
pub fn numbers(of_the_battle: bool) -> impl Iterator<Item = Property> + Clone {
    let all = Property::ALL.iter().copied();
    all.filter(move |property| property.row().gives == Type::Number && property.is_of_the_battle() == of_the_battle)
}

const SELECTORS: Shape = OneOrMore(&Word(Selector::WORDS));
const WHERE: Key = key("where", Shape::Part(Part::Filter), "Only those that pass all these tests.");
const EXCEPT: Key = key("except", Shape::Part(Part::CardTests), "Not those that pass all these tests.");

/// The keys of a rule that are not what it does.
pub const RULE_FRAME: [Key; 8] = [
    key("on", Word(Step::WORDS), "The step in which the rule runs."),
    key("of", OneOrMore(&Word(Whose::WORDS)), "Whose events it hears (me)."),
    key("if", Shape::Part(Part::Condition), "The rule runs when all these tests hold."),
    key("unless", Shape::Part(Part::Condition), "The rule does not run when all these tests hold."),
    key("to", SELECTORS, "The cards or players that the verb is aimed at (me)."),
    WHERE,
    EXCEPT,
    key("lasts", Quantity, "For how many turns the change holds (for good)."),
];

fn keys_of(part: Part) -> Vec<Key> {
    match part {
        Part::Rule => {
            RULE_FRAME.into_iter().chain(Verb::ALL.iter().copied().map(verb_key)).chain([SCRIPT, CODE]).collect()
        }
        Part::Condition => {
            let of_a_card = |selector: &Selector| {
                let row = selector.row();
                key(selector.word(), Shape::Part(Part::CardTests), row.summary).only(Scope::needing(row.needs))
            };
            let cards = Selector::ALL.iter().filter(|selector| selector.is_single()).map(of_a_card);
            let others = [
                property_key(Property::Result, OneOrMore(&Word(Verdict::WORDS))),
                property_key(Property::Role, OneOrMore(&Word(Role::WORDS))),
                key("count", Shape::Part(Part::Count), "How many cards there are."),
            ];
            cards.chain(others).chain(numbers(true).map(|it| property_key(it, Shape::Comparison(false)))).collect()
        }
        Part::Count => {
            let cards = [key("of", SELECTORS, "The cards to count.").needed(), WHERE, EXCEPT];
            cards.into_iter().chain(keys_of(Part::Comparison)).collect()
        }
        Part::CardTests => card_tests::<false>().collect(),
        Part::Filter => {
            let zone =
                key("zone", OneOrMore(&Word(GROUP_ZONES)), "A group is of these zones, and not of those in play.");
            card_tests::<true>().map(|key| if key.name == zone.name { zone.only(key.scope) } else { key }).collect()
        }
        Part::Target => {
            let own = [
                key("side", Word(TargetSide::WORDS.split_at(TargetSide::None as usize).0), "Whose card it is.")
                    .needed(),
                key("zone", Word(TARGET_ZONES), "Where it is (field)."),
                POSITION,
                key("players", Switch, "Whether that side's player can be chosen too (false).").only(Scope::MANA),
            ];
            own.into_iter()
                .chain(card_tests::<false>().filter(|test| own.iter().all(|it| it.name != test.name)))
                .collect()
        }
        Part::Comparison => {
            Comparison::WORDS.iter().map(|word| key(word, Quantity, "The number to compare it with.")).collect()
        }
        Part::Formula => vec![
            key("value", Quantity, "The number to start from."),
            key("count", SELECTORS, "The cards to count, in place of `value`.").instead_of("value"),
            WHERE,
            EXCEPT,
            key("times", Quantity, "What it is multiplied by."),
            key("divided_by", Whole(1, NUMBER), "What it is then divided by, rounding toward zero."),
        ],
    }
}

fn verb_key(verb: Verb) -> Key {
    let shape = match verb.argument() {
        Argument::Nothing => Shape::True,
        Argument::Number => Quantity,
        Argument::Factor => Factor,
        Argument::Named(topic) => match NAME_TESTS.iter().find(|test| test.2 == topic).map(|test| test.0.shape) {
            Some(OneOrMore(&name)) => name,
            _ => Text,
        },
        Argument::EffectAndNumber => Map(&Quantity),
        Argument::Other => Word(Selector::WORDS),
    };
    key(verb.word(), shape, verb.row().summary).only(Scope::needing(verb.needs()))
}

fn property_key(property: Property, shape: Shape) -> Key {
    key(property.word(), shape, property.row().summary).only(Scope::needing(property.row().needs))
}

fn card_tests<const HAS_EXTREMES: bool>() -> impl Iterator<Item = Key> {
    let names = NAME_TESTS.into_iter().map(|(key, property, _)| key.only(Scope::needing(property.row().needs)));
    let shape: &'static Shape = &Shape::Comparison(HAS_EXTREMES);
    let number = move |it: Property| property_key(it, if it.row().argument.is_some() { Map(shape) } else { *shape });
    names.chain([SIDE]).chain(numbers(false).map(number))
}
