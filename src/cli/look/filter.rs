//! The flags that pick cards out of a set.

use crate::catalog::{Card, CardId, Catalog, Id, Keyword, Kind, Names};
use crate::cli::{Failure, Outcome};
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
        let passes = |card: &Card| {
            let attack = card.element.map(|_| card.attack.unsigned_abs());
            self.kind.is_none_or(|kind| kind == card.kind)
                && admits(&elements, card.element)
                && admits(&races, card.race)
                && admits(&effects, card.effects.iter().map(|effect| effect.id))
                && self.min_attack.is_none_or(|least| attack.is_some_and(|attack| attack >= least))
                && self.max_attack.is_none_or(|most| attack.is_some_and(|attack| attack <= most))
                && self.max_price.is_none_or(|most| card.price.is_some_and(|price| price <= most))
        };
        let is_found = |id| self.search.as_ref().is_none_or(|text| mentions(&CardInfo::of(catalog, id), &fold(text)));
        Ok(cards.into_iter().filter(|&id| passes(&catalog.cards[id]) && is_found(id)).collect())
    }
}

fn ids<I: Id>(flag: &str, names: &Names<I>, texts: &[String]) -> Outcome<Vec<I>> {
    texts.iter().map(|text| names.require(text).map_err(|error| Failure::refused(format!("{flag}: {error}")))).collect()
}

fn admits<I: PartialEq>(wanted: &[I], had: impl IntoIterator<Item = I>) -> bool {
    wanted.is_empty() || had.into_iter().any(|id| wanted.contains(&id))
}

fn mentions(card: &CardInfo, folded: &str) -> bool {
    let type_line = card.type_line();
    let of_effects = card.effects.iter().flat_map(|effect| [&effect.label, &effect.text]);
    [&card.id, &card.name, &card.text, &type_line].into_iter().chain(of_effects).any(|text| fold(text).contains(folded))
}
