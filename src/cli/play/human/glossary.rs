//! What the races, effects and cards of a battle do.

use super::face::Face;
use super::layout::{columns, inline};
use crate::battle::Zone;
use crate::catalog::{CardEffect, Catalog, EffectId};
use crate::game::State;
use crate::report::cards::{card_text, effect_label, effect_text, race_text};

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Entry {
    /// The same for an effect of any amount. It sorts cards before effects before races.
    pub key: String,
    pub term: String,
    pub meaning: String,
}

impl Entry {
    fn new(kind: &str, id: &str, term: &str, meaning: &str) -> Entry {
        Entry { key: format!("{kind} {id}"), term: inline(term), meaning: inline(meaning) }
    }
}

/// About the cards that fight. Field magic is left out, as it explains itself in the hand.
pub fn of_fighters(catalog: &Catalog, state: &State) -> Vec<Entry> {
    let fighters = Face::all(catalog, state).into_iter().filter(|face| face.fights());
    let mut entries: Vec<Entry> = fighters.flat_map(|face| about(catalog, face)).collect();
    entries.sort();
    entries.dedup();
    entries
}

/// Also the field magic that is not used yet, and the effects that all this text speaks of.
pub fn complete(catalog: &Catalog, state: &State) -> Vec<Entry> {
    let magic = Face::all(catalog, state).into_iter().filter(|face| !face.fights() && face.now.zone != Zone::Used);
    let with_slot = |face: Face| {
        about(catalog, face)
            .into_iter()
            .map(move |entry| Entry { term: format!("{} {}", face.slot, entry.term), ..entry })
    };
    let mut entries: Vec<Entry> = magic.flat_map(with_slot).chain(of_fighters(catalog, state)).collect();
    for (id, effect) in catalog.effects.iter() {
        let entry = effect_entry(catalog, id, effect.amount);
        let is_mentioned = entries.iter().any(|known| known.meaning.contains(&effect.name));
        if is_mentioned && entries.iter().all(|known| known.key != entry.key) {
            entries.push(entry);
        }
    }
    entries
}

/// The card's own rules, its race and its effects, where there is anything to say.
pub fn about(catalog: &Catalog, face: Face) -> Vec<Entry> {
    let own =
        face.has_own_rules().then(|| Entry::new("card", &face.now.id, &face.card.name, &card_text(catalog, face.card)));
    let race = face.card.race.map(|race| {
        Entry::new("race", catalog.races.spelling(race), &catalog.races[race].name, &race_text(catalog, race))
    });
    let effects = face.effects().map(|(id, amount)| effect_entry(catalog, id, amount));
    own.into_iter().chain(race).chain(effects).filter(|entry| !entry.meaning.is_empty()).collect()
}

fn effect_entry(catalog: &Catalog, id: EffectId, amount: i32) -> Entry {
    let label = effect_label(catalog, CardEffect { id, amount: Some(amount) });
    Entry::new("effect", catalog.effects.spelling(id), &label, &effect_text(catalog, id, amount))
}

pub fn render(entries: &[Entry]) -> String {
    if entries.is_empty() {
        return "No card in this battle has a race, an effect or a rule that does anything.".to_owned();
    }
    columns(&entries.iter().map(|entry| vec![entry.term.clone(), entry.meaning.clone()]).collect::<Vec<_>>()).join("\n")
}
