//! The numbers in which a tuned set differs from its original, as a list and as TOML.

use serde::Serialize;
use toml_edit::{Key, Value};

use super::knob::{Stat, owner};
use crate::authoring::{self, Number};
use crate::catalog::{CardEffect, CardId, Catalog};

#[derive(Clone, Debug, Serialize)]
pub struct Change {
    /// Or a player's table, such as `player.second`.
    pub card: String,
    /// `cost`, `attack`, `hp`, `defense`, `amount`, `numbers.NAME` or `effects.ID`.
    pub key: String,
    pub before: i32,
    pub after: i32,
    #[serde(skip)]
    place: (CardId, Stat),
}

impl Change {
    pub fn all_between(original: &Catalog, tuned: &Catalog) -> Vec<Change> {
        let mut changes = Vec::new();
        for (id, card) in original.definitions().filter(|(id, card)| *card != tuned.definition(*id)) {
            for stat in Stat::all_at(original, id) {
                let (before, after) = (stat.read(original, card), stat.read(tuned, tuned.definition(id)));
                if before != after {
                    let (card, key) = (owner(original, id).to_owned(), stat.key(original, id));
                    changes.push(Change { card, key, before, after, place: (id, stat) });
                }
            }
        }
        changes
    }

    /// As [`authoring::write_numbers`] takes it.
    pub fn to_number(&self) -> (Number, i32) {
        let (card, stat) = self.place;
        let number = match stat {
            Stat::Cost => Number::OfCard(card, authoring::Key::Cost),
            Stat::Attack => Number::OfCard(card, authoring::Key::Attack),
            Stat::Hp => Number::OfCard(card, authoring::Key::Hp),
            Stat::Defense => Number::OfCard(card, authoring::Key::Defense),
            Stat::Amount => Number::OfCard(card, authoring::Key::Amount),
            Stat::Named(index) => Number::Named(card, index),
            Stat::Effect(effect) => Number::EffectOnCard(card, effect),
        };
        (number, self.after)
    }
}

/// The lines of a patch that turns `original` into `tuned`.
pub fn patch_lines(original: &Catalog, tuned: &Catalog) -> Vec<String> {
    let effect = |effect: &CardEffect| {
        let id = tuned.effects.spelling(effect.id);
        effect.amount.map_or(Value::from(id).to_string(), |amount| format!("{{ {} = {amount} }}", Key::new(id)))
    };
    let line = |change: &Change| match change.place {
        // A patch replaces a list whole.
        (card, Stat::Effect(_)) => {
            let effects: Vec<String> = tuned.cards[card].effects.iter().map(effect).collect();
            format!("card.{}.effects = [{}]", Key::new(&change.card), effects.join(", "))
        }
        (id, _) if tuned.player_of(id).is_some() => format!("{}.{} = {}", change.card, change.key, change.after),
        _ => format!("card.{}.{} = {}", Key::new(&change.card), change.key, change.after),
    };
    let mut lines: Vec<String> = Change::all_between(original, tuned).iter().map(line).collect();
    lines.dedup();
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::testing::patched_fixture;

    #[test]
    fn the_patch_gives_the_tuned_set() {
        let odd = r#"[card."Mr. \"X\""]
            kind = "monster"
            element = "rock"
            hp = 9
            attack = 9
            effects = ["overwhelm", "thorns"]
            numbers = { idle = 1, bite = 3 }
            rules = [{ on = "hurt", add_attack = "bite" }]
        "#;
        let original = patched_fixture("ref-field", odd);
        let mut tuned = Catalog::clone(&original);
        for (id, card) in original.cards.iter() {
            Stat::all_of(&original, card).into_iter().for_each(|stat| stat.write(&mut tuned.cards[id], 77));
        }
        let lines = patch_lines(&original, &tuned).join("\n");
        let draft = crate::content::Draft::read(&crate::content::testing::fixtures(), "ref-field");
        let patches = [odd, &lines].map(|text| crate::content::Patch::parse("patch", text).unwrap());
        assert!(draft.patched(&patches).catalog().unwrap().cards.iter().eq(tuned.cards.iter()), "{lines}");
    }
}
