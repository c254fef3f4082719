//! The decks that a measuring command plays.

use crate::catalog::Catalog;
use crate::cli::own::{DeckRule, resolve_deck};
use crate::cli::{Context, Failure, Outcome};
use crate::lab::Entrant;
use crate::text::counted;

pub fn entrant(context: &Context, catalog: &Catalog, text: &str) -> Outcome<Entrant> {
    let deck = resolve_deck(context, catalog, text, DeckRule::Legal)?;
    Ok(match deck.cards {
        Some(cards) => Entrant::fixed(catalog, deck.label, cards),
        None => Entrant::random(catalog)?,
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
