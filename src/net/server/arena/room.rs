//! One battle on the server. Its progress stays locked from a move's check to the end of all that follows from
//! it, so nobody can see a result that is not yet on disk.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Mutex, watch};
use tokio::time::{Instant, sleep_until, timeout};

use super::progress::Progress;
use crate::battle::{BySeat, Fault, Seat};
use crate::game::Game;
use crate::league::battles::{self, Pairing};
use crate::net::server::error::{ApiError, Reply};
use crate::net::server::{App, LogEntry};
use crate::net::wire::{BattleView, Pick};
use crate::report::league::outcome;
use crate::store::UserId;

/// What a replay says chose the moves. The server cannot know more.
const PLAYER: &str = "remote";
/// Nobody is awaited once a battle has ended, in whatever way.
const ENDED: BySeat<bool> = BySeat([false; 2]);
const FAILED: &str = "the server failed";

pub struct Room {
    pub id: i64,
    pairing: Pairing,
    progress: Mutex<Progress>,
    /// Whose move it is.
    awaited: watch::Sender<BySeat<bool>>,
}

impl Room {
    /// The rules that run at the start may have ended the battle already, or failed.
    pub async fn open(app: &App, id: i64, pairing: Pairing, started: Result<Game, Fault>) -> Room {
        let progress = Progress {
            deadline: Instant::now(),
            turn_began: 0,
            game: Err(FAILED.to_owned()),
            has_seen_the_end: BySeat([false; 2]),
        };
        let room = Room { id, pairing, progress: Mutex::new(progress), awaited: watch::Sender::new(ENDED) };
        room.go_on(app, &mut *room.progress.lock().await, started.map(Box::new), true).await;
        room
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
        let mut progress = self.progress.lock().await;
        progress.has_seen_the_end[seat] = !self.is_running();
        let game = progress.game(self.id)?;
        if self.is_running() && app.is_stopping() {
            return Err(ApiError::stopping());
        }
        let time_left = progress.deadline.saturating_duration_since(Instant::now());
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
        let mut progress = self.progress.lock().await;
        let mark = progress.turn_began;
        let Some(made) = progress.accept(self.id, seat, pick)? else { return Ok(mark) };
        if app.is_stopping() {
            return Err(ApiError::stopping());
        }
        let Some(mut game) = take_game(&mut progress) else { return Ok(mark) };
        // Two sealed picks share one deadline. Any other move starts a new one, even for the same player.
        let is_first_pick = game.awaits(seat.other());
        match app.referees.run(move |referee| Ok(game.play(referee, seat, made).map(|()| game))).await {
            Ok(played) => self.go_on(app, &mut progress, played, !is_first_pick).await,
            Err(error) => self.void(app, &mut progress, error.reason(), error.cause()),
        }
        Ok(mark)
    }

    async fn go_on(&self, app: &App, progress: &mut Progress, played: Result<Box<Game>, Fault>, is_new_turn: bool) {
        match played {
            Ok(game) if game.ending().is_some() => self.record(app, progress, game).await,
            Ok(game) => {
                if is_new_turn {
                    (progress.deadline, progress.turn_began) = (Instant::now() + app.settings.turn_timeout, game.now());
                }
                self.awaited.send_replace(BySeat::new(|seat| game.awaits(seat)));
                progress.game = Ok(game);
            }
            Err(fault) => self.void(app, progress, &fault.to_string(), Some(&fault.to_string())),
        }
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
            let mut progress = self.progress.lock().await;
            if !self.is_running() || app.is_stopping() {
                return;
            }
            deadline = progress.deadline;
            if deadline <= Instant::now() {
                return self.expire(app, &mut progress).await;
            }
        }
    }

    async fn expire(&self, app: &App, progress: &mut Progress) {
        let Some(mut game) = take_game(progress) else { return };
        match game.turn().filter(|late| !game.awaits(late.other())) {
            Some(late) => {
                game.forfeit(late);
                self.record(app, progress, game).await;
            }
            None => self.void(app, progress, "neither player moved in time", None),
        }
    }

    async fn record(&self, app: &App, progress: &mut Progress, game: Box<Game>) {
        let (pairing, players) = (self.pairing.clone(), BySeat::new(|_| PLAYER.to_owned()));
        let recorded =
            app.write(move |store, _| Ok((outcome(&battles::record(store, &pairing, &game, players)?.replay), game)));
        match recorded.await {
            Ok((outcome, game)) => {
                app.log(LogEntry::Battle(outcome));
                progress.game = Ok(game);
                self.awaited.send_replace(ENDED);
            }
            Err(error) => {
                self.void(app, progress, &format!("its result was not saved: {}", error.reason()), error.cause())
            }
        }
    }

    /// A `cause` is a failure on this side, in words that may be for the log alone.
    fn void(&self, app: &App, progress: &mut Progress, reason: &str, cause: Option<&str>) {
        let line = format!("Battle {} is void: {}", self.id, cause.unwrap_or(reason));
        app.log(if cause.is_some() { LogEntry::Failure(line) } else { LogEntry::Battle(line) });
        progress.game = Err(reason.to_owned());
        self.awaited.send_replace(ENDED);
    }
}

/// For work on another thread. Until the game is put back, the battle is void.
fn take_game(progress: &mut Progress) -> Option<Box<Game>> {
    std::mem::replace(&mut progress.game, Err(FAILED.to_owned())).ok()
}
