//! What a card, race or effect does, in plain English: its description, or else sentences made from its rules.

use super::english::English;
use crate::catalog::{Card, CardEffect, Catalog, EffectId, MagicAction, RaceId, Step, TargetSide};

/// The card's own text, without that of its race and effects. Empty for a plain card.
pub fn card_text(catalog: &Catalog, card: &Card) -> String {
    described_or(card.describe(), || own_rules(catalog, card))
}

pub fn race_text(catalog: &Catalog, id: RaceId) -> String {
    let race = &catalog.races[id];
    described_or(race.description.clone(), || English { catalog, amount: None }.sentences(&race.flags, &race.rules))
}

/// Without an `amount`, it says "N" for it.
pub fn effect_text(catalog: &Catalog, id: EffectId, amount: impl Into<Option<i32>>) -> String {
    let (effect, amount) = (&catalog.effects[id], amount.into());
    let description =
        amount.map_or_else(|| effect.description.replace("{amount}", "N"), |amount| effect.describe(amount));
    described_or(description, || English { catalog, amount }.sentences(&effect.flags, &effect.rules))
}

/// "Silence", or "Buff 15" for an effect with an amount.
pub fn effect_label(catalog: &Catalog, effect: CardEffect) -> String {
    let name = &catalog.effects[effect.id].name;
    match catalog.amount_of(effect) {
        0 => name.clone(),
        amount => format!("{name} {amount}"),
    }
}

/// Sentences for the card's `rules` and its script, whatever its description says.
fn own_rules(catalog: &Catalog, card: &Card) -> Vec<String> {
    let english = English { catalog, amount: Some(card.amount) };
    let mut sentences = english.sentences(&[], &card.rules);
    if let Some(action) = card.action {
        let script = english.script(catalog.script(action.script()));
        sentences.push(match action {
            MagicAction::Clash { step, .. } if step != Step::Before => format!("{}: {script}", english.moment(step)),
            _ => script,
        });
    }
    sentences
}

/// What a field magic card is cast on: "any ally", "the foe at position 2", "no target".
pub fn aim(target: TargetSide, position: Option<u8>) -> String {
    match (target, position) {
        (TargetSide::None, _) => "no target".to_owned(),
        (side, None) => format!("any {side}"),
        (side, Some(position)) => format!("the {side} at position {position}"),
    }
}

fn described_or(description: String, sentences: impl FnOnce() -> Vec<String>) -> String {
    if description.trim().is_empty() { sentences().join(" ") } else { description.trim().to_owned() }
}
