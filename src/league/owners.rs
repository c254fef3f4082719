//! What becomes of a card's owners when the set renames or removes it.
//!
//! Each change runs `save` before it is committed, so the set's files and the accounts change together.

use serde::Serialize;

use super::Result;
use crate::store::{self, Holding, Store, User};
use crate::text::fold;

/// As things stood before any change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Owner {
    pub user: String,
    pub in_deck: bool,
    pub offer: Option<i64>,
}

impl Owner {
    fn of(user: User, holding: &Holding) -> Owner {
        Owner { user: user.name, in_deck: holding.deck_position.is_some(), offer: holding.offer }
    }
}

/// The set need not have the card.
pub fn of_card(store: &Store, id: &str) -> Result<Vec<Owner>> {
    let holders = store.read(|tx| tx.holders(id))?;
    Ok(holders.into_iter().map(|(user, _, holding)| Owner::of(user, &holding)).collect())
}

/// Whoever has both cards is passed over, since nobody owns a card twice.
pub fn rename<E: From<store::Error>>(
    store: &Store,
    [old, new]: [&str; 2],
    save: impl FnOnce() -> std::result::Result<(), E>,
) -> std::result::Result<Vec<Owner>, E> {
    store.write(|tx| {
        let mut owners = Vec::new();
        for (user, account, holding) in tx.holders(old)? {
            if tx.rename_holding(account, old, new)? {
                owners.push(Owner::of(user, &holding));
            }
        }
        save().map(|()| owners)
    })
}

/// Takes the card out of decks and off offer. Its owners keep it, in case the set gets it back.
pub fn retire<E: From<store::Error>>(
    store: &Store,
    id: &str,
    save: impl FnOnce() -> std::result::Result<(), E>,
) -> std::result::Result<Vec<Owner>, E> {
    store.write(|tx| {
        let (mut owners, folded) = (Vec::new(), fold(id));
        for (user, account, holding) in tx.holders(id)? {
            if holding.deck_position.is_some() {
                tx.replace_deck(account, tx.deck(account)?.iter().map(String::as_str).filter(|card| *card != folded))?;
            }
            holding.offer.map_or(Ok(()), |offer| tx.delete_offer(offer))?;
            owners.push(Owner::of(user, &holding));
        }
        save().map(|()| owners)
    })
}
