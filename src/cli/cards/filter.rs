//! The flags that pick cards out of a set.

use std::collections::BTreeSet;

use crate::catalog::{Body, Card, CardId, Catalog, Id, Keyword, Kind, Names};
use crate::cli::{Failure, Outcome};
use crate::order::Inserted;
use crate::report::cards::CardInfo;
use crate::text::{fold, hint};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Filters")]
pub struct Filter {
    /// Only monsters, or only magic
    #[arg(long, value_parser = kind)]
    kind: Option<Kind>,
    /// Only cards of one of these elements
    #[arg(long, value_name = "ID,…", value_delimiter = ',')]
    element: Vec<String>,
    /// Only monsters of one of these races
    #[arg(long, value_name = "ID,…", value_delimiter = ',')]
    race: Vec<String>,
    /// Only cards with one of these effects
    #[arg(long, value_name = "ID,…", value_delimiter = ',')]
    effect: Vec<String>,
    /// Only cards with one of these tags
    #[arg(long, value_name = "TAG,…", value_delimiter = ',')]
    tag: Vec<String>,
    /// Only cards of one of these rarities
    #[arg(long, value_name = "WORD,…", value_delimiter = ',')]
    rarity: Vec<String>,
    /// Only cards of one of these mana costs
    #[arg(long, value_name = "N,…", value_delimiter = ',')]
    cost: Vec<u32>,
    /// Only cards that cost at least this much mana
    #[arg(long, value_name = "N")]
    min_cost: Option<u32>,
    /// Only cards that cost at most this much mana
    #[arg(long, value_name = "N")]
    max_cost: Option<u32>,
    /// Only cards with at least this attack
    #[arg(long, value_name = "N")]
    min_attack: Option<u32>,
    /// Only cards with at most this attack
    #[arg(long, value_name = "N")]
    max_attack: Option<u32>,
    /// Only cards that the shop sells for at most this price
    #[arg(long, value_name = "N")]
    max_price: Option<u32>,
    /// Only cards with this in their id, name or text
    #[arg(long, value_name = "TEXT")]
    search: Option<String>,
}

fn kind(text: &str) -> Result<Kind, String> {
    Kind::parse(text).ok_or_else(|| hint(text, Kind::WORDS.iter().copied()))
}

impl Filter {
    /// Those of `cards` that pass every flag, in the same order.
    pub fn apply(&self, catalog: &Catalog, cards: impl IntoIterator<Item = CardId>) -> Outcome<Vec<CardId>> {
        let elements = ids("--element", &catalog.elements, &self.element)?;
        let races = ids("--race", &catalog.races, &self.race)?;
        let effects = ids("--effect", &catalog.effects, &self.effect)?;
        let tags = ids("--tag", &catalog.tags, &self.tag)?;
        let rarities = rarities(catalog, &self.rarity)?;
        self.refuse_cost(catalog)?;
        let passes = |card: &Card| {
            let attack = (catalog.mode().body_of(card.kind) == Body::Fighter).then_some(card.attack.unsigned_abs());
            self.kind.is_none_or(|kind| kind == card.kind)
                && admits(&elements, card.element)
                && admits(&races, card.race)
                && admits(&effects, card.effects.iter().map(|effect| effect.id))
                && admits(&tags, card.tags.iter().copied())
                && admits(&rarities, card.rarity.as_deref().map(fold))
                && admits(&self.cost, [card.cost.unsigned_abs()])
                && (self.min_cost.unwrap_or(0)..=self.max_cost.unwrap_or(u32::MAX)).contains(&card.cost.unsigned_abs())
                && self.min_attack.is_none_or(|least| attack.is_some_and(|attack| attack >= least))
                && self.max_attack.is_none_or(|most| attack.is_some_and(|attack| attack <= most))
                && self.max_price.is_none_or(|most| card.price.is_some_and(|price| price <= most))
        };
        let is_found = |id| self.search.as_ref().is_none_or(|text| mentions(&CardInfo::of(catalog, id), &fold(text)));
        Ok(cards.into_iter().filter(|&id| passes(&catalog.cards[id]) && is_found(id)).collect())
    }

    fn refuse_cost(&self, catalog: &Catalog) -> Outcome {
        let flags = [
            ("--cost", !self.cost.is_empty()),
            ("--min-cost", self.min_cost.is_some()),
            ("--max-cost", self.max_cost.is_some()),
        ];
        match flags.into_iter().find(|&(_, is_given)| is_given && !catalog.mode().has_mana()) {
            Some((flag, _)) => Err(Failure::refused(format!(
                "{flag}: cards cost no mana in {} mode; --max-price goes by their price in the shop",
                catalog.mode()
            ))),
            None => Ok(()),
        }
    }
}

fn ids<I: Id>(flag: &str, names: &Names<I>, texts: &[String]) -> Outcome<Vec<I>> {
    texts.iter().map(|text| names.require(text).map_err(|error| Failure::refused(format!("{flag}: {error}")))).collect()
}

/// Folded.
fn rarities(catalog: &Catalog, texts: &[String]) -> Outcome<Vec<String>> {
    let listed = catalog.economy.rarities.iter().map(|(rarity, _)| rarity.as_str());
    let known: BTreeSet<&str> =
        catalog.cards.iter().filter_map(|(_, card)| card.rarity.as_deref()).chain(listed).inserted();
    match texts.iter().find(|text| known.iter().all(|rarity| fold(rarity) != fold(text))) {
        Some(text) => Err(Failure::refused(format!("--rarity: unknown rarity `{text}`; {}", hint(text, known)))),
        None => Ok(texts.iter().map(|text| fold(text)).collect()),
    }
}

fn admits<I: PartialEq>(wanted: &[I], had: impl IntoIterator<Item = I>) -> bool {
    wanted.is_empty() || had.into_iter().any(|id| wanted.contains(&id))
}

fn mentions(card: &CardInfo, folded: &str) -> bool {
    let type_line = card.type_line();
    let of_effects = card.effects.iter().flat_map(|effect| [&effect.label, &effect.text]);
    [&card.id, &card.name, &card.text, &type_line]
        .into_iter()
        .chain(of_effects)
        .chain(&card.tags)
        .any(|text| fold(text).contains(folded))
}
