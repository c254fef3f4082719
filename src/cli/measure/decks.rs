//! The decks that a measuring command plays.

use crate::catalog::{CardId, Catalog, Pool};
use crate::cli::own::{DeckRule, resolve_deck};
use crate::cli::{Context, Failure, Outcome};
use crate::lab::{Entrant, balance};
use crate::text::counted;

pub fn entrant(context: &Context, catalog: &Catalog, text: &str) -> Outcome<Entrant> {
    let deck = resolve_deck(context, catalog, text, DeckRule::Legal)?;
    Ok(match deck.cards {
        Some(cards) => Entrant::fixed(catalog, deck.label, cards),
        None => Entrant::drawn(Pool::new(catalog, catalog.collectible())?),
    })
}

/// The decks named; with none, the set's; with one, that one and then the set's others.
pub fn field(context: &Context, catalog: &Catalog, named: &[String]) -> Outcome<Vec<Entrant>> {
    let mut decks = named.iter().map(|text| entrant(context, catalog, text)).collect::<Outcome<Vec<_>>>()?;
    if decks.len() < 2 {
        let alone = decks.first().map(|deck| deck.label.clone());
        decks.extend(Entrant::all_of(catalog).into_iter().filter(|deck| Some(&deck.label) != alone.as_ref()));
    }
    if decks.len() < 2 {
        return Err(Failure::refused(format!(
            "a matchup needs two decks, and set `{}` has {}; add [deck.ID] tables, or name two decks, \
             such as `random random`",
            catalog.id,
            counted(catalog.decks.len() as u64, "deck")
        )));
    }
    Ok(decks)
}

/// The cards of random decks, and those of them that `CARD…` names.
pub fn pool_and_cards(catalog: &Catalog, named: &[String]) -> Outcome<(Pool, Vec<CardId>)> {
    let pool = Pool::new(catalog, catalog.collectible())?;
    if !catalog.collectible().any(|card| balance::can_measure(&pool, card)) {
        return Err(Failure::refused(format!(
            "every legal deck of set `{}` holds the same cards, so none can be measured; add more cards",
            catalog.id
        )));
    }
    let find = |text: &str| {
        let card = catalog.find_card(text)?;
        let id = catalog.cards.spelling(card);
        match (catalog.cards[card].collectible, balance::can_measure(&pool, card)) {
            (true, true) => Ok(card),
            (true, false) => Err(Failure::refused(format!(
                "`{id}` cannot be measured, since no two legal decks differ in it; see the deck's size in [rules]"
            ))),
            (false, _) => Err(Failure::refused(format!(
                "`{id}` is not collectible, so no random deck holds it; add --patch card.{id}.collectible=true"
            ))),
        }
    };
    let cards = card_names(catalog, named).map(find).collect::<Outcome<_>>()?;
    Ok((pool, cards))
}

/// `CARD…` with the arguments that hold several cards taken apart.
pub fn card_names<'a>(catalog: &Catalog, arguments: &'a [String]) -> impl Iterator<Item = &'a str> {
    arguments.iter().flat_map(|text| match catalog.find_card(text) {
        Ok(_) => vec![text.as_str()],
        Err(_) => text.split(',').map(str::trim).collect(),
    })
}
