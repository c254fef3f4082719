//! A card's JSON form. It names nothing by index, so a client can show it without the set.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rules_text::{
    Passage, card_text, choice_passages, choice_text, effect_label, effect_text_on, english_of, race_text,
    shown_effects,
};
use crate::catalog::{Body, CardId, Catalog, Choice, Flag, Kind, Step, Target, TargetSide, Zone};
use crate::order::Inserted;

/// Every key but `rarity` and `unfinished` is always there, and is null where it does not apply to the card.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct CardInfo {
    pub id: String,
    pub name: String,
    pub kind: Kind,
    pub element: Option<String>,
    pub race: Option<String>,
    pub cost: Option<i32>,
    pub attack: Option<i32>,
    pub hp: Option<i32>,
    pub defense: Option<i32>,
    pub effects: Vec<EffectInfo>,
    pub flags: Vec<Flag>,
    pub tags: Vec<String>,
    pub amount: i32,
    pub numbers: BTreeMap<String, i32>,
    pub on: Option<Step>,
    /// The side and the position of the first of `targets`.
    pub target: Option<TargetSide>,
    pub position: Option<u8>,
    pub targets: Vec<TargetInfo>,
    pub options: Vec<ChoiceInfo>,
    pub abilities: Vec<ChoiceInfo>,
    pub trap: bool,
    pub price: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rarity: Option<String>,
    pub collectible: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unfinished: bool,
    pub image: Option<String>,
    /// With `{amount}` filled in.
    pub description: String,
    /// The description, or else its own rules and script in English.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct EffectInfo {
    pub id: String,
    /// Its name, and its amount unless that is 0.
    pub label: String,
    pub amount: i32,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TargetInfo {
    pub side: TargetSide,
    pub zone: Zone,
    pub position: Option<u8>,
    /// Whether a player can be named too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub players: bool,
    /// With its tests too, as in "any enemy Goblin with Poison".
    pub text: String,
}

/// An option or an ability.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ChoiceInfo {
    pub id: String,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<i32>,
    pub targets: Vec<TargetInfo>,
    pub text: String,
}

/// `{"cards": […]}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct CardList {
    pub cards: Vec<CardInfo>,
}

/// A card with all that `card show` adds.
#[derive(Clone, Debug, Serialize)]
pub struct CardDetails {
    pub set: String,
    #[serde(flatten)]
    pub card: CardInfo,
    pub race_text: Option<String>,
    /// Its own `rules`, options and abilities in English, whatever its description says.
    pub rules: Vec<String>,
    pub script: Option<ScriptInfo>,
    /// The set's decks that hold it.
    pub decks: Vec<String>,
    pub meta: serde_json::Map<String, serde_json::Value>,
}

#[derive(Clone, Debug, Serialize)]
pub struct ScriptInfo {
    pub file: String,
    pub line: u32,
    pub source: String,
}

impl CardDetails {
    pub fn of(catalog: &Catalog, id: CardId) -> CardDetails {
        let card = &catalog.cards[id];
        let script = card.script.map(|(script, _)| catalog.script(script));
        let choices = [Step::Cast, Step::Use].map(|step| choice_passages(catalog, card, step, true));
        let decks = catalog.decks.iter().filter(|(_, deck)| deck.cards.contains(&id));
        CardDetails {
            set: catalog.id.clone(),
            card: CardInfo::of(catalog, id),
            race_text: card.race.map(|race| race_text(catalog, race)),
            rules: english_of(catalog, card)
                .own_rules()
                .into_iter()
                .chain(choices.iter().flatten().map(Passage::whole))
                .collect(),
            script: script.map(|script| ScriptInfo {
                file: script.file.clone(),
                line: script.first_line,
                source: script.as_written().to_owned(),
            }),
            meta: card.meta.iter().map(|(name, text)| (name.clone(), text.as_str().into())).inserted(),
            decks: decks.map(|(deck, _)| catalog.decks.spelling(deck).to_owned()).collect(),
        }
    }
}

impl CardList {
    pub fn of(catalog: &Catalog, cards: impl IntoIterator<Item = CardId>) -> CardList {
        CardList { cards: cards.into_iter().map(|id| CardInfo::of(catalog, id)).collect() }
    }
}

impl CardInfo {
    pub fn of(catalog: &Catalog, id: CardId) -> CardInfo {
        let card = &catalog.cards[id];
        let fights = catalog.mode().body_of(card.kind) == Body::Fighter;
        let has_hp = catalog.mode().has_lines() && card.kind == Kind::Monster;
        let cost = |cost| catalog.mode().has_mana().then_some(cost);
        let target = |target: &Target| {
            let text = english_of(catalog, card).aim(std::slice::from_ref(target));
            TargetInfo {
                side: target.side,
                zone: target.zone,
                position: target.position,
                players: target.has_players,
                text,
            }
        };
        let targets = |targets: &[Target]| targets.iter().map(target).collect();
        let choices = |step| {
            let choice = |(at, choice): (usize, &Choice)| ChoiceInfo {
                id: choice.id.clone(),
                name: choice.name.clone(),
                cost: cost(choice.cost),
                targets: targets(&choice.targets),
                text: choice_text(catalog, card, step, at),
            };
            card.choices(step).iter().enumerate().map(choice).collect()
        };
        let effects = shown_effects(catalog, card).map(|effect| EffectInfo {
            id: catalog.effects.spelling(effect.id).to_owned(),
            label: effect_label(catalog, effect),
            amount: catalog.amount_of(effect),
            text: effect_text_on(catalog, effect.id, Some(catalog.amount_of(effect)), Body::Fighter),
        });
        CardInfo {
            id: catalog.cards.spelling(id).to_owned(),
            name: card.name.clone(),
            kind: card.kind,
            element: card.element.map(|element| catalog.elements.spelling(element).to_owned()),
            race: card.race.map(|race| catalog.races.spelling(race).to_owned()),
            cost: cost(card.cost),
            attack: fights.then_some(card.attack),
            hp: has_hp.then_some(card.hp),
            defense: has_hp.then_some(card.defense),
            effects: effects.collect(),
            flags: card.flags.clone(),
            tags: card.tags.iter().map(|&tag| catalog.tags.spelling(tag).to_owned()).collect(),
            amount: card.amount,
            numbers: card.numbers.0.iter().cloned().inserted(),
            on: card.script.filter(|_| fights).map(|(_, step)| step),
            target: card.targets.first().map(|target| target.side).or((!fights).then_some(TargetSide::None)),
            position: card.targets.first().and_then(|target| target.position),
            targets: targets(&card.targets),
            options: choices(Step::Cast),
            abilities: choices(Step::Use),
            trap: card.is_trap,
            price: card.price,
            rarity: card.rarity.clone(),
            collectible: card.collectible,
            unfinished: card.unfinished,
            image: card.image.clone(),
            description: card.describe(),
            text: card_text(catalog, card),
        }
    }

    /// "fire dragon", "normal monster", "water magic", "magic".
    pub fn type_line(&self) -> String {
        let what = self.race.clone().unwrap_or_else(|| self.kind.to_string());
        self.element.as_ref().map_or(what.clone(), |element| format!("{element} {what}"))
    }

    /// Where cards have costs few have any defense, so a list shows none for 0.
    pub fn listed_defense(&self) -> Option<i32> {
        self.defense.filter(|&defense| defense != 0 || self.cost.is_none())
    }

    /// What it is cast on.
    pub fn aim(&self) -> Option<String> {
        let texts: Vec<&str> = self.targets.iter().map(|target| target.text.as_str()).collect();
        (!texts.is_empty()).then(|| texts.join(" and "))
    }

    /// A few words for a list: its effects' labels and its flags, how it is played, and its abilities.
    pub fn abilities(&self) -> String {
        let played = match self.aim() {
            _ if self.trap => Some("trap".to_owned()),
            _ if !self.options.is_empty() => Some("choose one".to_owned()),
            Some(aim) => Some(format!("on {aim}")),
            None => self.target.map(|_| "no target".to_owned()),
        };
        let labels =
            self.effects.iter().map(|effect| effect.label.clone()).chain(self.flags.iter().map(Flag::to_string));
        let used = self.abilities.iter().map(|ability| format!("use {}", ability.name));
        labels.chain(played).chain(used).chain(self.on.map(|_| "script".to_owned())).collect::<Vec<_>>().join(", ")
    }
}
