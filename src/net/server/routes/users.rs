//! Registering, profiles and the scoreboard.

use axum::extract::State;
use schemars::JsonSchema;
use serde::Deserialize;

use super::sessions::Login;
use super::{Answer, ApiError, App, Body, Created, Reply, Shared, created, ok};
use crate::league::Profile;
use crate::league::password::{self, PasswordHash};
use crate::league::users::{self, Changes, Ranked, Users};
use crate::net::server::extract::{Caller, Limit, Query, Segment};
use crate::store::UserId;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Update {
    #[serde(alias = "username")]
    name: Option<String>,
    password: Option<String>,
}

pub async fn register(State(app): Shared, body: Body<Login>) -> Reply<Created<Profile>> {
    if app.settings.closed {
        return Err(ApiError::forbidden("registration is closed; ask the server's organiser for an account"));
    }
    let Login { username, password } = body.object(Login::EXAMPLE)?;
    let hash = hashed(&app, password).await?;
    app.write(move |store, catalog| created(users::add(store, catalog, &username, Some(&hash))?)).await
}

pub async fn stats(State(app): Shared, Caller { user, .. }: Caller) -> Reply<Answer<Profile>> {
    app.read(move |store, catalog| ok(users::profile(store, catalog, user.id)?)).await
}

pub async fn profile(State(app): Shared, caller: Caller, Segment(name): Segment<String>) -> Reply<Answer<Profile>> {
    refuse_others(&app, caller.user.id, name).await?;
    stats(State(app), caller).await
}

pub async fn update(
    State(app): Shared,
    Caller { user, .. }: Caller,
    Segment(name): Segment<String>,
    body: Body<Update>,
) -> Reply<Answer<Profile>> {
    refuse_others(&app, user.id, name).await?;
    let Update { name, password } = body.object(r#"{"name": "anna", "password": "…"}"#)?;
    let hash = match password {
        Some(password) => Some(hashed(&app, password).await?),
        None if name.is_some() => None,
        None => return Err(ApiError::bad_request("there is nothing to change; give a `name`, a `password` or both")),
    };
    app.write(move |store, catalog| {
        users::update(store, user.id, &Changes { name: name.as_deref(), password: hash.as_ref().map(Some) })?;
        ok(users::profile(store, catalog, user.id)?)
    })
    .await
}

pub async fn scoreboard(
    State(app): Shared,
    _: Caller,
    Query(Limit { limit }): Query<Limit>,
) -> Reply<Answer<Users<Ranked>>> {
    app.read(move |store, catalog| ok(users::scoreboard(store, &catalog.id, limit)?)).await
}

async fn hashed(app: &App, password: String) -> Reply<PasswordHash> {
    app.hashers.run(move |()| Ok(password::hash(&password)?)).await
}

async fn refuse_others(app: &App, caller: UserId, name: String) -> Reply<()> {
    let named = app.read(move |store, _| Ok(users::find(store, &name)?)).await?;
    if named.id == caller {
        return Ok(());
    }
    Err(ApiError::forbidden(format!(
        "only {} can see or change that profile; GET /scoreboard ranks everyone",
        named.name
    )))
}
