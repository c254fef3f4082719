//! What the races, effects and cards of a battle do.

use super::face::{Face, effects};
use super::layout::{columns, hanging, inline};
use crate::battle::{Seat, Slot};
use crate::catalog::{CardEffect, Catalog, EffectId, Flag, Keyword, Zone};
use crate::game::{State, Traits};
use crate::order::Order;
use crate::report::cards::{card_text, effect_label, effect_text, race_text};

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Entry {
    /// The same for an effect of any amount. It sorts entries by their kind.
    pub key: String,
    pub term: String,
    pub meaning: String,
}

impl Entry {
    fn new(kind: &str, id: &str, term: &str, meaning: &str) -> Entry {
        Entry { key: format!("{kind} {id}"), term: inline(term), meaning: inline(meaning) }
    }
}

/// The cards that matter now. A deck from which monsters are drawn is too long to explain.
fn at_hand<'a>(catalog: &'a Catalog, state: &'a State) -> impl Iterator<Item = Face<'a>> {
    let is_near = |face: &Face| matches!(face.now.zone, Zone::Field | Zone::Hand | Zone::Trap);
    Face::all(catalog, state).into_iter().filter(move |face| !catalog.mode().has_mana() || is_near(face))
}

/// About the cards that fight, and the players. Field magic is left out, as it explains itself in the hand.
pub fn of_fighters(catalog: &Catalog, state: &State) -> Vec<Entry> {
    let fighters = at_hand(catalog, state).filter(|face| face.fights());
    let mut entries: Vec<Entry> = fighters.flat_map(|face| about(catalog, face)).collect();
    let [first, second] = catalog.players.each_ref().map(|player| card_text(catalog, player));
    let players =
        if first == second { vec![("Each player", first)] } else { vec![("Player a", first), ("Player b", second)] };
    entries.extend(players.iter().map(|(term, text)| Entry::new("player", term, term, text)));
    entries.extend(Seat::BOTH.into_iter().flat_map(|seat| about_traits(catalog, &state.players[seat].traits, &[])));
    entries.retain(|entry| !entry.meaning.is_empty());
    entries.order();
    entries.dedup();
    entries
}

/// Whether it is the text of a monster in the mover's hand, which the table shows anyway.
pub fn is_told_in_a_hand(catalog: &Catalog, state: &State, entry: &Entry) -> bool {
    let mut in_hand = state.cards.values().filter(|card| (card.holder, card.zone) == (state.mover(), Zone::Hand));
    catalog.mode().has_mana() && in_hand.any(|card| entry.key == Entry::new("card", &card.id, "", "").key)
}

/// Also the field magic that is not used yet, and the effects that all this text speaks of.
pub fn complete(catalog: &Catalog, state: &State) -> Vec<Entry> {
    let magic = at_hand(catalog, state).filter(|face| !face.fights() && face.now.zone != Zone::Used);
    let with_slot = |face: Face| {
        about(catalog, face)
            .into_iter()
            .map(move |entry| Entry { term: format!("{} {}", face.slot, entry.term), ..entry })
    };
    let mut entries: Vec<Entry> = magic.flat_map(with_slot).chain(of_fighters(catalog, state)).collect();
    for (id, effect) in catalog.effects.iter().filter(|(_, effect)| !effect.is_hidden) {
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
    let own = face.has_own_rules().then(|| Entry::new("card", &face.now.id, &face.card.name, &face.text()));
    let race = face.card.race.map(|race| {
        Entry::new("race", catalog.races.spelling(race), &catalog.races[race].name, &race_text(catalog, race))
    });
    // A card's text tells its printed flags.
    let traits = about_traits(catalog, face.now, if own.is_some() { &face.card.flags } else { &[] });
    own.into_iter().chain(race).chain(traits).filter(|entry| !entry.meaning.is_empty()).collect()
}

fn about_traits(catalog: &Catalog, traits: &Traits, told: &[Flag]) -> impl Iterator<Item = Entry> {
    let flags = traits
        .flags
        .iter()
        .filter(|flag| !told.contains(flag))
        .map(|flag| Entry::new("flag", flag.word(), flag.word(), flag.row().text));
    effects(catalog, traits).map(|(id, amount)| effect_entry(catalog, id, amount)).chain(flags)
}

fn effect_entry(catalog: &Catalog, id: EffectId, amount: i32) -> Entry {
    let label = effect_label(catalog, CardEffect { id, amount: Some(amount) });
    Entry::new("effect", catalog.effects.spelling(id), &label, &effect_text(catalog, id, amount))
}

pub fn render(entries: &[Entry]) -> String {
    if entries.is_empty() {
        return "No card in this battle has a race, an effect or a rule that does anything.".to_owned();
    }
    columns(&entries.iter().map(|entry| vec![entry.term.clone(), entry.meaning.clone()]).collect::<Vec<_>>(), 2)
        .join("\n")
}

/// All about one card.
pub fn of_card(catalog: &Catalog, state: &State, slot: Slot) -> String {
    let Some(face) = Face::all(catalog, state).into_iter().find(|face| face.slot == slot) else { return String::new() };
    let cost = face.now.cost.map(|cost| format!("{cost} mana"));
    let figures = Some(face.figures()).filter(|figures| !figures.is_empty());
    let facts = [face.now.zone.to_string()].into_iter().chain(cost).chain(figures).chain(face.traits());
    let heading = hanging(&format!("{} ({slot}): ", face.name()), 4, &Vec::from_iter(facts).join(", "));
    let entries = about(catalog, face);
    if entries.is_empty() { heading } else { format!("{heading}\n{}", render(&entries)) }
}

/// The cards that are known to be in each deck, and those that are dead or used, the cheapest first.
pub fn piles(catalog: &Catalog, state: &State) -> String {
    let mut faces = Face::all(catalog, state);
    faces.order_by_key(|face| (face.now.holder, face.now.zone, face.card.cost, &face.card.name));
    faces.retain(|face| matches!(face.now.zone, Zone::Deck | Zone::Dead | Zone::Used));
    let line = |pile: &[Face]| {
        let copies = pile.chunk_by(|one, next| one.now.id == next.now.id);
        let names =
            copies.map(|all| if all.len() == 1 { all[0].name() } else { format!("{}x {}", all.len(), all[0].name()) });
        hanging(&format!("{}, {}: ", pile[0].now.holder, pile[0].now.zone), 4, &Vec::from_iter(names).join(", "))
    };
    let piles = faces.chunk_by(|one, next| (one.now.holder, one.now.zone) == (next.now.holder, next.now.zone));
    let lines = Vec::from_iter(piles.map(line));
    if lines.is_empty() { "No card is known to be in a deck, dead or used.".to_owned() } else { lines.join("\n") }
}
