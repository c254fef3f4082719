//! The set, and the caller's cards and deck.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use axum::extract::State;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Answer, ApiError, Body, Reply, Shared, body, ok};
use crate::catalog::{CardId, Catalog};
use crate::league::cards::{self, Collection, Packs, Purchase};
use crate::league::decks::{self, UserDeck};
use crate::league::{Cards, deck_list, fresh_seed};
use crate::net::server::extract::Caller;
use crate::net::wire::SetSource;
use crate::order::Order;
use crate::report::cards::CardList;
use crate::report::league::WithCards;

/// Each line may cost a search of the whole set.
const MOST_DECK_LINES: usize = 300;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PackOrder {
    count: Option<NonZeroU32>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CardOrder {
    card: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Set {
    #[serde(flatten)]
    cards: CardList,
    #[serde(flatten)]
    source: SetSource,
}

type Listed<About> = Answer<WithCards<About>>;

pub fn catalog_json(catalog: &Catalog, files: BTreeMap<String, String>) -> Answer<Set> {
    let source = SetSource {
        set: catalog.id.clone(),
        name: catalog.name.clone(),
        description: catalog.description.clone(),
        mode: catalog.mode(),
        content_hash: catalog.content_hash.clone(),
        version: env!("CARGO_PKG_VERSION").to_owned(),
        files,
    };
    let mut cards = CardList::of(catalog, catalog.cards.ids());
    cards.cards.order_by_key(|card| card.id.to_lowercase());
    Set { cards, source }.into()
}

pub async fn catalog(State(app): Shared, _: Caller) -> Reply<Answer<Set>> {
    Ok(app.catalog_json.clone())
}

pub async fn buy_packs(State(app): Shared, Caller { user, .. }: Caller, body: Body<PackOrder>) -> Reply<Listed<Packs>> {
    let PackOrder { count } = body.object(r#"{"count": 2}, or nothing for one pack"#)?;
    let (count, seed) = (count.map_or(1, u32::from), fresh_seed()?);
    app.write(move |store, catalog| listed(catalog, &cards::buy_packs(store, catalog, user.id, count, seed)?)).await
}

pub async fn buy_card(
    State(app): Shared,
    Caller { user, .. }: Caller,
    body: Body<CardOrder>,
) -> Reply<Listed<Purchase>> {
    let CardOrder { card } = body.object(r#"{"card": "ID"}"#)?;
    app.write(move |store, catalog| {
        listed(catalog, &cards::buy_card(store, catalog, user.id, catalog.find_card(&card)?)?)
    })
    .await
}

pub async fn collection(State(app): Shared, Caller { user, .. }: Caller) -> Reply<Listed<Collection>> {
    app.read(move |store, catalog| listed(catalog, &cards::collection(store, catalog, user.id)?)).await
}

pub async fn deck(State(app): Shared, Caller { user, .. }: Caller) -> Reply<Listed<UserDeck>> {
    app.read(move |store, catalog| listed(catalog, &decks::show(store, catalog, user.id)?)).await
}

pub async fn set_deck(
    State(app): Shared,
    Caller { user, .. }: Caller,
    body: Body<Vec<String>>,
) -> Reply<Listed<UserDeck>> {
    let cards = app.read(move |_, catalog| named_cards(catalog, &body::text(&body.0)?)).await?;
    app.write(move |store, catalog| listed(catalog, &decks::set(store, catalog, user.id, &cards)?)).await
}

/// A JSON array, the id of one of the set's decks, or a deck list.
fn named_cards(catalog: &Catalog, text: &str) -> Reply<Vec<CardId>> {
    let refuse = |flaw: String| ApiError::bad_request(format!(r#"{flaw}; send ["ID", "ID", …], or ID,ID,… as text"#));
    let names: Option<Vec<String>> = match text.trim_start().starts_with(['[', '{']) {
        true => Some(
            serde_json::from_str(text)
                .map_err(|error| refuse(format!("the body is no JSON array of cards: {error}")))?,
        ),
        false => None,
    };
    if names.as_ref().map_or(text.split(['\n', '\r']).filter(|line| !line.is_empty()).count(), Vec::len)
        > MOST_DECK_LINES
    {
        return Err(refuse("the list is far longer than a deck".to_owned()));
    }
    match (names, catalog.decks.find(text)) {
        (Some(names), _) => names.iter().map(|name| Ok(catalog.find_card(name)?)).collect(),
        (None, Some(deck)) => Ok(catalog.decks[deck].cards.clone()),
        (None, None) => deck_list::parse(catalog, text)
            .map_err(|error| ApiError::bad_request(format!("line {}: {error}", error.line))),
    }
}

fn listed<About: Clone + Serialize>(catalog: &Catalog, result: &Cards<About>) -> Reply<Listed<About>> {
    ok(WithCards::of(catalog, result))
}
