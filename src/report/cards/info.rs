//! A card's JSON form. It names nothing by index, so a client can show it without the set.

use serde::{Deserialize, Serialize};

use super::english::English;
use super::rules_text::{aim, card_text, effect_label, effect_text, race_text};
use crate::catalog::{CardId, Catalog, Kind, MagicAction, ModeKind, Step, TargetSide};

/// Every key is always there, and is null where it does not apply to the card.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CardInfo {
    pub id: String,
    pub name: String,
    pub kind: Kind,
    pub element: Option<String>,
    pub race: Option<String>,
    pub attack: Option<i32>,
    pub hp: Option<i32>,
    pub defense: Option<i32>,
    pub effects: Vec<EffectInfo>,
    pub amount: i32,
    pub on: Option<Step>,
    pub target: Option<TargetSide>,
    pub position: Option<u8>,
    pub price: Option<u32>,
    pub collectible: bool,
    pub image: Option<String>,
    /// With `{amount}` filled in.
    pub description: String,
    /// The description, or else its own rules and script in English.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EffectInfo {
    pub id: String,
    /// Its name, and its amount unless that is 0.
    pub label: String,
    pub amount: i32,
    pub text: String,
}

/// `{"cards": […]}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// Its own `rules` in English, whatever its description says.
    pub rules: Vec<String>,
    pub script: Option<ScriptInfo>,
    /// The set's decks that hold it.
    pub decks: Vec<String>,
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
        let script = card.action.map(|action| catalog.script(action.script()));
        let decks = catalog.decks.iter().filter(|(_, deck)| deck.cards.contains(&id));
        CardDetails {
            set: catalog.id.clone(),
            card: CardInfo::of(catalog, id),
            race_text: card.race.map(|race| race_text(catalog, race)),
            rules: English { catalog, amount: Some(card.amount) }.sentences(&[], &card.rules),
            script: script.map(|script| ScriptInfo {
                file: script.file.clone(),
                line: script.first_line,
                source: script.source.clone(),
            }),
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
        let is_field_monster = catalog.mode() == ModeKind::Field && card.kind == Kind::Monster;
        let (on, target, position) = match card.action {
            Some(MagicAction::Clash { step, .. }) => (Some(step), None, None),
            Some(MagicAction::Field { target, position, .. }) => (None, Some(target), position),
            None => (None, None, None),
        };
        let effects = card.effects.iter().map(|&effect| EffectInfo {
            id: catalog.effects.spelling(effect.id).to_owned(),
            label: effect_label(catalog, effect),
            amount: catalog.amount_of(effect),
            text: effect_text(catalog, effect.id, catalog.amount_of(effect)),
        });
        CardInfo {
            id: catalog.cards.spelling(id).to_owned(),
            name: card.name.clone(),
            kind: card.kind,
            element: card.element.map(|element| catalog.elements.spelling(element).to_owned()),
            race: card.race.map(|race| catalog.races.spelling(race).to_owned()),
            attack: card.element.map(|_| card.attack),
            hp: is_field_monster.then_some(card.hp),
            defense: is_field_monster.then_some(card.defense),
            effects: effects.collect(),
            amount: card.amount,
            on,
            target,
            position,
            price: card.price,
            collectible: card.collectible,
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

    /// Its effects' labels, or what it is cast on.
    pub fn abilities(&self) -> String {
        match self.target {
            Some(TargetSide::None) => aim(TargetSide::None, None),
            Some(target) => format!("on {}", aim(target, self.position)),
            None => {
                let labels = self.effects.iter().map(|effect| effect.label.as_str());
                labels.chain(self.on.map(|_| "script")).collect::<Vec<_>>().join(", ")
            }
        }
    }
}
