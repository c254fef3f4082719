//! Trade offers.

use axum::extract::State;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Answer, Body, Created, Reply, Shared, created, ok};
use crate::league::trades::{self, Offer, Offers, Trade};
use crate::net::server::extract::{Caller, Segment};
use crate::store::Wants;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewOffer {
    card: String,
    wants: Wants,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Acceptance {
    card: Option<String>,
}

pub async fn list(State(app): Shared, _: Caller) -> Reply<Answer<Offers>> {
    app.read(|store, catalog| ok(trades::list(store, catalog, None)?)).await
}

pub async fn offer(State(app): Shared, Caller { user, .. }: Caller, body: Body<NewOffer>) -> Reply<Created<Offer>> {
    let example = r#"{"card": "ID", "wants": {"credits": 3}} or {"card": "ID", "wants": {"card": {"kind": "magic"}}}"#;
    let NewOffer { card, wants } = body.object(example)?;
    app.write(move |store, catalog| created(trades::offer(store, catalog, user.id, catalog.find_card(&card)?, &wants)?))
        .await
}

pub async fn accept(
    State(app): Shared,
    Caller { user, .. }: Caller,
    Segment(id): Segment<i64>,
    body: Body<Acceptance>,
) -> Reply<Answer<Trade>> {
    let Acceptance { card } = body.object(r#"{"card": "ID"}, or nothing to pay in credits"#)?;
    app.write(move |store, catalog| {
        let exchange = card.map(|card| catalog.find_card(&card)).transpose()?;
        ok(trades::accept(store, catalog, user.id, id, exchange)?)
    })
    .await
}

pub async fn cancel(
    State(app): Shared,
    Caller { user, .. }: Caller,
    Segment(id): Segment<i64>,
) -> Reply<Answer<Offer>> {
    app.write(move |store, catalog| ok(trades::cancel(store, catalog, user.id, id)?)).await
}
