//! Cards that do nothing, to hold the real ones against.

use std::sync::Arc;

use crate::catalog::{Card, CardId, Catalog, Kind, Pool};
use crate::lab::Venue;

/// The set with one more card for each share of a deck, and those cards. A blank monster has no attack and the
/// least hp, and blank magic can be cast to no effect. Where a body or a cast would be worth something in itself, the
/// blank is magic that takes all of a turn's mana.
pub fn with_blanks(venue: &Venue, pool: &Pool) -> (Arc<Venue>, Vec<CardId>) {
    let mut catalog = Catalog::clone(&venue.catalog);
    let (mut blanks, has_mana) = (Vec::new(), catalog.mode().has_mana());
    for (part, _) in pool.parts() {
        let kind = part.kind.unwrap_or(if has_mana { Kind::Magic } else { Kind::Monster });
        let name = format!("a blank {} for comparison", part.noun);
        let card = Card {
            element: catalog.elements.ids().next().filter(|_| kind == Kind::Monster),
            cost: if has_mana { catalog.rules.resources.max_mana } else { 0 },
            hp: i32::from(part.kind == Some(Kind::Monster)),
            ..Card::blank(kind, &name)
        };
        blanks.push(catalog.cards.append(name, card));
    }
    (venue.with_catalog(catalog), blanks)
}
