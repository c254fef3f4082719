//! The decks that a measuring command plays.

use crate::catalog::{CardId, Catalog, Pool};
use crate::cli::league::{DeckRule, card_arguments, resolve_deck};
use crate::cli::{Context, Failure, Outcome};
use crate::lab::{Entrant, balance};
use crate::text::counted;

pub fn entrant(context: &Context, catalog: &Catalog, text: &str) -> Outcome<Entrant> {
    if text == Entrant::SAME_RANDOM {
        return Ok(Entrant::same_random(Pool::new(catalog, catalog.collectible())?));
    }
    let deck = resolve_deck(context, catalog, text, DeckRule::Legal)?;
    Ok(match deck.cards {
        Some(cards) => Entrant::fixed(catalog, deck.label, cards),
        None => Entrant::drawn(Pool::new(catalog, catalog.collectible())?),
    })
}

pub fn named(context: &Context, catalog: &Catalog, texts: &[String]) -> Outcome<Vec<Entrant>> {
    texts.iter().map(|text| entrant(context, catalog, text)).collect()
}

/// The set's decks, without `challenger` if it is one of them.
pub fn rivals(catalog: &Catalog, challenger: Option<&Entrant>) -> impl Iterator<Item = Entrant> + use<> {
    let label = challenger.map(|deck| deck.label.clone());
    Entrant::all_of(catalog).into_iter().filter(move |deck| Some(&deck.label) != label.as_ref())
}

/// The decks named; with none, the set's; with one, that one and then the set's others.
pub fn field(context: &Context, catalog: &Catalog, texts: &[String]) -> Outcome<Vec<Entrant>> {
    let mut decks = named(context, catalog, texts)?;
    if decks.len() < 2 {
        decks.extend(rivals(catalog, decks.first()));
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
    if balance::measurable(&pool).next().is_none() {
        return Err(Failure::refused(format!(
            "every legal deck of set `{}` holds the same cards, so none can be measured; add more cards",
            catalog.id
        )));
    }
    let check = |card: CardId| {
        let id = catalog.cards.spelling(card);
        match (catalog.cards[card].collectible, balance::measurable(&pool).any(|other| other == card)) {
            (true, true) => Ok(card),
            (true, false) => Err(Failure::refused(format!(
                "`{id}` cannot be measured, since no two legal decks differ in it; see the deck's size in [rules]"
            ))),
            _ if catalog.cards[card].unfinished => {
                Err(Failure::refused(format!("`{id}` is unfinished, so no random deck holds it")))
            }
            (false, _) => Err(Failure::refused(format!(
                "`{id}` is not collectible, so no random deck holds it; add --patch card.{id}.collectible=true"
            ))),
        }
    };
    let cards = cards(catalog, named)?.into_iter().map(check).collect::<Outcome<_>>()?;
    Ok((pool, cards))
}

/// The cards that `CARD…` names.
pub fn cards(catalog: &Catalog, named: &[String]) -> Outcome<Vec<CardId>> {
    card_arguments(catalog, named).iter().map(|text| Ok(catalog.find_card(text)?)).collect()
}
