//! Logging in and out.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Instant;

use axum::Extension;
use axum::body::Bytes;
use axum::extract::{ConnectInfo, State};
use serde::Deserialize;
use serde_json::json;

use super::{Reply, Shared, body, ok};
use crate::league::sessions;
use crate::net::server::extract::Caller;
use crate::net::server::throttle::Attempt;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Login {
    #[serde(alias = "name")]
    pub username: String,
    pub password: String,
}

impl Login {
    pub fn parse(body: &[u8]) -> Reply<Login> {
        body::object(body, r#"{"username": "ann", "password": "…"}"#)
    }
}

pub async fn log_in(
    State(app): Shared,
    Extension(ConnectInfo(peer)): Extension<ConnectInfo<SocketAddr>>,
    body: Bytes,
) -> Reply {
    let Login { username, password } = Login::parse(&body)?;
    let (attempt, throttle) = (Attempt::new(&username, peer.ip()), Arc::clone(&app.throttle));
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

pub async fn log_out(State(app): Shared, Caller { user, token }: Caller) -> Reply {
    app.write(move |store, _| Ok(sessions::log_out(store, &token)?)).await?;
    ok(json!({ "logged_out": user.name }))
}
