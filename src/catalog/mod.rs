//! A checked card set. Whoever builds one has resolved every name and enforced every limit, so the
//! rest of the crate trusts it.

mod decks;
mod entries;
mod factor;
mod keyword;
mod language;
pub mod limits;
mod mode;
mod registry;
mod rule;
mod settings;

pub use decks::{DeckError, DeckPart, Pool, at_most};
pub use entries::{Borrowed, Card, CardEffect, Choice, Deck, Effect, Element, Numbers, Race, Script, Target};
pub use factor::Factor;
pub(crate) use keyword::keywords;
pub use keyword::{ElementsRule, Keyword, Kind, Role, TargetSide, Verdict, Zone};
pub use language::{
    Argument, Bodies, Body, Change, Flag, Form, Group, Layer, Need, Needs, Owner, Property, Reach, Selector, Site,
    Step, Topic, Type, Verb, Whose,
};
pub use mode::ModeKind;
pub use registry::{CardId, DeckId, EffectId, ElementId, Id, Names, RaceId, Registry, ScriptId, TagId, Unknown};
pub use rule::{Action, CardTest, Comparison, Extreme, Measure, Quantity, Rule, Selection, Test};
pub use settings::{DeckShape, Economy, Resources, Rules};

use crate::text::{fold, fold_name, hint};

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
    /// Every label that a card has.
    pub tags: Names<TagId>,
    /// The first player and the second, each as a card that has only rules, effects, numbers and abilities.
    pub players: [Card; 2],
    /// Indexed by [`ScriptId`].
    pub scripts: Vec<Script>,
    /// The functions that all scripts can call. Each script has a copy of those that it does.
    pub library: Option<ScriptId>,
}

impl Catalog {
    pub fn mode(&self) -> ModeKind {
        self.rules.mode
    }

    pub fn script(&self, id: ScriptId) -> &Script {
        &self.scripts[id.index()]
    }

    /// The players' ids follow the cards'.
    pub fn player_id(&self, player: usize) -> CardId {
        CardId::from_index(self.cards.len() + player)
    }

    /// A card, or what [`Catalog::player_id`] stands for.
    #[inline]
    pub fn definition(&self, id: CardId) -> &Card {
        id.index().checked_sub(self.cards.len()).map_or_else(|| &self.cards[id], |player| &self.players[player])
    }

    pub fn definition_mut(&mut self, id: CardId) -> &mut Card {
        match self.player_of(id) {
            Some(player) => &mut self.players[player],
            None => &mut self.cards[id],
        }
    }

    /// The inverse of [`Catalog::player_id`]; `None` for a card.
    pub fn player_of(&self, id: CardId) -> Option<usize> {
        id.index().checked_sub(self.cards.len())
    }

    /// The cards, and then the two players.
    pub fn definitions(&self) -> impl Iterator<Item = (CardId, &Card)> {
        self.cards.iter().chain(self.players.iter().enumerate().map(|(player, card)| (self.player_id(player), card)))
    }

    /// A card's id as it was defined, or `player`.
    pub fn spelling(&self, id: CardId) -> &str {
        if id.index() < self.cards.len() { self.cards.spelling(id) } else { "player" }
    }

    /// The card that a person means by an id or a name. An id wins over another card's name.
    pub fn find_card(&self, text: &str) -> Result<CardId, Unknown> {
        if let Some(id) = self.cards.find(text) {
            return Ok(id);
        }
        let folded = fold_name(text);
        let named: Vec<CardId> =
            self.cards.iter().filter(|(_, card)| fold_name(&card.name) == folded).map(|(id, _)| id).collect();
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

    /// Every race, effect, card and player.
    pub fn owners(&self) -> impl Iterator<Item = Owner<'_>> {
        let races = self.races.iter().map(|(id, race)| Owner::Race(id, race));
        let effects = self.effects.iter().map(|(id, effect)| Owner::Effect(id, effect));
        let cards = self.cards.iter().map(|(id, card)| Owner::Card(id, card));
        races.chain(effects).chain(cards).chain(self.players.iter().map(Owner::Player))
    }

    pub fn all_rules(&self) -> impl Iterator<Item = &Rule> {
        self.owners().flat_map(Owner::rules)
    }
}
