//! One card of a state, with its definition at hand.

use super::layout::inline;
use crate::battle::Slot;
use crate::catalog::{
    Card, CardEffect, Catalog, EffectId, ElementId, ElementsRule, Factor, Flag, Form, Kind, Step, Topic,
};
use crate::game::{CardState, Lasting, Modifiers, State, Traits};
use crate::order::Order;
use crate::report::cards::{card_text, effect_label, text_and_aim};
use crate::text::counted;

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

    /// From 1, in its holder's line; 0 for a dead monster whose position a newcomer has taken.
    pub fn position(self) -> usize {
        self.now.position.map_or(self.slot.place() + 1, usize::from)
    }

    pub fn race(self) -> Option<String> {
        self.card.race.map(|race| inline(&self.catalog.races[race].name))
    }

    pub fn marks(self) -> Vec<String> {
        marks(self.catalog, self.now, &self.now.modifiers)
    }

    /// Its [`marks`], and its text if it has rules of its own.
    pub fn abilities(self) -> Vec<String> {
        self.marks().into_iter().chain(self.has_own_rules().then(|| self.text())).collect()
    }

    /// "3/2" for attack and hp, and nothing for magic.
    pub fn figures(self) -> String {
        self.now.attack.zip(self.now.hp).map(|(attack, hp)| format!("{attack}/{hp}")).unwrap_or_default()
    }

    /// What matters in a fight and its [`Face::figures`] do not show. Whatever makes it a guard comes first.
    pub fn keywords(self) -> Vec<String> {
        let mut traits = self.now.traits.clone();
        let guards = |id: &String| {
            self.catalog.effects.find(id).is_some_and(|id| self.catalog.effects[id].flags.contains(&Flag::Guard))
        };
        traits.effects.iter_mut().for_each(|effects| effects.order_by_key(|id| !guards(id)));
        let defense = self.now.defense.filter(|&defense| defense > 0).map(|defense| format!("defense {defense}"));
        let of_race = self.card.race.iter().flat_map(|&race| &self.catalog.races[race].flags).map(Flag::to_string);
        let rest = of_race.chain(defense).chain(self.now.element.as_deref().map(inline));
        marks(self.catalog, &traits, &Modifiers::default()).into_iter().chain(rest).collect()
    }

    /// Its text, if it has rules that still matter on the field.
    pub fn standing_text(self) -> Option<String> {
        let matters = self.card.rules.iter().any(|rule| rule.step != Step::Summon || rule.is_listener());
        (self.fights() && matters).then(|| self.text())
    }

    /// Its keywords and all else that there is to say of it now.
    pub fn traits(self) -> Vec<String> {
        let most = self.now.max_hp.filter(|_| self.now.hp < self.now.max_hp).map(|most| format!("max hp {most}"));
        let attacks = self.now.attacks.filter(|&left| left > 1).map(|left| format!("{left} attacks"));
        let lasting = lasting(self.catalog, &self.now.modifiers);
        self.keywords().into_iter().chain(self.race()).chain(most).chain(attacks).chain(lasting).collect()
    }

    pub fn has_flag(self, flag: Flag) -> bool {
        let of_effects = effects(self.catalog, self.now).flat_map(|(id, _)| &self.catalog.effects[id].flags);
        let of_race = self.card.race.iter().flat_map(|&race| &self.catalog.races[race].flags);
        self.now.flags.iter().chain(of_effects).chain(of_race).any(|&had| had == flag)
    }

    /// Its own text. Where a line may be cut short, its targets come last.
    pub fn text(self) -> String {
        let tell = if self.catalog.mode().has_mana() { text_and_aim } else { card_text };
        inline(&tell(self.catalog, self.card))
    }

    pub fn has_own_rules(self) -> bool {
        self.card.script.is_some() || !self.card.rules.is_empty()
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

pub fn effects(catalog: &Catalog, traits: &Traits) -> impl Iterator<Item = (EffectId, i32)> {
    traits.effect_amounts().filter_map(|(id, amount)| Some((catalog.effects.find(id)?, amount)))
}

/// The effects and flags of a card or a player, and then the changes that last: "+5 attack and fire for 2 turns".
pub fn marks(catalog: &Catalog, traits: &Traits, modifiers: &Modifiers) -> Vec<String> {
    let label = |(id, amount)| effect_label(catalog, CardEffect { id, amount: Some(amount) });
    let held = |traits| effects(catalog, traits).map(label).chain(traits.flags.iter().map(ToString::to_string));
    // What it has only for a time is named once, with its time.
    let is_for_a_time = |mark: &String| {
        modifiers.base.as_deref().is_some_and(|base| held(base).all(|own| own != *mark))
            && modifiers.lasting.iter().any(|change| lasting_label(catalog, change) == *mark)
    };
    held(traits)
        .filter(|mark| !is_for_a_time(mark))
        .map(|mark| inline(&mark))
        .chain(lasting(catalog, modifiers))
        .collect()
}

fn lasting(catalog: &Catalog, modifiers: &Modifiers) -> Vec<String> {
    let noun = if catalog.mode().has_sealed_picks() { "round" } else { "turn" };
    let lasting = modifiers.lasting.chunk_by(|one, next| one.turns == next.turns).map(|changes| {
        let labels: Vec<String> = changes.iter().map(|change| lasting_label(catalog, change)).collect();
        format!("{} for {}", labels.join(" and "), counted(changes[0].turns.into(), noun))
    });
    lasting.map(|mark| inline(&mark)).collect()
}

fn lasting_label(catalog: &Catalog, Lasting { verb, number, names, .. }: &Lasting) -> String {
    let effect = names.as_deref().filter(|_| verb.argument().topic() == Some(Topic::Effect));
    let name = effect.and_then(|id| catalog.effects.find(id)).map(|id| &catalog.effects[id].name).or(names.as_ref());
    match (verb.row().form, name) {
        (Form::Add(property), _) => format!("{number:+} {}", property.row().noun),
        (Form::Scale(property), _) => format!("×{} {}", f64::from(*number) / 1000.0, property.row().noun),
        (Form::Set(property), _) => format!("{} {number}", property.row().noun),
        (Form::Effect | Form::Other, Some(name)) if verb.row().takes_away => format!("no {name}"),
        (Form::Effect | Form::Other, Some(name)) if *number != 0 => format!("{number:+} {name}"),
        (Form::Effect | Form::Other, Some(name)) => name.clone(),
        (Form::Effect | Form::Other, None) => verb.to_string().replace('_', " "),
    }
}
