//! One battle on the server. Its table stays locked from a move's check to the end of all that follows from
//! it, so nobody can see a result that is not yet on disk.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Mutex, watch};
use tokio::time::{Instant, sleep_until, timeout};

use super::table::Table;
use crate::battle::{BySeat, Seat};
use crate::game::Game;
use crate::league::battles::{self, Pairing};
use crate::net::server::App;
use crate::net::server::error::{ApiError, Reply};
use crate::net::wire::{BattleView, Pick};
use crate::report::league::outcome;
use crate::store::UserId;

/// What a replay says chose the moves. The server cannot know more.
const PLAYER: &str = "remote";
/// Nobody is awaited once a battle has ended, in whatever way.
const ENDED: BySeat<bool> = BySeat([false; 2]);

pub struct Room {
    pub id: i64,
    pairing: Pairing,
    table: Mutex<Table>,
    /// Whose move it is.
    awaited: watch::Sender<BySeat<bool>>,
}

impl Room {
    pub fn new(id: i64, pairing: Pairing, game: Game, turn_timeout: Duration) -> Room {
        let awaited = watch::Sender::new(BySeat::new(|seat| game.awaits(seat)));
        let table = Table {
            deadline: Instant::now() + turn_timeout,
            turn_began: game.now(),
            game: Ok(Box::new(game)),
            has_seen_the_end: BySeat([false; 2]),
        };
        Room { id, pairing, table: Mutex::new(table), awaited }
    }

    /// `user` is one of its two players.
    pub fn seat_of(&self, user: UserId) -> Seat {
        if self.pairing.users[Seat::A].id == user { Seat::A } else { Seat::B }
    }

    pub fn is_running(&self) -> bool {
        *self.awaited.borrow() != ENDED
    }

    /// Until it is `seat`'s move, the battle has ended, or `patience` has run out.
    pub async fn wait(&self, app: &App, seat: Seat, patience: Duration) {
        let mut awaited = self.awaited.subscribe();
        tokio::select! {
            _ = timeout(patience, awaited.wait_for(|awaited| awaited[seat] || *awaited == ENDED)) => {}
            () = app.stopping() => {}
        }
    }

    /// All that any reply says of a running battle, with the events from `mark` on.
    pub async fn view(&self, app: &App, seat: Seat, mark: usize) -> Reply<BattleView> {
        let mut table = self.table.lock().await;
        table.has_seen_the_end[seat] = !self.is_running();
        let game = table.game(self.id)?;
        if self.is_running() && app.is_stopping() {
            return Err(ApiError::stopping());
        }
        let time_left = table.deadline.saturating_duration_since(Instant::now());
        Ok(BattleView {
            id: self.id,
            seat,
            seats: BySeat::new(|seat| self.pairing.users[seat].name.clone()),
            content_hash: app.catalog.content_hash.clone(),
            state: game.state(Some(seat)),
            legal: game.legal(seat).iter().map(ToString::to_string).collect(),
            events: game.events_since(mark, Some(seat)),
            seconds_left: self.is_running().then_some(time_left.as_millis() as f64 / 1000.0),
        })
    }

    /// Makes a move, and returns the mark at which its events begin.
    pub async fn play(self: &Arc<Room>, app: &Arc<App>, seat: Seat, pick: Pick) -> Reply<usize> {
        let (room, app) = (Arc::clone(self), Arc::clone(app));
        // A task of its own, or a client that hung up could stop it halfway.
        tokio::spawn(async move { room.play_through(&app, seat, &pick).await }).await.map_err(ApiError::internal)?
    }

    async fn play_through(&self, app: &App, seat: Seat, pick: &Pick) -> Reply<usize> {
        let mut table = self.table.lock().await;
        let mark = table.turn_began;
        let Some(made) = table.accept(self.id, seat, pick)? else { return Ok(mark) };
        if app.is_stopping() {
            return Err(ApiError::stopping());
        }
        let Some(mut game) = take_game(&mut table) else { return Ok(mark) };
        let rounds = game.view(seat).table().rounds;
        let played = app.referees.run(move |referee| Ok(game.play(referee, seat, made).map(|()| game))).await;
        match played {
            Ok(Ok(game)) if game.ending().is_some() => self.record(app, &mut table, game).await,
            Ok(Ok(game)) => {
                // A clash round's two picks share one deadline.
                if game.view(seat).table().rounds != rounds {
                    (table.deadline, table.turn_began) = (Instant::now() + app.settings.turn_timeout, game.now());
                }
                self.awaited.send_replace(BySeat::new(|seat| game.awaits(seat)));
                table.game = Ok(game);
            }
            Ok(Err(fault)) => self.void(app, &mut table, &fault.to_string(), None),
            Err(error) => self.void(app, &mut table, error.reason(), error.cause()),
        }
        Ok(mark)
    }

    /// Ends the battle when a deadline passes. Returns once it has ended, or the server stops.
    pub async fn keep_time(&self, app: &App) {
        let mut awaited = self.awaited.subscribe();
        let mut deadline = Instant::now();
        loop {
            tokio::select! {
                () = sleep_until(deadline) => {}
                _ = awaited.wait_for(|awaited| *awaited == ENDED) => {}
                () = app.stopping() => {}
            }
            let mut table = self.table.lock().await;
            if !self.is_running() || app.is_stopping() {
                return;
            }
            deadline = table.deadline;
            if deadline <= Instant::now() {
                return self.expire(app, &mut table).await;
            }
        }
    }

    async fn expire(&self, app: &App, table: &mut Table) {
        let Some(mut game) = take_game(table) else { return };
        match game.turn().filter(|late| !game.awaits(late.other())) {
            Some(late) => {
                game.forfeit(late);
                self.record(app, table, game).await;
            }
            None => self.void(app, table, "neither player moved in time", None),
        }
    }

    async fn record(&self, app: &App, table: &mut Table, game: Box<Game>) {
        let (pairing, players) = (self.pairing.clone(), BySeat::new(|_| PLAYER.to_owned()));
        let recorded =
            app.write(move |store, _| Ok((outcome(&battles::record(store, &pairing, &game, players)?.replay), game)));
        match recorded.await {
            Ok((outcome, game)) => {
                app.log(outcome);
                table.game = Ok(game);
                self.awaited.send_replace(ENDED);
            }
            Err(error) => {
                self.void(app, table, &format!("its result was not saved: {}", error.reason()), error.cause())
            }
        }
    }

    fn void(&self, app: &App, table: &mut Table, reason: &str, cause: Option<&str>) {
        app.log(format!("Battle {} is void: {}", self.id, cause.unwrap_or(reason)));
        table.game = Err(reason.to_owned());
        self.awaited.send_replace(ENDED);
    }
}

/// For work on another thread. Until the game is put back, the battle is void.
fn take_game(table: &mut Table) -> Option<Box<Game>> {
    std::mem::replace(&mut table.game, Err("the server failed".to_owned())).ok()
}
