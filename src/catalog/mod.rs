//! A checked card set. Whoever builds one has resolved every name and enforced every limit, so the
//! rest of the crate trusts it.

mod decks;
mod entries;
mod factor;
mod keyword;
pub mod limits;
mod registry;
mod rule;
mod settings;
mod verb;

pub use decks::{DeckError, DeckPart, Pool};
pub use entries::{Card, CardEffect, Deck, Effect, Element, MagicAction, Race, Script};
pub use factor::Factor;
pub(crate) use keyword::keywords;
pub use keyword::{ElementsRule, Flag, Keyword, Kind, ModeKind, Role, Step, TargetSide, Verdict, Who};
pub use registry::{CardId, DeckId, EffectId, ElementId, Id, Names, RaceId, Registry, ScriptId, Unknown};
pub use rule::{Action, CardTest, Rule, Test, Variable, VariableSource};
pub use settings::{DeckShape, Economy, Rules};
pub use verb::{Argument, Change, Verb};

use crate::text::{fold, hint};

#[derive(Clone, Debug)]
pub struct Catalog {
    /// The name of the set's folder.
    pub id: String,
    pub name: String,
    pub description: String,
    /// The same for the same content, however its files are split, ordered or commented.
    pub content_hash: String,
    pub rules: Rules,
    pub economy: Economy,
    pub elements: Registry<ElementId, Element>,
    pub races: Registry<RaceId, Race>,
    pub effects: Registry<EffectId, Effect>,
    pub cards: Registry<CardId, Card>,
    pub decks: Registry<DeckId, Deck>,
    /// Indexed by [`ScriptId`].
    pub scripts: Vec<Script>,
}

impl Catalog {
    pub fn mode(&self) -> ModeKind {
        self.rules.mode()
    }

    pub fn script(&self, id: ScriptId) -> &Script {
        &self.scripts[id.index()]
    }

    /// The card that a person means by an id or a name. An id wins over another card's name.
    pub fn find_card(&self, text: &str) -> Result<CardId, Unknown> {
        if let Some(id) = self.cards.find(text) {
            return Ok(id);
        }
        let folded = fold(text);
        let named: Vec<CardId> =
            self.cards.iter().filter(|(_, card)| fold(&card.name) == folded).map(|(id, _)| id).collect();
        let (noun, hint) = match named[..] {
            [id] => return Ok(id),
            [] => {
                let names = self.cards.iter().filter(|(id, card)| fold(&card.name) != fold(self.cards.spelling(*id)));
                ("card", hint(text, self.cards.spellings().chain(names.map(|(_, card)| card.name.as_str()))))
            }
            _ => {
                let ids: Vec<&str> = named.iter().map(|&id| self.cards.spelling(id)).collect();
                ("single card named", format!("use one of the ids `{}`", ids.join("`, `")))
            }
        };
        Err(Unknown { noun, name: text.to_owned(), hint })
    }

    /// The amount that a card's effect starts with.
    pub fn amount_of(&self, effect: CardEffect) -> i32 {
        effect.amount.unwrap_or(self.effects[effect.id].amount)
    }

    /// The chart's factor for one element against another.
    pub fn element_factor(&self, from: ElementId, against: ElementId) -> Factor {
        let element = &self.elements[from];
        if element.strong.contains(&against) {
            self.rules.strong
        } else if element.weak.contains(&against) {
            self.rules.weak
        } else {
            Factor::ONE
        }
    }

    /// Every rule of every race, effect and card.
    pub fn all_rules(&self) -> impl Iterator<Item = &Rule> {
        let of_races = self.races.iter().flat_map(|(_, race)| &race.rules);
        let of_effects = self.effects.iter().flat_map(|(_, effect)| &effect.rules);
        of_races.chain(of_effects).chain(self.cards.iter().flat_map(|(_, card)| &card.rules))
    }
}
