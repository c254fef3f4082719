//! All that a deck can bring into a game: its cards, their races, elements and effects, and whatever
//! the rules and scripts of those hand out. Where a script leaves doubt, the answer is too large.

use std::collections::BTreeSet;

use super::definition::{Item, RULES};
use crate::catalog::{Action, CardId, Catalog, EffectId, ElementId, Keyword, Rule, ScriptId, Verb};
use crate::lab::Entrant;
use crate::text::fold;

#[derive(Debug, Default)]
pub struct Reach {
    pub items: BTreeSet<Item>,
    /// Whether one of its scripts may depend on what a card is called.
    pub reads_names: bool,
}

pub fn reach(catalog: &Catalog, deck: &Entrant) -> Reach {
    let mut walk = Walk { catalog, reach: Reach::default() };
    walk.reach.items.insert(RULES);
    walk.note("deck", &deck.label);
    match deck.fixed_cards() {
        Some(cards) => cards.iter().for_each(|&card| walk.card(card)),
        None => catalog.collectible().for_each(|card| walk.card(card)),
    }
    walk.reach
}

struct Walk<'a> {
    catalog: &'a Catalog,
    reach: Reach,
}

impl Walk<'_> {
    /// Tells whether it is new.
    fn note(&mut self, kind: &'static str, id: &str) -> bool {
        self.reach.items.insert((kind, fold(id)))
    }

    fn card(&mut self, id: CardId) {
        let (catalog, card) = (self.catalog, &self.catalog.cards[id]);
        self.note("card", catalog.cards.spelling(id));
        card.element.into_iter().for_each(|element| self.element(element));
        if let Some(race) = card.race.filter(|&race| self.note("race", catalog.races.spelling(race))) {
            self.rules(&catalog.races[race].rules);
        }
        card.effects.iter().for_each(|effect| self.effect(effect.id));
        self.rules(&card.rules);
        card.action.into_iter().for_each(|action| self.script(action.script()));
    }

    fn element(&mut self, id: ElementId) {
        self.note("element", self.catalog.elements.spelling(id));
    }

    fn effect(&mut self, id: EffectId) {
        if self.note("effect", self.catalog.effects.spelling(id)) {
            self.rules(&self.catalog.effects[id].rules);
        }
    }

    fn rules(&mut self, rules: &[Rule]) {
        for rule in rules {
            match rule.action {
                Action::Script(script) => self.script(script),
                Action::Change { change, .. } if change.verb == Verb::SetElement => self.element(change.element()),
                Action::Change { change, .. } if matches!(change.verb, Verb::Grant | Verb::Stack) => {
                    self.effect(change.effect())
                }
                Action::Change { .. } => {}
            }
        }
    }

    fn script(&mut self, id: ScriptId) {
        let Catalog { elements, effects, .. } = self.catalog;
        let source = &self.catalog.script(id).source;
        self.reach.reads_names |= source.contains("name");
        for argument in first_arguments(source, Verb::Grant).chain(first_arguments(source, Verb::Stack)) {
            match literal(argument) {
                Some(name) => effects.find(name).into_iter().for_each(|effect| self.effect(effect)),
                None => effects.ids().for_each(|effect| self.effect(effect)),
            }
        }
        for argument in first_arguments(source, Verb::SetElement) {
            match literal(argument) {
                Some(name) => elements.find(name).into_iter().for_each(|element| self.element(element)),
                // Copied from a card that is in the game already.
                None if ["me.element", "foe.element", "target.element"].contains(&argument) => {}
                None => elements.ids().for_each(|element| self.element(element)),
            }
        }
    }
}

/// What follows each call of `verb`, up to the first comma or closing bracket.
fn first_arguments(source: &str, verb: Verb) -> impl Iterator<Item = &str> {
    let word = verb.word();
    let calls =
        source.match_indices(word).filter_map(move |(at, _)| source[at + word.len()..].trim_start().strip_prefix('('));
    calls.map(|arguments| arguments.split([',', ')']).next().unwrap_or_default().trim())
}

fn literal(argument: &str) -> Option<&str> {
    argument.strip_prefix('"')?.strip_suffix('"').filter(|text| !text.contains(['"', '\\']))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::testing::patched_fixture;

    /// The ids of one kind that a plain normal card with this script reaches.
    fn reached(kind: &str, code: &str) -> String {
        let patch = format!("card.probe = {{ kind = 'magic', element = 'normal', attack = 1, code = '{code}' }}");
        let catalog = patched_fixture("ref-clash", &patch);
        let deck = Entrant::fixed(&catalog, String::new(), vec![catalog.find_card("probe").unwrap()]);
        let items = reach(&catalog, &deck).items;
        items.iter().filter(|item| item.0 == kind).map(|item| item.1.as_str()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_granted_effect_brings_those_that_it_grants() {
        assert_eq!(reached("effect", r#"me.grant( "Set On Fire" );"#), "onfire setonfire");
        assert_eq!(reached("effect", r#"me.stack("buff", me.stacks("undead"));"#), "buff");
    }

    #[test]
    fn a_computed_name_may_be_any() {
        assert_eq!(reached("effect", r#"me.grant("bu" + "ff");"#).split(' ').count(), 9);
        assert_eq!(reached("element", r#"let it = "fire"; me.set_element(it);"#), "fire grass normal water");
        assert_eq!(reached("element", "me.set_element(foe.element);"), "normal");
    }
}
