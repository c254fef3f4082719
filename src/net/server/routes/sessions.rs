//! Logging in and out.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Instant;

use axum::Extension;
use axum::extract::{ConnectInfo, State};
use axum::http::HeaderMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Answer, Body, Reply, Shared, ok};
use crate::league::sessions::{self, Session};
use crate::net::server::extract::Caller;
use crate::net::server::throttle::Attempt;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Login {
    #[serde(alias = "name")]
    pub username: String,
    pub password: String,
}

impl Login {
    pub const EXAMPLE: &str = r#"{"username": "ann", "password": "…"}"#;
}

#[derive(Serialize, JsonSchema)]
pub struct Farewell {
    logged_out: String,
}

pub async fn log_in(
    State(app): Shared,
    Extension(ConnectInfo(peer)): Extension<ConnectInfo<SocketAddr>>,
    headers: HeaderMap,
    body: Body<Login>,
) -> Reply<Answer<Session>> {
    let Login { username, password } = body.object(Login::EXAMPLE)?;
    let attempt = Attempt::new(&username, peer.ip(), &headers, app.settings.proxy);
    let throttle = Arc::clone(&app.throttle);
    throttle.admit(attempt, Instant::now())?;
    let credentials = app.read(move |store, _| Ok(sessions::credentials(store, &username)?)).await?;
    let verify = move |(): &mut ()| {
        // Again, or guesses sent all at once would all be let in before the first had failed.
        throttle.admit(attempt, Instant::now())?;
        let verified = credentials.verify(&password);
        throttle.note(attempt, verified.is_ok(), Instant::now());
        Ok(verified?)
    };
    let (verified, seconds) = (app.hashers.run(verify).await?, app.settings.token_seconds);
    app.write(move |store, _| ok(sessions::log_in(store, &verified, seconds)?)).await
}

pub async fn log_out(State(app): Shared, Caller { user, token }: Caller) -> Reply<Answer<Farewell>> {
    app.write(move |store, _| Ok(sessions::log_out(store, &token)?)).await?;
    ok(Farewell { logged_out: user.name })
}
