//! Which handler answers which request.

mod battles;
mod cards;
mod sessions;
mod trades;
mod users;

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::extract::{MatchedPath, Request, State};
use axum::handler::Handler;
use axum::http::{HeaderValue, Method, StatusCode, Uri, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodFilter, MethodRouter, on};
use serde::Serialize;
use serde_json::Value;

use super::answer::{Answer, Created};
use super::body::{self, Body};
use super::error::{ApiError, Cause, Reply};
use super::openapi::{self, Describe, Described, Heading};
use super::{App, LogEntry};
pub use cards::{Set, catalog_json};

type Shared = State<Arc<App>>;

struct Route {
    heading: Heading,
    describe: Describe,
    handler: MethodRouter<Arc<App>>,
}

const NAME_TAKEN: (u16, &str) = (409, "The name is taken");
const NO_USER: (u16, &str) = (404, "No such user");
const NO_OFFER: (u16, &str) = (404, "No such open offer");
const NOT_OWN: (u16, &str) = (403, "It is someone else's");
const TOO_POOR: (u16, &str) = (403, "Too few credits");

fn routes() -> Vec<Route> {
    let [get, post, put, delete] = [Method::GET, Method::POST, Method::PUT, Method::DELETE];
    let ranking = "Everyone with an account in the set, best first";
    vec![
        route(&post, "/users", users::register, "register", "Register")
            .or(&[(403, "Registration is closed"), NAME_TAKEN]),
        route(&post, "/sessions", sessions::log_in, "logIn", "Log in")
            .or(&[(401, "Wrong name or password"), (429, "Too many failed logins; see Retry-After")]),
        route(&delete, "/sessions", sessions::log_out, "logOut", "End this token"),
        route(&get, "/users/{name}", users::profile, "getUser", "One's own profile").or(&[NOT_OWN, NO_USER]),
        route(
            &put,
            "/users/{name}",
            users::update,
            "changeUser",
            "Change one's name, or one's password and so end every token",
        )
        .or(&[NOT_OWN, NO_USER, NAME_TAKEN]),
        route(&get, "/stats", users::stats, "getStats", "One's own profile"),
        route(&get, "/scoreboard", users::scoreboard, "getScoreboard", ranking),
        route(&get, "/score", users::scoreboard, "getScore", ranking),
        route(&get, "/catalog", cards::catalog, "getCatalog", "The set's cards, and the files that define it"),
        route(&post, "/transactions/packages", cards::buy_packs, "buyPacks", "Buy packs, all or none")
            .or(&[TOO_POOR, (409, "Too few cards are left")]),
        route(&post, "/transactions/cards", cards::buy_card, "buyCard", "Buy a card that has a price")
            .or(&[TOO_POOR, (409, "The caller owns it")]),
        route(&get, "/cards", cards::collection, "getCards", "One's own cards"),
        route(&get, "/deck", cards::deck, "getDeck", "One's own deck"),
        route(&put, "/deck", cards::set_deck, "setDeck", "Replace the deck: ids, names, or one of the set's decks")
            .or(&[(403, "A card is not owned, or is on offer")]),
        route(&get, "/tradings", trades::list, "listOffers", "Every open offer"),
        route(&post, "/tradings", trades::offer, "makeOffer", "Offer a card")
            .or(&[(403, "The card is not owned, in the deck, or on offer")]),
        route(&post, "/tradings/{id}", trades::accept, "acceptOffer", "Accept an offer, with a card if it wants one")
            .or(&[(403, "The trade is against the rules"), NO_OFFER]),
        route(&delete, "/tradings/{id}", trades::cancel, "cancelOffer", "Cancel one's own offer")
            .or(&[NOT_OWN, NO_OFFER]),
        route(&get, "/battles", battles::history, "listBattles", "One's own battles, newest first"),
        route(&post, "/battles", battles::enter, "enterBattle", "Wait for an opponent; hanging up leaves the queue")
            .or(&[
                (403, "The deck is not legal"),
                (408, "Nobody came"),
                (409, "Already waiting, or in the battle that `battle` names, or that battle failed as it began"),
            ]),
        route(
            &get,
            "/battles/{id}",
            battles::look,
            "getBattle",
            "One's view with all its events, or at last the replay",
        )
        .or(&[(403, "The caller is not one of its players"), (404, "No such battle, or it is void")]),
        route(&post, "/pick", battles::pick, "pick", "Move, and wait for one's next turn or the end")
            .or(&[(400, "Illegal, repeated or too late"), (409, "The battle is void")]),
        route(&get, "/openapi.json", document, "getOpenApi", "This document"),
    ]
}

fn route<H: Handler<T, Arc<App>> + Described<Arguments>, T: 'static, Arguments>(
    method: &Method,
    path: &'static str,
    handler: H,
    id: &'static str,
    summary: &'static str,
) -> Route {
    let filter = MethodFilter::try_from(method.clone()).expect("a standard method");
    let heading = Heading { method: method.clone(), path, id, summary, refusals: &[] };
    Route { heading, describe: H::describe, handler: on(filter, handler) }
}

impl Route {
    fn or(mut self, refusals: &'static [(u16, &'static str)]) -> Route {
        self.heading.refusals = refusals;
        self
    }
}

static DOCUMENT: LazyLock<Answer<Value>> =
    LazyLock::new(|| openapi::document(routes().iter().map(|route| (&route.heading, route.describe))).into());

async fn document(_: Shared) -> Reply<Answer<Value>> {
    Ok(DOCUMENT.clone())
}

pub fn router(app: &Arc<App>) -> Router {
    let router = routes().into_iter().fold(Router::new(), |router, it| router.route(it.heading.path, it.handler));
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
        app.log(LogEntry::Failure(format!("{method} {} failed: {cause}", pattern.as_str())));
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
    let here = routes.iter().filter(|route| route.heading.path == pattern.as_str());
    let allowed: Vec<&str> = here.map(|route| route.heading.method.as_str()).collect();
    let reason = format!("{} takes {}, not {method}", pattern.as_str(), allowed.join(" or "));
    ApiError::new(StatusCode::METHOD_NOT_ALLOWED, reason)
}

fn ok<T: Serialize>(result: T) -> Reply<Answer<T>> {
    Ok(result.into())
}

fn created<T: Serialize>(result: T) -> Reply<Created<T>> {
    Ok(Created(result.into()))
}
