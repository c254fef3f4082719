//! Finding a battle, playing it, and looking back on it.

use std::time::Duration;

use axum::extract::State;
use axum::http::StatusCode;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Answer, ApiError, App, Body, Reply, Shared, body, ok};
use crate::battle::Seat;
use crate::league::battles::{self, History};
use crate::league::replay::Replay;
use crate::league::{self, Refusal};
use crate::net::server::arena::find_opponent;
use crate::net::server::extract::{Caller, Limit, Query, Segment, Wait};
use crate::net::wire::{BattleView, Choice, Pick};
use crate::store::UserId;

#[derive(Serialize, JsonSchema)]
pub struct OwnBattles {
    #[serde(flatten)]
    history: History,
    current: Option<i64>,
}

/// With the keys of a view, so that a client that polls can read both alike.
#[derive(Serialize, JsonSchema)]
pub struct OwnReplay {
    #[serde(flatten)]
    replay: Replay,
    seat: Seat,
    legal: [String; 0],
    seconds_left: Option<f64>,
    /// The last one, for as long as the room lasts. Its events go on from those that the player has had.
    #[serde(skip_serializing_if = "Option::is_none")]
    view: Option<BattleView>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Battle {
    Running(Box<BattleView>),
    Over(Box<OwnReplay>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Nothing {}

/// The whole object, or just its `move`.
#[derive(JsonSchema)]
#[schemars(untagged)]
#[expect(dead_code, reason = "it only describes what `parse_pick` takes")]
pub enum AnyPick {
    Bare(Choice),
    Whole(Pick),
}

pub async fn history(
    State(app): Shared,
    Caller { user, .. }: Caller,
    Query(Limit { limit }): Query<Limit>,
) -> Reply<Answer<OwnBattles>> {
    let current = app.lobby.latest_room(user.id).filter(|room| room.is_running()).map(|room| room.id);
    app.read(move |store, catalog| {
        ok(OwnBattles { history: battles::history(store, &catalog.id, Some(user.id), limit)?, current })
    })
    .await
}

pub async fn enter(
    State(app): Shared,
    Caller { user, .. }: Caller,
    Query(wait): Query<Wait>,
    body: Body<Nothing>,
) -> Reply<Answer<BattleView>> {
    body.object("")
        .map_err(|_| ApiError::bad_request("POST /battles takes no body; it uses the deck from PUT /deck"))?;
    let patience = wait.duration()?.unwrap_or(Duration::MAX).min(app.settings.match_timeout);
    let room = find_opponent(&app, user.id, patience).await?;
    ok(room.view(&app, room.seat_of(user.id), 0).await?)
}

pub async fn pick(
    State(app): Shared,
    Caller { user, .. }: Caller,
    Query(wait): Query<Wait>,
    body: Body<AnyPick>,
) -> Reply<Answer<BattleView>> {
    let (pick, patience) = (parse_pick(&body.0)?, wait.duration()?.unwrap_or(Duration::MAX));
    let room = app.lobby.latest_room(user.id);
    let room = room.ok_or_else(|| ApiError::bad_request("you are in no battle; POST /battles starts one"))?;
    let seat = room.seat_of(user.id);
    let mark = room.play(&app, seat, pick).await?;
    room.wait(&app, seat, patience).await;
    ok(room.view(&app, seat, mark).await?)
}

pub async fn look(
    State(app): Shared,
    Caller { user, .. }: Caller,
    Segment(id): Segment<i64>,
    Query(wait): Query<Wait>,
) -> Reply<Answer<Battle>> {
    let patience = wait.duration()?.unwrap_or_default();
    match app.lobby.latest_room(user.id).filter(|room| room.id == id) {
        Some(room) => {
            let seat = room.seat_of(user.id);
            room.wait(&app, seat, patience).await;
            match room.view(&app, seat, 0).await {
                Ok(view) if view.state.over => replay(&app, user.id, id, Some(view)).await,
                Err(void) if !room.is_running() => Err(ApiError::new(StatusCode::NOT_FOUND, void.reason())),
                view => ok(Battle::Running(Box::new(view?))),
            }
        }
        None if app.lobby.is_running(id) => Err(not_theirs(id)),
        None => replay(&app, user.id, id, None).await,
    }
}

async fn replay(app: &App, user: UserId, id: i64, view: Option<BattleView>) -> Reply<Answer<Battle>> {
    app.read(move |store, _| match battles::stored(store, id) {
        Err(league::Error::Refused { kind: Refusal::NotFound, reason, .. }) => {
            let reason = format!("{reason}; one that was void, or cut off when the server stopped, changed nothing");
            Err(ApiError::new(StatusCode::NOT_FOUND, reason))
        }
        stored => {
            let battles::Stored { replay, users } = stored?;
            let seat = Seat::BOTH.into_iter().find(|&seat| users[seat] == Some(user)).ok_or_else(|| not_theirs(id))?;
            ok(Battle::Over(Box::new(OwnReplay { replay, seat, legal: [], seconds_left: None, view })))
        }
    })
    .await
}

fn not_theirs(id: i64) -> ApiError {
    ApiError::forbidden(format!("only the players of battle {id} can see it"))
}

/// A bare move may also be written as it would be typed.
fn parse_pick(body: &[u8]) -> Reply<Pick> {
    let text = body::text(body)?;
    let choice = match serde_json::from_str(&text) {
        Ok(choice) => choice,
        _ if text.trim_start().starts_with(char::is_alphabetic) => Choice::Written(text),
        _ => return body::object(body, r#"{"move": "play a1"}, or an index into `legal` such as 0"#),
    };
    Ok(Pick { choice, battle: None, rounds: None, moves: None })
}
