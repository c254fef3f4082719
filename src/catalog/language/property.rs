//! What a rule or a script can read. `battle/properties.rs` reads each.

use super::{Bodies, Body, Change, Need, Needs};
use crate::catalog::keyword::table;
use crate::catalog::{
    CardId, Catalog, EffectId, ElementId, Flag, Id, Keyword, Kind, ModeKind, RaceId, Role, TagId, Verdict, Zone,
};

/// What a text names. In a battle it goes by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Card,
    CardName,
    Kind,
    Race,
    Element,
    Effect,
    Tag,
    Flag,
    Zone,
    Result,
    Role,
}

impl Topic {
    pub const COUNT: usize = Topic::Role as usize + 1;
    /// The index of a race, an element or a kind that is lacking. It reads as "".
    pub const NONE: i64 = -1;

    pub fn noun(self) -> &'static str {
        ["card", "name", "kind", "race", "element", "effect", "tag", "flag", "zone", "result", "role"][self as usize]
    }

    /// By index. Those of the cards end with the two players'.
    pub fn spellings(self, catalog: &Catalog) -> Vec<&str> {
        match self {
            Topic::Card => catalog.definitions().map(|(id, _)| catalog.spelling(id)).collect(),
            Topic::CardName => catalog.definitions().map(|(_, card)| card.name.as_str()).collect(),
            Topic::Race => catalog.races.spellings().collect(),
            Topic::Element => catalog.elements.spellings().collect(),
            Topic::Effect => catalog.effects.spellings().collect(),
            Topic::Tag => catalog.tags.spellings().collect(),
            Topic::Kind => Kind::WORDS.into(),
            Topic::Flag => Flag::WORDS.into(),
            Topic::Zone => Zone::WORDS.into(),
            Topic::Result => Verdict::WORDS.into(),
            Topic::Role => Role::WORDS.into(),
        }
    }

    pub fn spelling(self, catalog: &Catalog, index: i64) -> &str {
        let Ok(index) = usize::try_from(index) else { return "" };
        match self {
            Topic::Card => catalog.spelling(CardId::from_index(index)),
            Topic::CardName => &catalog.definition(CardId::from_index(index)).name,
            Topic::Race => catalog.races.spelling(RaceId::from_index(index)),
            Topic::Element => catalog.elements.spelling(ElementId::from_index(index)),
            Topic::Effect => catalog.effects.spelling(EffectId::from_index(index)),
            Topic::Tag => catalog.tags.spelling(TagId::from_index(index)),
            Topic::Kind | Topic::Flag | Topic::Zone | Topic::Result | Topic::Role => self.spellings(catalog)[index],
        }
    }

    /// What a verb that is given `text` names. An element can be taken away with "".
    pub fn subject(self, catalog: &Catalog, text: &str) -> Option<usize> {
        if self == Topic::Element && text.is_empty() { Some(Change::NOTHING.into()) } else { self.find(catalog, text) }
    }

    /// The index of what `text` names, in any spelling. No player is found.
    pub fn find(self, catalog: &Catalog, text: &str) -> Option<usize> {
        match self {
            Topic::Card => catalog.cards.find(text).map(Id::index),
            Topic::CardName => catalog.cards.iter().position(|(_, card)| card.name == text),
            Topic::Race => catalog.races.find(text).map(Id::index),
            Topic::Element => catalog.elements.find(text).map(Id::index),
            Topic::Effect => catalog.effects.find(text).map(Id::index),
            Topic::Tag => catalog.tags.find(text).map(Id::index),
            Topic::Kind => Kind::parse(text).map(|word| word as usize),
            Topic::Flag => Flag::parse(text).map(|word| word as usize),
            Topic::Zone => Zone::parse(text).map(|word| word as usize),
            Topic::Result => Verdict::parse(text).map(|word| word as usize),
            Topic::Role => Role::parse(text).map(|word| word as usize),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    Truth,
    Text(Topic),
    Cards,
}

pub struct PropertyRow {
    pub gives: Type,
    /// What has it. With none, it is the battle's.
    bodies: &'static [Body],
    /// What else has it, in a mode with mana.
    with_mana: Option<Body>,
    /// With one, scripts call it as a method.
    pub argument: Option<Topic>,
    pub needs: Needs,
    /// Whether it tells of more than the card and the fight that it is in.
    pub is_wide: bool,
    /// Whether no [local](super::Verb::is_local) verb changes it.
    is_steady: bool,
    /// What card text calls it.
    pub noun: &'static str,
    pub summary: &'static str,
}

const fn property(bodies: &'static [Body], gives: Type, noun: &'static str, summary: &'static str) -> PropertyRow {
    PropertyRow {
        gives,
        bodies,
        with_mana: None,
        argument: None,
        needs: Needs::NONE,
        is_wide: false,
        is_steady: false,
        noun,
        summary,
    }
}

impl PropertyRow {
    const fn needing(self, needs: &[Need]) -> PropertyRow {
        PropertyRow { needs: Needs::of(needs), ..self }
    }

    const fn taking(self, topic: Topic) -> PropertyRow {
        PropertyRow { argument: Some(topic), ..self }
    }

    const fn with_mana(self, body: Body) -> PropertyRow {
        PropertyRow { with_mana: Some(body), ..self }
    }

    const fn steady(self) -> PropertyRow {
        PropertyRow { is_steady: true, ..self }
    }

    const fn wide(self) -> PropertyRow {
        PropertyRow { is_wide: true, ..self }
    }
}

use Need::{Lines, Mana};
use Type::{Cards, Number, Text, Truth};

const ANY: &[Body] = Body::ALL;
const CARD: &[Body] = &[Body::Fighter, Body::Spell];
const FIGHTER: &[Body] = &[Body::Fighter];
const HOLDER: &[Body] = &[Body::Fighter, Body::Player];
const PLAYER: &[Body] = &[Body::Player];
const BATTLE: &[Body] = &[];

table! {
    Property: PropertyRow {
        Id = "id" => property(ANY, Text(Topic::Card), "id", "The card's id, as it was defined, or \"player\".").steady(),
        Name = "name" => property(ANY, Text(Topic::CardName), "name", "The card's name.").steady(),
        Kind = "kind" => property(ANY, Text(Topic::Kind), "kind", "\"monster\" or \"magic\", or \"\" for a player.").steady(),
        Race = "race" => property(FIGHTER, Text(Topic::Race), "race", "The race's id, or \"\" without one.").steady(),
        Element = "element" => property(FIGHTER, Text(Topic::Element), "element", "The id of its present element, or \"\" without one."),
        Attack = "attack" => property(FIGHTER, Number, "attack", "Its present attack."),
        Damage = "damage" => property(FIGHTER, Number, "damage", "What it deals in this fight.").needing(&[Need::DamageKnown]).with_mana(Body::Player),
        Hp = "hp" => property(FIGHTER, Number, "hp", "Its present hp.").needing(&[Lines]).with_mana(Body::Player),
        MaxHp = "max_hp" => property(FIGHTER, Number, "max hp", "The most hp that it can have.").needing(&[Lines]).with_mana(Body::Player),
        Defense = "defense" => property(FIGHTER, Number, "defense", "What it takes off an attack.").needing(&[Lines]),
        Cost = "cost" => property(CARD, Number, "cost", "The mana that it takes to play it now.").needing(&[Mana]),
        Lane = "lane" => property(FIGHTER, Number, "lane", "Its lane, from 1, or 0 off the field.").needing(&[Mana]).steady(),
        Position = "position" => property(FIGHTER, Number, "position", "Its place in its line or lane, from 1.").needing(&[Lines]).steady(),
        CanAttack = "can_attack" => property(FIGHTER, Truth, "", "Whether it can still attack in this turn.").needing(&[Mana]),
        IsActive = "is_active" => property(FIGHTER, Truth, "", "Whether it is on the field.").needing(&[Lines]).steady(),
        IsDead = "is_dead" => property(FIGHTER, Truth, "", "Whether it has 0 hp.").needing(&[Lines]),
        IsAlly = "is_ally" => property(ANY, Truth, "", "Whether it is on the side of `me`.").steady(),
        Zone = "zone" => property(CARD, Text(Topic::Zone), "zone", "Where it is.").needing(&[Lines]).steady(),
        Neighbours = "neighbours" => property(FIGHTER, Cards, "", "The monsters in play at the positions beside it.").needing(&[Lines]).wide(),
        HasEffect = "has_effect" => property(HOLDER, Truth, "", "Whether it has the effect.").taking(Topic::Effect),
        Stacks = "stacks" => property(HOLDER, Number, "", "The effect's amount on it, or 0.").taking(Topic::Effect),
        HasTag = "has_tag" => property(ANY, Truth, "", "Whether it has the tag.").taking(Topic::Tag).steady(),
        HasFlag = "has_flag" => property(ANY, Truth, "", "Whether it has the flag.").taking(Topic::Flag),
        Carry = "carry" => property(PLAYER, Number, "carry", "The player's carry.").wide(),
        Mana = "mana" => property(PLAYER, Number, "mana", "The mana that the player has left.").needing(&[Mana]).wide(),
        MaxMana = "max_mana" => property(PLAYER, Number, "max mana", "What the player's mana is refilled to.").needing(&[Mana]).wide(),
        HasTurn = "has_turn" => property(PLAYER, Truth, "", "Whether it is the player's turn.").needing(&[Lines]).wide(),
        HandSize = "hand_size" => property(PLAYER, Number, "hand size", "How many cards the player has in hand.").needing(&[Lines]).wide(),
        DeckSize = "deck_size" => property(PLAYER, Number, "deck size", "How many cards the player can still draw.").needing(&[Lines]).wide(),
        Hand = "hand" => property(PLAYER, Cards, "", "The cards in the player's hand.").needing(&[Lines]).wide(),
        Deck = "deck" => property(PLAYER, Cards, "", "The cards that the player can still draw.").needing(&[Lines]).wide(),
        Used = "used" => property(PLAYER, Cards, "", "The cards that the player has cast or discarded.").needing(&[Lines]).wide(),
        Round = "round" => property(BATTLE, Number, "the round's number", "The round being played, from 1.").wide(),
        Result = "result" => property(BATTLE, Text(Topic::Result), "result", "\"won\", \"lost\" or \"tie\", in the `after` step.").needing(&[Need::Decided]),
        Excess = "excess" => property(BATTLE, Number, "the excess damage", "The winner's spare damage in the `after` step, or where both strike, that of `me`.").needing(&[Need::Decided]),
        Role = "role" => property(BATTLE, Text(Topic::Role), "role", "\"attacker\" or \"defender\", in an attack.").needing(&[Lines, Need::Attack]),
        Points = "points" => property(BATTLE, Number, "that amount", "The hp that `it` lost or gained, or is about to lose.").needing(&[Lines, Need::Points]),
    }
}

impl Property {
    /// Whether it needs no card, or every fighter has it at any time and it tells of no other.
    #[inline]
    pub fn is_of_any_fighter(self) -> bool {
        const ALL: u64 = {
            let (mut all, mut at) = (0, 0);
            while at < Property::ROWS.len() {
                let row = &Property::ROWS[at];
                let fits = row.bodies.is_empty() || matches!(row.bodies, [Body::Fighter, ..]) && !row.is_wide;
                all |= ((fits && at != Property::Damage as usize) as u64) << at;
                at += 1;
            }
            all
        };
        ALL >> self as u8 & 1 == 1
    }

    #[inline]
    pub fn is_steady(self) -> bool {
        self.row().is_steady
    }

    /// What has it.
    #[inline]
    pub fn bodies(self, mode: ModeKind) -> Bodies {
        const ALL: [[Bodies; 2]; Property::ROWS.len()] = {
            let (mut all, mut at) = ([[Bodies::of(&[]); 2]; Property::ROWS.len()], 0);
            while at < all.len() {
                all[at] = Bodies::by_mana(Property::ROWS[at].bodies, Property::ROWS[at].with_mana);
                at += 1;
            }
            all
        };
        ALL[self as usize][usize::from(mode.has_mana())]
    }

    #[inline]
    pub fn is_of(self, mode: ModeKind, body: Body) -> bool {
        self.bodies(mode).has(body)
    }

    #[inline]
    pub fn is_of_the_battle(self) -> bool {
        self.row().bodies.is_empty()
    }
}
