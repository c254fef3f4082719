//! Which handler answers which request. `openapi.json` describes the same list.

mod battles;
mod cards;
mod sessions;
mod trades;
mod users;

use std::sync::Arc;

use axum::extract::{MatchedPath, Request, State};
use axum::handler::Handler;
use axum::http::{HeaderValue, Method, StatusCode, Uri, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodFilter, MethodRouter, on};
use axum::{Json, Router};
use serde::Serialize;

use super::error::{ApiError, Cause, Reply};
use super::{App, body};
pub use cards::catalog_json;

const OPENAPI: &str = include_str!("openapi.json");

type Shared = State<Arc<App>>;
type Route = (Method, &'static str, MethodRouter<Arc<App>>);

fn routes() -> Vec<Route> {
    vec![
        route(Method::POST, "/users", users::register),
        route(Method::POST, "/sessions", sessions::log_in),
        route(Method::DELETE, "/sessions", sessions::log_out),
        route(Method::GET, "/users/{name}", users::profile),
        route(Method::PUT, "/users/{name}", users::update),
        route(Method::GET, "/stats", users::stats),
        route(Method::GET, "/scoreboard", users::scoreboard),
        route(Method::GET, "/score", users::scoreboard),
        route(Method::GET, "/catalog", cards::catalog),
        route(Method::POST, "/transactions/packages", cards::buy_packs),
        route(Method::POST, "/transactions/cards", cards::buy_card),
        route(Method::GET, "/cards", cards::collection),
        route(Method::GET, "/deck", cards::deck),
        route(Method::PUT, "/deck", cards::set_deck),
        route(Method::GET, "/tradings", trades::list),
        route(Method::POST, "/tradings", trades::offer),
        route(Method::POST, "/tradings/{id}", trades::accept),
        route(Method::DELETE, "/tradings/{id}", trades::cancel),
        route(Method::GET, "/battles", battles::history),
        route(Method::POST, "/battles", battles::enter),
        route(Method::GET, "/battles/{id}", battles::look),
        route(Method::POST, "/pick", battles::pick),
        route(Method::GET, "/openapi.json", async || written_json(OPENAPI)),
    ]
}

fn route<T: 'static>(method: Method, path: &'static str, handler: impl Handler<T, Arc<App>>) -> Route {
    let filter = MethodFilter::try_from(method.clone()).expect("a standard method");
    (method, path, on(filter, handler))
}

pub fn router(app: &Arc<App>) -> Router {
    let router = routes().into_iter().fold(Router::new(), |router, (_, path, handler)| router.route(path, handler));
    let router = router.fallback(no_such_path).method_not_allowed_fallback(no_such_method);
    router.layer(from_fn_with_state(Arc::clone(app), around)).with_state(Arc::clone(app))
}

/// Reads the whole body before any handler runs: only then is a client's hanging up noticed.
async fn around(State(app): Shared, request: Request, next: Next) -> Response {
    let (head, body) = request.into_parts();
    let (method, pattern) = (head.method.clone(), head.extensions.get::<MatchedPath>().cloned());
    let mut response = match body::receive(&head.headers, body, app.settings.idle_timeout).await {
        Ok(body) => next.run(Request::from_parts(head, body.into())).await,
        Err(error) => ([(header::CONNECTION, "close")], error).into_response(),
    };
    // The route's pattern and not the path, in which a client may have put anything.
    if let (Some(Cause(cause)), Some(pattern)) = (response.extensions().get(), pattern) {
        app.log(format!("{method} {} failed: {cause}", pattern.as_str()));
    }
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

async fn no_such_path(uri: Uri) -> ApiError {
    let reason = format!("this duelsmith server has no route {}; GET /openapi.json lists them all", uri.path());
    ApiError::new(StatusCode::NOT_FOUND, reason)
}

async fn no_such_method(method: Method, pattern: MatchedPath) -> ApiError {
    let routes = routes();
    let here = routes.iter().filter(|(_, path, _)| *path == pattern.as_str());
    let allowed: Vec<&str> = here.map(|(method, ..)| method.as_str()).collect();
    let reason = format!("{} takes {}, not {method}", pattern.as_str(), allowed.join(" or "));
    ApiError::new(StatusCode::METHOD_NOT_ALLOWED, reason)
}

fn ok(result: impl Serialize) -> Reply {
    Ok(Json(result).into_response())
}

fn created(result: impl Serialize) -> Reply {
    Ok((StatusCode::CREATED, Json(result)).into_response())
}

fn written_json(document: impl IntoResponse) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], document).into_response()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use serde_json::Value;

    use super::*;

    #[test]
    fn the_openapi_document_has_exactly_the_routes() {
        let document: Value = serde_json::from_str(OPENAPI).unwrap();
        let described = document["paths"].as_object().unwrap().iter().flat_map(|(path, item)| {
            let methods = item.as_object().unwrap().keys().filter(|&key| key != "parameters");
            methods.map(move |method| format!("{} {path}", method.to_uppercase()))
        });
        let served: BTreeSet<String> = routes().iter().map(|(method, path, _)| format!("{method} {path}")).collect();
        assert_eq!(described.collect::<BTreeSet<_>>(), served);
    }

    #[test]
    fn every_reference_in_it_leads_somewhere() {
        let document: Value = serde_json::from_str(OPENAPI).unwrap();
        for reference in OPENAPI.split("\"#").skip(1).map(|rest| rest.split('"').next().unwrap()) {
            assert!(document.pointer(reference).is_some(), "{reference}");
        }
    }
}
