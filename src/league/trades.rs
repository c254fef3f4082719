//! Users trading with each other.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::account::{Account, OpenAccount};
use super::{Error, Item, Refusal, Result};
use crate::catalog::{CardId, Catalog, Keyword, Kind};
use crate::store::{OfferRow, Requirement, Store, Tx, UserId, Wants};
use crate::text::{counted, hint};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Offer {
    pub id: i64,
    /// Who offers.
    pub user: String,
    pub card: String,
    /// False while the set lacks the card, and nobody can accept.
    pub available: bool,
    pub wants: Wants,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Offers {
    pub offers: Vec<Offer>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Trade {
    /// The offer's id.
    pub id: i64,
    pub seller: String,
    pub buyer: String,
    pub card: String,
    pub paid: Payment,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Payment {
    Credits(u32),
    Card(String),
}

impl Offer {
    fn of(catalog: &Catalog, OfferRow { id, seller, card, wants }: OfferRow) -> Offer {
        let known = catalog.cards.find(&card).map(|card| catalog.cards.spelling(card).to_owned());
        Offer { id, user: seller.name, available: known.is_some(), card: known.unwrap_or(card), wants }
    }
}

pub fn offer(store: &Store, catalog: &Catalog, user: UserId, card: CardId, wants: &Wants) -> Result<Offer> {
    let wants = match wants {
        Wants::Credits(credits) => Wants::Credits(*credits),
        Wants::Card(requirement) => Wants::Card(as_defined(catalog, requirement)?),
    };
    store.write(|tx| {
        let account = OpenAccount::open(tx, catalog, user)?;
        let card = spare(&account, catalog, card)?.id;
        let id = tx.insert_offer(account.id, &card, &wants)?;
        Ok(Offer { id, user: account.name().to_owned(), card, available: true, wants })
    })
}

/// Everyone's open offers, or one user's.
pub fn list(store: &Store, catalog: &Catalog, seller: Option<UserId>) -> Result<Offers> {
    let rows = store.read(|tx| tx.offers(seller))?;
    Ok(Offers { offers: rows.into_iter().map(|row| Offer::of(catalog, row)).collect() })
}

pub fn cancel(store: &Store, catalog: &Catalog, user: UserId, id: i64) -> Result<Offer> {
    store.write(|tx| {
        let offer = open_offer(tx, catalog, id)?;
        if offer.seller.id != user {
            return Err(forbidden(format!("offer {id} is {}'s, and only they can cancel it", offer.seller.name)));
        }
        tx.delete_offer(id)?;
        Ok(Offer::of(catalog, offer))
    })
}

/// `exchange` is the card that the buyer gives, for an offer that wants one.
pub fn accept(store: &Store, catalog: &Catalog, buyer: UserId, id: i64, exchange: Option<CardId>) -> Result<Trade> {
    store.write(|tx| {
        let offer = open_offer(tx, catalog, id)?;
        if offer.seller.id == buyer {
            let reason = format!("offer {id} is {}'s own; cancel it to keep the card", offer.seller.name);
            return Err(Refusal::Forbidden.with_help(reason, format!("trade cancel {} {id}", offer.seller.name)));
        }
        let dropped = || forbidden(format!("`{}` is unavailable, as the set no longer has it", offer.card));
        let card = catalog.cards.find(&offer.card).ok_or_else(dropped)?;
        let mut seller = OpenAccount::open(tx, catalog, offer.seller.id)?;
        let mut buyer = OpenAccount::open(tx, catalog, buyer)?;
        tx.delete_offer(id)?;
        let paid = match (&offer.wants, exchange) {
            (&Wants::Credits(price), None) => {
                hand_over(catalog, card, &mut seller, &mut buyer)?;
                buyer.pay(price.into(), &format!("offer {id}"))?;
                seller.earn(price)?;
                Payment::Credits(price)
            }
            (Wants::Card(requirement), Some(given)) => {
                let given_id = spare(&buyer, catalog, given)?.id;
                if !meets(catalog, given, requirement) {
                    return Err(forbidden(format!(
                        "offer {id} wants {}, and `{given_id}` is not one",
                        wish(&offer.wants)
                    )));
                }
                hand_over(catalog, card, &mut seller, &mut buyer)?;
                hand_over(catalog, given, &mut buyer, &mut seller)?;
                Payment::Card(given_id)
            }
            (wants, exchange) => {
                let (fix, rest) =
                    if exchange.is_some() { ("name no card", "") } else { ("name the card to give", " CARD") };
                let reason = format!("offer {id} wants {}; {fix}", wish(wants));
                return Err(Refusal::Invalid.with_help(reason, format!("trade accept {} {id}{rest}", buyer.name())));
            }
        };
        let card = catalog.cards.spelling(card).to_owned();
        Ok(Trade { id, seller: seller.name().to_owned(), buyer: buyer.name().to_owned(), card, paid })
    })
}

/// "3 credits", "any card", "any fire dragon monster with attack 20 or more".
pub fn wish(wants: &Wants) -> String {
    match wants {
        Wants::Credits(credits) => counted((*credits).into(), "credit"),
        Wants::Card(Requirement { kind, element, race, min_attack }) => {
            let noun = match kind.as_deref().and_then(Kind::parse) {
                Some(Kind::Monster) => "monster",
                Some(Kind::Magic) => "magic card",
                None => "card",
            };
            let words = [Some("any"), element.as_deref(), race.as_deref(), Some(noun)];
            let attack = min_attack.map_or(String::new(), |least| format!(" with attack {least} or more"));
            words.into_iter().flatten().collect::<Vec<_>>().join(" ") + attack.as_str()
        }
    }
}

fn open_offer(tx: &Tx, catalog: &Catalog, id: i64) -> Result<OfferRow> {
    tx.offer(id)?.ok_or_else(|| {
        let reason =
            format!("there is no open offer {id} in set `{}`; it may have been taken or cancelled", catalog.id);
        Refusal::NotFound.with_help(reason, "trade list")
    })
}

/// A card that they own and that is neither in their deck nor on offer.
fn spare(account: &Account, catalog: &Catalog, card: CardId) -> Result<Item> {
    let (name, item) = (account.name(), account.owned(catalog, card)?);
    if let Some(offer) = item.offer {
        let reason = format!("`{}` is already on offer; cancel offer {offer} first", item.id);
        return Err(Refusal::Forbidden.with_help(reason, format!("trade cancel {name} {offer}")));
    }
    if item.deck_position.is_some() {
        let reason = format!("`{}` is in {name}'s deck, so it cannot be traded; take it out first", item.id);
        return Err(Refusal::Forbidden.with_help(reason, format!("deck remove {name} {}", item.id)));
    }
    Ok(item.clone())
}

fn hand_over(catalog: &Catalog, card: CardId, from: &mut OpenAccount, to: &mut OpenAccount) -> Result<()> {
    let item = Item::loose(catalog, card);
    if to.item(card).is_some() {
        return Err(forbidden(format!("{} already owns `{}`, and nobody owns a card twice", to.name(), item.id)));
    }
    from.part_with(&item.id)?;
    to.gain(item).map(drop)
}

/// The requirement with its words checked, and spelled as the set spells them.
fn as_defined(catalog: &Catalog, wanted: &Requirement) -> Result<Requirement> {
    let kind = |text: &str| {
        let unknown = || format!("there is no kind `{text}`; {}", hint(text, Kind::WORDS.iter().copied()));
        Kind::parse(text).map(|kind| kind.to_string()).ok_or_else(|| Refusal::Invalid.because(unknown()))
    };
    let element = |text| catalog.elements.require(text).map(|id| catalog.elements.spelling(id).to_owned());
    let race = |text| catalog.races.require(text).map(|id| catalog.races.spelling(id).to_owned());
    Ok(Requirement {
        kind: wanted.kind.as_deref().map(kind).transpose()?,
        element: wanted.element.as_deref().map(element).transpose()?,
        race: wanted.race.as_deref().map(race).transpose()?,
        min_attack: wanted.min_attack,
    })
}

/// No card is of an element or a race that the set has dropped since the offer was made.
fn meets(catalog: &Catalog, card: CardId, wanted: &Requirement) -> bool {
    let card = &catalog.cards[card];
    wanted.kind.as_deref().is_none_or(|kind| Kind::parse(kind) == Some(card.kind))
        && wanted
            .element
            .as_deref()
            .is_none_or(|id| card.element.is_some() && card.element == catalog.elements.find(id))
        && wanted.race.as_deref().is_none_or(|id| card.race.is_some() && card.race == catalog.races.find(id))
        && wanted.min_attack.is_none_or(|least| i64::from(card.attack) >= i64::from(least))
}

fn forbidden(reason: String) -> Error {
    Refusal::Forbidden.because(reason)
}
