//! What the races, effects and cards of a battle do.

use super::face::Face;
use super::layout::{columns, inline};
use crate::catalog::{CardEffect, Catalog};
use crate::game::State;
use crate::report::cards::{card_text, effect_label, effect_text, race_text};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    /// The same for an effect of any amount. It sorts cards before effects before races.
    pub key: String,
    pub term: String,
    pub meaning: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// Without field magic, which explains itself in the hand.
    Fighters,
    All,
}

pub fn entries(catalog: &Catalog, state: &State, scope: Scope) -> Vec<Entry> {
    let faces = Face::all(catalog, state).into_iter().filter(|face| scope == Scope::All || face.fights());
    let mut entries: Vec<Entry> = faces.flat_map(|face| about(catalog, face)).collect();
    entries.sort();
    entries.dedup();
    entries
}

/// The card's own rules, its race and its effects, where there is anything to say.
pub fn about(catalog: &Catalog, face: Face) -> Vec<Entry> {
    let entry = |kind, id: &str, term: &str, meaning: String| Entry {
        key: format!("{kind} {id}"),
        term: inline(term),
        meaning: inline(&meaning),
    };
    let own = face.has_own_rules().then(|| entry("card", &face.now.id, &face.card.name, card_text(catalog, face.card)));
    let race = face
        .card
        .race
        .map(|race| entry("race", catalog.races.spelling(race), &catalog.races[race].name, race_text(catalog, race)));
    let effects = face.effects().map(|(id, amount)| {
        let label = effect_label(catalog, CardEffect { id, amount: Some(amount) });
        entry("effect", catalog.effects.spelling(id), &label, effect_text(catalog, id, amount))
    });
    own.into_iter().chain(race).chain(effects).filter(|entry| !entry.meaning.is_empty()).collect()
}

pub fn render(entries: &[Entry]) -> String {
    if entries.is_empty() {
        return "No card in this battle has a race, an effect or a rule that does anything.".to_owned();
    }
    columns(&entries.iter().map(|entry| vec![entry.term.clone(), entry.meaning.clone()]).collect::<Vec<_>>()).join("\n")
}
