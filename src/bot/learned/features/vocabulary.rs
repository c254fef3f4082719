//! Which of the net's inputs stands for each element, race, effect and card of a set.

use std::collections::HashMap;

use crate::catalog::{Action, Card, CardId, Catalog, EffectId, ElementId, Id, ModeKind, RaceId, ScriptId, Step};
use crate::order::Order;
use crate::rng::derive_named;
use crate::text::fold;

/// How many inputs are the same in every set of a mode. They come first.
pub fn described(mode: ModeKind) -> u32 {
    if mode.has_mana() { 192 } else { 88 }
}

pub struct Vocabulary {
    /// For each input after the described ones, a hash of its name, by which another set finds it.
    pub keys: Vec<u64>,
    /// How many there are, with the described ones.
    pub inputs: u32,
    elements: u32,
    races: u32,
    effects: u32,
    cards: u32,
    /// Where hands are read, a card has another input while it is in one.
    held_cards: u32,
    /// By card: whether it has rules or abilities that still matter once it is on the field.
    has_lasting_rules: Vec<bool>,
    /// By card: the first of two inputs that it shares with the cards that differ from it only in numbers.
    behaviours: Vec<Option<u32>>,
}

impl Vocabulary {
    pub fn new(catalog: &Catalog) -> Vocabulary {
        let mut keys = Vec::new();
        let mut add = |kind: &str, names: &mut dyn Iterator<Item = &str>, inputs: u64| {
            let first = described(catalog.mode()) + keys.len() as u32;
            let key = |name: &str, input| derive_named(derive_named(input, kind), &fold(name));
            names.for_each(|name| keys.extend((0..inputs).map(|input| key(name, input))));
            first
        };
        let elements = add("element", &mut catalog.elements.spellings(), 1);
        let races = add("race", &mut catalog.races.spellings(), 1);
        let effects = add("effect", &mut catalog.effects.spellings(), 2);
        let cards = add("card", &mut catalog.cards.spellings(), 1);
        let held_cards = add("held card", &mut catalog.cards.spellings(), catalog.mode().has_mana().into());
        let lasts = |card: &Card| card.rules.iter().any(|rule| rule.step != Step::Summon || rule.is_listener());
        let has_lasting_rules = catalog.cards.iter().map(|(_, card)| lasts(card)).collect();

        let mut alike: HashMap<String, Vec<CardId>> = HashMap::new();
        for (id, card) in catalog.cards.iter().filter(|(_, card)| !card.rules.is_empty() || card.script.is_some()) {
            alike.entry(behaviour(catalog, card)).or_default().push(id);
        }
        let mut groups: Vec<Vec<CardId>> = alike.into_values().filter(|group| group.len() > 1).collect();
        groups.order();
        let mut behaviours = vec![None; catalog.cards.len()];
        for group in groups {
            let first = add("behaviour", &mut std::iter::once(catalog.cards.spelling(group[0])), 2);
            group.iter().for_each(|card| behaviours[card.index()] = Some(first));
        }
        let inputs = described(catalog.mode()) + keys.len() as u32;
        Vocabulary { keys, inputs, elements, races, effects, cards, held_cards, has_lasting_rules, behaviours }
    }

    #[inline]
    pub fn element(&self, element: ElementId) -> u32 {
        self.elements + u32::from(element.0)
    }

    #[inline]
    pub fn race(&self, race: RaceId) -> u32 {
        self.races + u32::from(race.0)
    }

    /// The next input is for its amount.
    #[inline]
    pub fn effect(&self, effect: EffectId) -> u32 {
        self.effects + 2 * u32::from(effect.0)
    }

    #[inline]
    pub fn card(&self, card: CardId) -> u32 {
        self.cards + u32::from(card.0)
    }

    #[inline]
    pub fn held_card(&self, card: CardId) -> u32 {
        self.held_cards + u32::from(card.0)
    }

    #[inline]
    pub fn has_lasting_rules(&self, card: CardId) -> bool {
        self.has_lasting_rules[card.index()]
    }

    /// The next input is for its amount.
    #[inline]
    pub fn behaviour(&self, card: CardId) -> Option<u32> {
        self.behaviours[card.index()]
    }
}

/// The same text for cards with the same rules and script.
fn behaviour(catalog: &Catalog, card: &Card) -> String {
    let source = |script: ScriptId| catalog.script(script).source.trim();
    let rules = card.rules.iter().map(|rule| match rule.action {
        Action::Script(script) => format!("{:?}", (rule.step, &rule.of, &rule.when, &rule.unless, source(script))),
        Action::Change { .. } => format!("{rule:?}"),
    });
    rules.chain(card.script.map(|(script, _)| source(script).to_owned())).collect()
}
