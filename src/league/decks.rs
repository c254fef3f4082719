//! A user's deck. It may be short between changes, but never holds too much of anything.

use schemars::JsonSchema;
use serde::Serialize;

use super::account::{Account, OpenAccount};
use super::{Cards, Item, Refusal, Result};
use crate::catalog::{CardId, Catalog, DeckError, Pool, at_most};
use crate::store::{Store, UserId};
use crate::text::{counted, fold, times};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct UserDeck {
    pub user: String,
    /// Whether it can be taken into a battle.
    pub legal: bool,
    /// Why not.
    pub problem: Option<String>,
}

pub fn show(store: &Store, catalog: &Catalog, user: UserId) -> Result<Cards<UserDeck>> {
    store.read(|tx| Ok(shown(&Account::read(tx, catalog, user)?, catalog)))
}

/// The user's deck, which must be legal.
pub fn ready(store: &Store, catalog: &Catalog, user: UserId) -> Result<Vec<CardId>> {
    store.read(|tx| legal_deck(&Account::read(tx, catalog, user)?, catalog))
}

/// Replaces the deck with a whole legal one.
pub fn set(store: &Store, catalog: &Catalog, user: UserId, cards: &[CardId]) -> Result<Cards<UserDeck>> {
    catalog.check_deck(cards).map_err(|error| Refusal::Invalid.because(format!("that is no legal deck: {error}")))?;
    change(store, catalog, user, |account| cards.iter().map(|&card| usable(account, catalog, card)).collect())
}

pub fn add(store: &Store, catalog: &Catalog, user: UserId, cards: &[CardId]) -> Result<Cards<UserDeck>> {
    change(store, catalog, user, |account| {
        let (name, mut deck) = (account.name(), account.deck());
        for &card in cards {
            let item = usable(account, catalog, card)?;
            let (held, copies) = (deck.iter().filter(|held| held.id == item.id).count(), catalog.rules.copies);
            if held >= copies {
                let (id, often, most) = (&item.id, times(held + 1), at_most(copies));
                let reason = format!("`{id}` would be in {name}'s deck {often}, and a deck holds each card {most}");
                return Err(Refusal::Invalid.with_help(reason, format!("deck show {name}")));
            }
            deck.push(item);
            if let Some(most) = overfilled(catalog, &deck) {
                let id = catalog.cards.spelling(card);
                let reason = format!("there is no room for `{id}`, as a deck holds {most}; take one out first");
                return Err(Refusal::Invalid.with_help(reason, format!("deck remove {name} CARD")));
            }
        }
        Ok(deck)
    })
}

/// Each of `which` is a position in the deck as it was before, or a card, which stands for its last copy.
pub fn remove(store: &Store, catalog: &Catalog, user: UserId, which: &[String]) -> Result<Cards<UserDeck>> {
    change(store, catalog, user, |account| {
        let deck = account.deck();
        let mut leaving = Vec::new();
        for text in which {
            let meant = locate(account.name(), catalog, &deck, text)?;
            let Some(&index) = meant.iter().rfind(|index| !leaving.contains(*index)) else {
                let (id, named, most) = (&deck[meant[0]].id, times(meant.len() + 1), at_most(meant.len()));
                return Err(Refusal::Invalid.because(format!("`{id}` is named {named}; name it {most}")));
            };
            leaving.push(index);
        }
        Ok(deck.into_iter().enumerate().filter(|(index, _)| !leaving.contains(index)).map(|(_, item)| item).collect())
    })
}

/// The cards from which the user could build a deck now.
pub fn pool(store: &Store, catalog: &Catalog, user: UserId) -> Result<Pool> {
    let account = store.read(|tx| Account::read(tx, catalog, user))?;
    let free = account.items.iter().filter(|item| item.offer.is_none()).filter_map(|item| item.card);
    Pool::new(catalog, free).map_err(|error| {
        let reason = match error {
            DeckError::SmallPool { have, need } => {
                format!("a deck needs {need}, and {} has {have} to choose from", account.name())
            }
            other => other.to_string(),
        };
        Refusal::Forbidden.with_help(reason, format!("pack buy {}", account.name()))
    })
}

pub(super) fn legal_deck(account: &Account, catalog: &Catalog) -> Result<Vec<CardId>> {
    playable(catalog, &account.deck()).map_err(|problem| {
        let name = account.name();
        let can_build = Pool::new(catalog, account.items.iter().filter_map(|item| item.card)).is_ok();
        let command = if can_build { format!("deck auto {name}") } else { format!("pack buy {name}") };
        Refusal::Forbidden.with_help(format!("{name}'s deck is not ready for battle: {problem}"), command)
    })
}

fn playable(catalog: &Catalog, deck: &[Item]) -> std::result::Result<Vec<CardId>, String> {
    let available =
        |item: &Item| item.card.ok_or_else(|| format!("`{}` is unavailable, as the set no longer has it", item.id));
    let cards: Vec<CardId> = deck.iter().map(available).collect::<std::result::Result<_, _>>()?;
    catalog.check_deck(&cards).map_err(|error| error.to_string())?;
    Ok(cards)
}

fn change(
    store: &Store,
    catalog: &Catalog,
    user: UserId,
    new_deck: impl FnOnce(&Account) -> Result<Vec<Item>>,
) -> Result<Cards<UserDeck>> {
    store.write(|tx| {
        let mut account = OpenAccount::open(tx, catalog, user)?;
        let deck = new_deck(&account)?;
        account.replace_deck(&deck)?;
        Ok(shown(&account, catalog))
    })
}

fn shown(account: &Account, catalog: &Catalog) -> Cards<UserDeck> {
    let items = account.deck();
    let problem = playable(catalog, &items).err();
    Cards { about: UserDeck { user: account.name().to_owned(), legal: problem.is_none(), problem }, items }
}

fn usable(account: &Account, catalog: &Catalog, card: CardId) -> Result<Item> {
    let item = account.owned(catalog, card)?;
    item.offer.map_or(Ok(item.clone()), |offer| {
        let reason = format!("`{}` is on offer, so it cannot be in a deck; cancel offer {offer} first", item.id);
        Err(Refusal::Forbidden.with_help(reason, format!("trade cancel {} {offer}", account.name())))
    })
}

/// The limit that the deck's last card breaks, as in "3 monsters".
fn overfilled(catalog: &Catalog, deck: &[Item]) -> Option<String> {
    let shape = catalog.rules.shape;
    let kinds: Vec<_> = deck.iter().filter_map(|item| item.card).map(|card| catalog.cards[card].kind).collect();
    let mut parts = shape.parts().into_iter().filter(|part| kinds.last().is_some_and(|&kind| part.admits(kind)));
    match parts.find(|part| kinds.iter().filter(|&&kind| part.admits(kind)).count() > part.count) {
        Some(part) => Some(counted(part.count as u64, part.noun)),
        None => (deck.len() > shape.size()).then(|| counted(shape.size() as u64, "card")),
    }
}

/// The indices that `text` may mean; at least one.
fn locate(name: &str, catalog: &Catalog, deck: &[Item], text: &str) -> Result<Vec<usize>> {
    let all = |is_meant: &dyn Fn(usize) -> bool| Vec::from_iter((0..deck.len()).filter(|&index| is_meant(index)));
    // By id first: that finds a card that the set has dropped, and one whose id is a number.
    let by_id = all(&|index| fold(&deck[index].id) == fold(text));
    if !by_id.is_empty() {
        return Ok(by_id);
    }
    let (indices, missing) = match text.trim().parse::<usize>() {
        Ok(position) => (all(&|index| index + 1 == position), format!("position {position}")),
        Err(_) => {
            let card = catalog.find_card(text)?;
            (all(&|index| deck[index].card == Some(card)), format!("`{}`", catalog.cards.spelling(card)))
        }
    };
    Some(indices).filter(|indices| !indices.is_empty()).ok_or_else(|| {
        let reason = format!("{name}'s deck of {} has no {missing}", counted(deck.len() as u64, "card"));
        Refusal::Invalid.with_help(reason, format!("deck show {name}"))
    })
}
