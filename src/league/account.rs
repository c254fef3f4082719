//! One user's account in one set, as a transaction sees it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Error, Refusal, Result};
use crate::catalog::{CardId, Catalog};
use crate::order::Order;
use crate::store::{AccountId, Holding, Standing, Tx, User, UserId};
use crate::text::{counted, fold};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Profile {
    pub name: String,
    #[serde(flatten)]
    pub standing: Standing,
}

/// A card that someone owns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub id: String,
    /// `None` while the set has no card with this id.
    pub card: Option<CardId>,
    /// From 1. Outside a deck's list, it is that of the first copy.
    pub deck_position: Option<u32>,
    pub offer: Option<i64>,
}

impl Item {
    pub fn loose(catalog: &Catalog, card: CardId) -> Item {
        Item { id: catalog.cards.spelling(card).to_owned(), card: Some(card), deck_position: None, offer: None }
    }

    fn held(catalog: &Catalog, Holding { card: id, deck_position, offer }: Holding) -> Item {
        let card = catalog.cards.find(&id);
        Item { id: card.map_or(id, |card| catalog.cards.spelling(card).to_owned()), card, deck_position, offer }
    }
}

/// A result that lists cards. `report::league::WithCards` is its JSON form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cards<About> {
    pub about: About,
    pub items: Vec<Item>,
}

pub(super) struct Account {
    pub user: User,
    pub standing: Standing,
    pub items: Vec<Item>,
    /// The folded id of the card in each position.
    deck: Vec<String>,
}

impl Account {
    /// Writes nothing: an account that is not open yet reads as it would start.
    pub fn read(tx: &Tx, catalog: &Catalog, user: UserId) -> Result<Account> {
        Ok(Account::load(tx, catalog, user)?.1)
    }

    fn load(tx: &Tx, catalog: &Catalog, user: UserId) -> Result<(Option<AccountId>, Account)> {
        let user = tx.user(user)?.ok_or_else(removed_user)?;
        let Some((id, standing)) = tx.account(user.id)? else {
            let starter = catalog.economy.starter.iter().flat_map(|&deck| &catalog.decks[deck].cards);
            let in_deck = |(position, &card)| Item { deck_position: Some(position), ..Item::loose(catalog, card) };
            let mut items: Vec<Item> = (1..).zip(starter).map(in_deck).collect();
            let deck = items.iter().map(|item| fold(&item.id)).collect();
            items.order_by_key(|item| item.card);
            items.dedup_by_key(|item| item.card);
            return Ok((None, Account { user, standing: first_standing(catalog), items, deck }));
        };
        let items = tx.holdings(id)?.into_iter().map(|holding| Item::held(catalog, holding)).collect();
        Ok((Some(id), Account { user, standing, items, deck: tx.deck(id)? }))
    }

    pub fn name(&self) -> &str {
        &self.user.name
    }

    pub fn profile(&self) -> Profile {
        Profile { name: self.user.name.clone(), standing: self.standing }
    }

    pub fn item(&self, card: CardId) -> Option<&Item> {
        self.items.iter().find(|item| item.card == Some(card))
    }

    /// The card, which they must own.
    pub fn owned(&self, catalog: &Catalog, card: CardId) -> Result<&Item> {
        self.item(card).ok_or_else(|| {
            let reason = format!("{} does not own `{}`", self.name(), catalog.cards.spelling(card));
            Refusal::Forbidden.with_help(reason, format!("collection {}", self.name()))
        })
    }

    /// Those of `cards` that they do not own.
    pub fn lacking(&self, cards: impl Iterator<Item = CardId>) -> Vec<CardId> {
        let owned: std::collections::HashSet<CardId> = self.items.iter().filter_map(|item| item.card).collect();
        cards.filter(|card| !owned.contains(card)).collect()
    }

    /// An item for each copy.
    pub fn deck(&self) -> Vec<Item> {
        let in_deck = self.items.iter().filter(|item| item.deck_position.is_some());
        let by_id: std::collections::HashMap<String, &Item> = in_deck.map(|item| (fold(&item.id), item)).collect();
        let placed = |(position, &item): (u32, &&Item)| Item { deck_position: Some(position), ..item.clone() };
        (1..).zip(self.deck.iter().filter_map(|id| by_id.get(id))).map(placed).collect()
    }
}

/// An account that is stored, and whose changes are written as they are made.
pub(super) struct OpenAccount<'a> {
    tx: &'a Tx<'a>,
    pub id: AccountId,
    account: Account,
}

impl std::ops::Deref for OpenAccount<'_> {
    type Target = Account;

    fn deref(&self) -> &Account {
        &self.account
    }
}

impl<'a> OpenAccount<'a> {
    pub fn open(tx: &'a Tx<'a>, catalog: &Catalog, user: UserId) -> Result<OpenAccount<'a>> {
        let (stored, account) = Account::load(tx, catalog, user)?;
        if let Some(id) = stored {
            return Ok(OpenAccount { tx, id, account });
        }
        let id = tx.insert_account(user, account.standing)?;
        account.items.iter().try_for_each(|item| tx.insert_holding(id, &item.id))?;
        tx.replace_deck(id, account.deck().iter().map(|item| item.id.as_str()))?;
        Ok(OpenAccount { tx, id, account })
    }

    pub fn update(&mut self, change: impl FnOnce(&mut Standing)) -> Result<()> {
        change(&mut self.account.standing);
        Ok(self.tx.update_standing(self.id, self.account.standing)?)
    }

    pub fn earn(&mut self, credits: u32) -> Result<()> {
        self.update(|standing| standing.credits = standing.credits.saturating_add(credits.into()))
    }

    /// `goods` is what they pay for, as in "2 packs".
    pub fn pay(&mut self, price: u64, goods: &str) -> Result<()> {
        let credits = self.standing.credits;
        match i64::try_from(price).ok().filter(|&price| price <= credits) {
            Some(price) => self.update(|standing| standing.credits -= price),
            None => Err(Refusal::TooFewCredits.because(format!(
                "{} has {} and needs {price} for {goods}; win a rated battle or sell a card to earn more",
                self.name(),
                counted(credits.unsigned_abs(), "credit"),
            ))),
        }
    }

    pub fn gain(&mut self, item: Item) -> Result<Item> {
        self.tx.insert_holding(self.id, &item.id)?;
        self.account.items.push(item.clone());
        Ok(item)
    }

    pub fn part_with(&mut self, id: &str) -> Result<()> {
        self.account.items.retain(|item| item.id != id);
        Ok(self.tx.delete_holding(self.id, id)?)
    }

    /// `deck` is items of this account, none of them on offer.
    pub fn replace_deck(&mut self, deck: &[Item]) -> Result<()> {
        for item in &mut self.account.items {
            item.deck_position = (1..).zip(deck).find(|(_, placed)| placed.id == item.id).map(|(position, _)| position);
        }
        self.account.deck = deck.iter().map(|item| fold(&item.id)).collect();
        Ok(self.tx.replace_deck(self.id, deck.iter().map(|item| item.id.as_str()))?)
    }
}

pub(super) fn first_standing(catalog: &Catalog) -> Standing {
    let economy = &catalog.economy;
    Standing { credits: economy.start_credits.into(), elo: economy.start_elo.into(), wins: 0, losses: 0, draws: 0 }
}

pub(super) fn removed_user() -> Error {
    Refusal::NotFound.because("the user was removed meanwhile, so nothing was changed")
}
