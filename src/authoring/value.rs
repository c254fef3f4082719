//! What a card's key holds, as a spreadsheet cell and as TOML.

use std::collections::BTreeMap;
use std::fmt;

use super::Key;
use super::rule_toml::{choices_toml, rule_toml, table, targets_toml};
use super::surgery::{Written, key_text};
use crate::catalog::{Body, CardId, Catalog, Kind, Step};
use crate::order::Inserted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Text(String),
    Number(i64),
    Flag(bool),
    /// Ids, each with its amount if the card gives one.
    Effects(Vec<(String, Option<i64>)>),
    /// Each rule as an inline table.
    Rules(Vec<String>),
    /// Tags or flags.
    Words(Vec<String>),
    Numbers(BTreeMap<String, i64>),
    /// Each option or ability as `id = { … }`.
    Choices(Vec<String>),
    /// Targets that take more than a word, as TOML.
    Targets(String),
}

impl Value {
    /// `None` where the key does not apply to the card, or is empty.
    pub fn of(catalog: &Catalog, id: CardId, key: Key) -> Option<Value> {
        let card = &catalog.cards[id];
        let text = |text: &str| Some(text.trim()).filter(|text| !text.is_empty()).map(|text| Value::Text(text.into()));
        let number = |applies: bool, number: i32| applies.then_some(Value::Number(number.into()));
        let list = |value: fn(Vec<String>) -> Value, items: Vec<String>| (!items.is_empty()).then(|| value(items));
        let fights = catalog.mode().body_of(card.kind) == Body::Fighter;
        let has_hp = catalog.mode().has_lines() && card.kind == Kind::Monster;
        let script = card.script.map(|(script, _)| catalog.script(script));
        // One that `target` and `position` can tell between them.
        let plain_target = match &card.targets[..] {
            [only] if only.is_plain() && !(fights && only.position.is_some()) => Some(only),
            _ => None,
        };
        match key {
            Key::Id => text(catalog.cards.spelling(id)),
            Key::Name => text(&card.name),
            Key::Kind => text(&card.kind.to_string()),
            Key::Element => text(catalog.elements.spelling(card.element?)),
            Key::Race => text(catalog.races.spelling(card.race?)),
            Key::Cost => number(catalog.mode().has_mana(), card.cost),
            Key::Attack => number(fights, card.attack),
            Key::Hp => number(has_hp, card.hp),
            Key::Defense => number(has_hp, card.defense),
            Key::Amount => number(card.amount != 0, card.amount),
            Key::Effects => (!card.effects.is_empty()).then(|| {
                let effects = card.effects.iter();
                Value::Effects(
                    effects.map(|e| (catalog.effects.spelling(e.id).into(), e.amount.map(i64::from))).collect(),
                )
            }),
            Key::Rules => {
                let own = card.rules.iter().filter(|rule| rule.choice.is_none());
                list(Value::Rules, own.map(|rule| rule_toml(catalog, rule)).collect())
            }
            Key::Script => text(script_path(&script.filter(|script| !script.inline)?.file)),
            Key::Code => text(script.filter(|script| script.inline)?.as_written()),
            Key::On => text(&card.script.filter(|&(_, step)| fights && step != Step::Before)?.1.to_string()),
            Key::Target => match plain_target {
                Some(target) => text(&target.side.to_string()),
                // Only a script can make a card say that it has none.
                None if card.targets.is_empty() => {
                    script.filter(|_| key.is_required(catalog.mode(), card.kind)).and_then(|_| text("none"))
                }
                None => Some(Value::Targets(targets_toml(catalog, &card.targets))),
            },
            Key::Position => Some(Value::Number(plain_target?.position?.into())),
            Key::Tags => list(Value::Words, card.tags.iter().map(|&tag| catalog.tags.spelling(tag).into()).collect()),
            Key::Flags => list(Value::Words, card.flags.iter().map(ToString::to_string).collect()),
            Key::Trap => card.is_trap.then_some(Value::Flag(true)),
            Key::Options => list(Value::Choices, choices_toml(catalog, card, Step::Cast)),
            Key::Abilities => list(Value::Choices, choices_toml(catalog, card, Step::Use)),
            Key::Numbers => (!card.numbers.0.is_empty()).then(|| {
                Value::Numbers(card.numbers.0.iter().map(|(name, number)| (name.clone(), (*number).into())).inserted())
            }),
            Key::Price => Some(Value::Number(card.price?.into())),
            Key::Rarity => text(card.rarity.as_deref()?),
            Key::Collectible => (!card.unfinished).then_some(Value::Flag(card.collectible)),
            Key::Unfinished => card.unfinished.then_some(Value::Flag(true)),
            Key::Description => text(&card.description),
            Key::Image => text(card.image.as_deref()?),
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
            (_, Value::Words(items) | Value::Choices(items)) => items.is_empty(),
            (_, Value::Numbers(numbers)) => numbers.is_empty(),
            (Key::On, Value::Text(step)) => *step == Step::Before.to_string(),
            (Key::Amount | Key::Defense, Value::Number(0)) => true,
            (Key::Collectible, Value::Flag(true)) | (Key::Unfinished | Key::Trap, Value::Flag(false)) => true,
            _ => false,
        }
    }

    pub(super) fn written(&self) -> Written {
        match self {
            Value::Text(text) => Written::Single(quoted(text)),
            Value::Number(_) | Value::Flag(_) => Written::Single(self.to_string()),
            Value::Rules(rules) => Written::List(rules.clone()),
            Value::Words(words) => Written::List(words.iter().map(|word| quoted(word)).collect()),
            Value::Numbers(numbers) => {
                Written::Table(numbers.iter().map(|(name, number)| (name.clone(), number.to_string())).collect())
            }
            Value::Choices(choices) => Written::Single(table(choices.clone())),
            Value::Targets(targets) => Written::Single(targets.clone()),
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
            Value::Text(text) | Value::Targets(text) => f.write_str(text),
            Value::Number(number) => number.fmt(f),
            Value::Flag(flag) => flag.fmt(f),
            Value::Rules(items) | Value::Choices(items) => f.write_str(&items.join(", ")),
            Value::Words(words) => f.write_str(&words.join("; ")),
            Value::Numbers(numbers) => {
                let items: Vec<String> = numbers.iter().map(|(name, number)| format!("{name}={number}")).collect();
                f.write_str(&items.join("; "))
            }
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
