//! One card of a state, with its definition at hand.

use super::layout::inline;
use crate::battle::Slot;
use crate::catalog::{Card, CardEffect, Catalog, EffectId, ElementId, ElementsRule, Factor, Kind};
use crate::game::{CardState, State};
use crate::report::cards::effect_label;

#[derive(Clone, Copy)]
pub struct Face<'a> {
    catalog: &'a Catalog,
    pub slot: Slot,
    pub now: &'a CardState,
    pub card: &'a Card,
}

impl<'a> Face<'a> {
    /// By slot.
    pub fn all(catalog: &'a Catalog, state: &'a State) -> Vec<Face<'a>> {
        let face = |(&slot, now): (&Slot, &'a CardState)| {
            Some(Face { catalog, slot, now, card: &catalog.cards[catalog.cards.find(&now.id)?] })
        };
        state.cards.iter().filter_map(face).collect()
    }

    pub fn name(self) -> String {
        inline(&self.card.name)
    }

    /// Field magic has no numbers.
    pub fn fights(self) -> bool {
        self.now.attack.is_some()
    }

    /// "fire dragon", "water magic", "rock".
    pub fn type_line(self) -> String {
        let race = self.card.race.map(|race| self.catalog.races.spelling(race));
        let what = race.or((self.card.kind == Kind::Magic).then_some("magic"));
        inline(&format!("{} {}", self.now.element.as_deref().unwrap_or(""), what.unwrap_or("")))
    }

    pub fn effects(self) -> impl Iterator<Item = (EffectId, i32)> {
        self.now.effect_amounts().filter_map(|(id, amount)| Some((self.catalog.effects.find(id)?, amount)))
    }

    pub fn race(self) -> Option<String> {
        self.card.race.map(|race| inline(&self.catalog.races[race].name))
    }

    /// Its effects as they are now, and a mark if it has rules of its own.
    pub fn abilities(self) -> Vec<String> {
        let label = |(id, amount)| inline(&effect_label(self.catalog, CardEffect { id, amount: Some(amount) }));
        self.effects().map(label).chain(self.has_own_rules().then(|| "special".to_owned())).collect()
    }

    pub fn has_own_rules(self) -> bool {
        self.card.action.is_some() || !self.card.rules.is_empty()
    }

    /// What the element chart says of it against `foe`, unless that is nothing.
    pub fn edge_over(self, foe: Face) -> Option<Factor> {
        let has_magic = [self, foe].iter().any(|face| face.card.kind == Kind::Magic);
        let counts = has_magic || self.catalog.rules.elements == ElementsRule::Always;
        Some(self.catalog.element_factor(self.element()?, foe.element()?))
            .filter(|&factor| counts && factor != Factor::ONE)
    }

    fn element(self) -> Option<ElementId> {
        self.catalog.elements.find(self.now.element.as_deref()?)
    }
}
