//! Getting cards from the set: packs, the shop and gifts.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::account::{Account, OpenAccount};
use super::{Cards, Item, Profile, Refusal, Result};
use crate::catalog::{CardId, Catalog};
use crate::order::Order;
use crate::rng::{Rng, derive_named};
use crate::store::{Store, UserId};
use crate::text::counted;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Collection {
    pub user: String,
    /// The cards that packs could still give them.
    pub left_in_packs: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Purchase {
    pub user: String,
    pub cost: u64,
    /// What they have left.
    pub credits: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Packs {
    #[serde(flatten)]
    pub purchase: Purchase,
    pub packs: u32,
    /// Whether the last pack held fewer cards than a pack should, because no more were left.
    pub short: bool,
    pub left_in_packs: usize,
    pub seed: String,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Gift<'a> {
    pub credits: u32,
    pub cards: &'a [CardId],
    /// Pass over a card that they have, rather than refuse.
    pub skip_owned: bool,
}

pub fn collection(store: &Store, catalog: &Catalog, user: UserId) -> Result<Cards<Collection>> {
    let account = store.read(|tx| Account::read(tx, catalog, user))?;
    let left_in_packs = account.lacking(catalog.collectible()).len();
    Ok(Cards { about: Collection { user: account.user.name, left_in_packs }, items: account.items })
}

/// All `count` packs, or none.
pub fn buy_packs(store: &Store, catalog: &Catalog, user: UserId, count: u32, seed: u64) -> Result<Cards<Packs>> {
    let size = catalog.economy.pack_size.max(1) as usize;
    store.write(|tx| {
        let mut account = OpenAccount::open(tx, catalog, user)?;
        let lacking = account.lacking(catalog.collectible());
        if lacking.is_empty() {
            let reason = format!("{} already has every card that comes in packs; nothing was charged", account.name());
            return Err(Refusal::NoCardsLeft.because(reason));
        }
        let cost = u64::from(catalog.economy.pack_price) * u64::from(count);
        account.pay(cost, &counted(count.into(), "pack"))?;
        let fillable = lacking.len().div_ceil(size);
        if count as usize > fillable {
            let (cards, packs) = (counted(lacking.len() as u64, "card"), counted(fillable as u64, "pack"));
            let reason = format!("{} lacks only {cards}, enough for {packs}; nothing was charged", account.name());
            return Err(
                Refusal::NoCardsLeft.with_help(reason, format!("pack buy {} --count {fillable}", account.name()))
            );
        }
        let wanted = count as usize * size;
        let drawn = draw(catalog, lacking.clone(), wanted, &mut Rng::new(derive_named(seed, "pack")));
        let drawn = drawn.into_iter().map(|card| account.gain(Item::loose(catalog, card)));
        let items: Vec<Item> = drawn.collect::<Result<_>>()?;
        let about = Packs {
            purchase: purchase(&account, cost),
            packs: count,
            short: items.len() < wanted,
            left_in_packs: lacking.len() - items.len(),
            seed: seed.to_string(),
        };
        Ok(Cards { about, items })
    })
}

/// Up to `count` of `cards`. At each draw, a card's chance goes by the weight of its rarity.
fn draw(catalog: &Catalog, mut cards: Vec<CardId>, count: usize, rng: &mut Rng) -> Vec<CardId> {
    rng.shuffle(&mut cards);
    let mut piles: BTreeMap<u32, Vec<CardId>> = BTreeMap::new();
    for &card in cards.iter().rev() {
        piles.entry(catalog.economy.weight(catalog.cards[card].rarity.as_deref())).or_default().push(card);
    }
    let one = || {
        let ends: Vec<usize> = piles
            .iter()
            .scan(0, |end, (&weight, pile)| {
                *end += weight as usize * pile.len();
                Some(*end)
            })
            .collect();
        let ticket = rng.below(*ends.last()?);
        piles.values_mut().nth(ends.partition_point(|&end| end <= ticket))?.pop()
    };
    std::iter::from_fn(one).take(count).collect()
}

/// The cards that have a price, cheapest first.
pub fn for_sale(catalog: &Catalog) -> Vec<CardId> {
    let mut priced: Vec<_> = catalog.cards.iter().filter_map(|(id, card)| Some((card.price?, id))).collect();
    priced.order();
    priced.into_iter().map(|(_, id)| id).collect()
}

/// What the shop would sell to this user.
pub fn for_sale_to(store: &Store, catalog: &Catalog, user: UserId) -> Result<Vec<CardId>> {
    Ok(store.read(|tx| Account::read(tx, catalog, user))?.lacking(for_sale(catalog).into_iter()))
}

pub fn buy_card(store: &Store, catalog: &Catalog, user: UserId, card: CardId) -> Result<Cards<Purchase>> {
    let item = Item::loose(catalog, card);
    let unpriced =
        || Refusal::Invalid.with_help(format!("`{}` has no price, so the shop does not sell it", item.id), "shop list");
    let cost = u64::from(catalog.cards[card].price.ok_or_else(unpriced)?);
    store.write(|tx| {
        let mut account = OpenAccount::open(tx, catalog, user)?;
        refuse_duplicate(&account, card)?;
        account.pay(cost, &format!("`{}`", item.id))?;
        Ok(Cards { items: vec![account.gain(item)?], about: purchase(&account, cost) })
    })
}

/// Lists the cards that were new to them.
pub fn grant(store: &Store, catalog: &Catalog, user: UserId, gift: Gift) -> Result<Cards<Profile>> {
    store.write(|tx| {
        let mut account = OpenAccount::open(tx, catalog, user)?;
        account.earn(gift.credits)?;
        let mut items: Vec<Item> = Vec::new();
        for &card in gift.cards {
            let item = Item::loose(catalog, card);
            if items.contains(&item) {
                // A DECK lists every copy, and one card allows them all.
                if catalog.rules.copies > 1 {
                    continue;
                }
                return Err(Refusal::Invalid.because(format!("`{}` is listed twice; name each card once", item.id)));
            }
            if !(gift.skip_owned && account.item(card).is_some()) {
                refuse_duplicate(&account, card)?;
                items.push(account.gain(item)?);
            }
        }
        Ok(Cards { about: account.profile(), items })
    })
}

fn refuse_duplicate(account: &Account, card: CardId) -> Result<()> {
    account.item(card).map_or(Ok(()), |item| {
        let reason = format!("{} already owns `{}`, and nobody owns a card twice", account.name(), item.id);
        Err(Refusal::Conflict.with_help(reason, format!("collection {}", account.name())))
    })
}

fn purchase(account: &Account, cost: u64) -> Purchase {
    Purchase { user: account.name().to_owned(), cost, credits: account.standing.credits }
}
