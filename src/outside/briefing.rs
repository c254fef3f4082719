//! What an outside bot is told of the set. `docs/bots.md` lists the keys, and none may be taken away.

use serde_json::{Value, json};

use crate::catalog::{CardId, Catalog, DeckShape, MagicAction};

const PROTOCOL: u32 = 1;

pub fn hello(catalog: &Catalog) -> Value {
    let elements = catalog.elements.iter().map(|(id, element)| {
        let [strong, weak] = [&element.strong, &element.weak]
            .map(|ids| Value::from_iter(ids.iter().map(|&id| catalog.elements.spelling(id))));
        (catalog.elements.spelling(id), json!({ "strong": strong, "weak": weak }))
    });
    let races = catalog.races.iter().map(|(id, race)| (catalog.races.spelling(id), json!({ "flags": race.flags })));
    let effects =
        catalog.effects.iter().map(|(id, effect)| (catalog.effects.spelling(id), json!({ "flags": effect.flags })));
    let cards = catalog.cards.ids().map(|id| (catalog.cards.spelling(id), card(catalog, id)));
    json!({
        "type": "hello", "protocol": PROTOCOL, "set": catalog.id, "mode": catalog.mode(), "rules": rules(catalog),
        "elements": Value::from_iter(elements), "races": Value::from_iter(races), "effects": Value::from_iter(effects),
        "cards": Value::from_iter(cards),
    })
}

pub fn rules(catalog: &Catalog) -> Value {
    let rules = &catalog.rules;
    let mut numbers = json!({
        "hand": rules.hand, "max_rounds": rules.max_rounds, "strong": rules.strong.to_f64(), "weak": rules.weak.to_f64(),
    });
    match rules.shape {
        DeckShape::Clash { cards } => (numbers["deck"], numbers["elements"]) = (cards.into(), json!(rules.elements)),
        DeckShape::Field { monsters, magic } => {
            (numbers["monsters"], numbers["magic"]) = (monsters.into(), magic.into())
        }
    }
    numbers
}

/// What no battle changes, and so no state shows.
pub fn card(catalog: &Catalog, id: CardId) -> Value {
    let card = &catalog.cards[id];
    let race = card.race.map(|race| catalog.races.spelling(race));
    let mut entry = json!({ "name": card.name, "kind": card.kind, "race": race, "amount": card.amount });
    if let Some(MagicAction::Field { target, position, .. }) = card.action {
        (entry["target"], entry["position"]) = (json!(target), json!(position));
    }
    entry
}
