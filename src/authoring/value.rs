//! What a card's key holds, as a spreadsheet cell and as TOML.

use std::fmt;

use super::Key;
use super::rule_toml::rule_toml;
use super::surgery::{Written, key_text};
use crate::catalog::{CardId, Catalog, Kind, MagicAction, ModeKind, Step};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Text(String),
    Number(i64),
    Flag(bool),
    /// Ids, each with its amount if the card gives one.
    Effects(Vec<(String, Option<i64>)>),
    /// Each rule as an inline table.
    Rules(Vec<String>),
}

impl Value {
    /// `None` where the key does not apply to the card, or is empty.
    pub fn of(catalog: &Catalog, id: CardId, key: Key) -> Option<Value> {
        let card = &catalog.cards[id];
        let text = |text: &str| Some(text.trim()).filter(|text| !text.is_empty()).map(|text| Value::Text(text.into()));
        let number = |applies: bool, number: i32| applies.then_some(Value::Number(number.into()));
        let is_field_monster = catalog.mode() == ModeKind::Field && card.kind == Kind::Monster;
        let script = card.action.map(|action| catalog.script(action.script()));
        match (key, card.action) {
            (Key::Id, _) => text(catalog.cards.spelling(id)),
            (Key::Name, _) => text(&card.name),
            (Key::Kind, _) => text(&card.kind.to_string()),
            (Key::Element, _) => text(catalog.elements.spelling(card.element?)),
            (Key::Race, _) => text(catalog.races.spelling(card.race?)),
            (Key::Attack, _) => number(card.element.is_some(), card.attack),
            (Key::Hp, _) => number(is_field_monster, card.hp),
            (Key::Defense, _) => number(is_field_monster, card.defense),
            (Key::Amount, _) => number(card.amount != 0, card.amount),
            (Key::Effects, _) => (!card.effects.is_empty()).then(|| {
                let effects = card.effects.iter();
                Value::Effects(
                    effects.map(|e| (catalog.effects.spelling(e.id).into(), e.amount.map(i64::from))).collect(),
                )
            }),
            (Key::Rules, _) => (!card.rules.is_empty())
                .then(|| Value::Rules(card.rules.iter().map(|rule| rule_toml(catalog, rule)).collect())),
            (Key::Script, _) => text(script_path(&script.filter(|script| !script.inline)?.file)),
            (Key::Code, _) => text(&script.filter(|script| script.inline)?.source),
            (Key::On, Some(MagicAction::Clash { step, .. })) if step != Step::Before => text(&step.to_string()),
            (Key::Target, Some(MagicAction::Field { target, .. })) => text(&target.to_string()),
            (Key::Position, Some(MagicAction::Field { position, .. })) => Some(Value::Number(position?.into())),
            (Key::On | Key::Target | Key::Position, _) => None,
            (Key::Price, _) => Some(Value::Number(card.price?.into())),
            (Key::Collectible, _) => Some(Value::Flag(card.collectible)),
            (Key::Description, _) => text(&card.description),
            (Key::Image, _) => text(card.image.as_deref()?),
        }
    }

    pub fn number(&self) -> Option<i64> {
        if let Value::Number(number) = self { Some(*number) } else { None }
    }

    /// Whether leaving the key out of the card `id` means the same.
    pub(super) fn is_default(&self, key: Key, id: &str) -> bool {
        match (key, self) {
            (Key::Name, Value::Text(name)) => name == id,
            (Key::Effects, Value::Effects(effects)) => effects.is_empty(),
            (Key::On, Value::Text(step)) => *step == Step::Before.to_string(),
            (Key::Amount | Key::Defense, Value::Number(0)) | (Key::Collectible, Value::Flag(true)) => true,
            _ => false,
        }
    }

    pub(super) fn written(&self) -> Written {
        match self {
            Value::Text(text) => Written::Single(quoted(text)),
            Value::Number(_) | Value::Flag(_) => Written::Single(self.to_string()),
            Value::Rules(rules) => Written::List(rules.clone()),
            Value::Effects(effects) => {
                let item = |(id, amount): &(String, Option<i64>)| match amount {
                    Some(amount) => format!("{{ {} = {amount} }}", key_text(id)),
                    None => quoted(id),
                };
                Written::List(effects.iter().map(item).collect())
            }
        }
    }
}

/// As it stands in a cell.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Text(text) => f.write_str(text),
            Value::Number(number) => number.fmt(f),
            Value::Flag(flag) => flag.fmt(f),
            Value::Rules(rules) => f.write_str(&rules.join(", ")),
            Value::Effects(effects) => {
                let item = |(id, amount): &(String, Option<i64>)| amount.map_or(id.clone(), |n| format!("{id}={n}"));
                f.write_str(&effects.iter().map(item).collect::<Vec<_>>().join("; "))
            }
        }
    }
}

/// `text` as a TOML string.
pub fn quoted(text: &str) -> String {
    toml_edit::Value::from(text).to_string()
}

/// A script's file as a card names it.
pub(super) fn script_path(file: &str) -> &str {
    file.strip_prefix("scripts/").unwrap_or(file)
}
