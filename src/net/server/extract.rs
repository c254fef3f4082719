//! What handlers take from a request's head. Each refuses with a JSON error.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::App;
use super::error::{ApiError, Reply};
use crate::league::sessions;
use crate::store::User;

/// Whoever's token came with the request.
pub struct Caller {
    pub user: User,
    pub token: String,
}

impl FromRequestParts<Arc<App>> for Caller {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Reply<Caller> {
        let Some(authorization) = parts.headers.get(header::AUTHORIZATION) else {
            let reason = "this needs a token from POST /sessions, sent as the header `Authorization: Bearer TOKEN`";
            return Err(ApiError::new(StatusCode::UNAUTHORIZED, reason));
        };
        let authorization = String::from_utf8_lossy(authorization.as_bytes());
        let bearer = authorization.split_once(' ').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        let token = bearer.map_or(&*authorization, |(_, token)| token).trim().to_owned();
        app.read(move |store, _| Ok(Caller { user: sessions::authenticate(store, &token)?, token })).await
    }
}

/// The one variable part of the path.
pub struct Segment<T>(pub T);

impl<T: DeserializeOwned + Send, S: Send + Sync> FromRequestParts<S> for Segment<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Reply<Segment<T>> {
        let segment = axum::extract::Path::from_request_parts(parts, state).await;
        segment.map(|path| Segment(path.0)).map_err(|_| {
            let reason = format!("there is nothing at {}; an id is a number, and a name is UTF-8", parts.uri.path());
            ApiError::new(StatusCode::NOT_FOUND, reason)
        })
    }
}

pub struct Query<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequestParts<S> for Query<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Reply<Query<T>> {
        let query = axum::extract::Query::try_from_uri(&parts.uri);
        query.map(|query| Query(query.0)).map_err(|rejection| ApiError::bad_request(rejection.body_text()))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Limit {
    /// Only the first so many.
    pub limit: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Wait {
    /// Reply after this many seconds at the latest, even if it is not the caller's move.
    wait: Option<f64>,
}

impl Wait {
    pub fn duration(&self) -> Reply<Option<Duration>> {
        let refuse = |_| ApiError::bad_request("`wait` is a number of seconds, 0 or more");
        self.wait.map(|seconds| Duration::try_from_secs_f64(seconds).map_err(refuse)).transpose()
    }
}
