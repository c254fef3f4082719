//! Who is waiting for a battle, and who is in which.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::http::StatusCode;
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep, timeout_at};

use super::Room;
use crate::battle::Seat;
use crate::league::{self, battles, decks, fresh_seed};
use crate::net::server::error::{ApiError, Reply};
use crate::net::server::{App, LogEntry, locked};
use crate::store::UserId;

/// How long a room outlasts its battle, to tell a player who was away how that ended.
const LINGER: Duration = Duration::from_secs(600);

#[derive(Default)]
pub struct Lobby(Mutex<Places>);

#[derive(Default)]
struct Places {
    /// Never more than one, since two are a pair.
    waiting: Option<Seeker>,
    /// Paired, while their room is being made.
    being_seated: HashSet<UserId>,
    /// Each user's latest room, whose battle may be over.
    rooms: HashMap<UserId, Arc<Room>>,
}

struct Seeker {
    user: UserId,
    /// Closed once their request is gone. `None` sends them back to the queue.
    seated: oneshot::Sender<Reply<Option<Arc<Room>>>>,
}

impl Lobby {
    pub fn latest_room(&self, user: UserId) -> Option<Arc<Room>> {
        locked(&self.0).rooms.get(&user).cloned()
    }

    pub fn is_running(&self, id: i64) -> bool {
        locked(&self.0).rooms.values().any(|room| room.id == id && room.is_running())
    }

    pub fn running_battles(&self) -> usize {
        locked(&self.0).rooms.values().filter(|room| room.is_running()).count() / 2
    }

    /// Gives back a pair if someone was waiting.
    fn queue(&self, seeker: Seeker) -> Reply<Option<[Seeker; 2]>> {
        let mut places = locked(&self.0);
        places.waiting.take_if(|waiting| waiting.seated.is_closed());
        places.refuse_engaged(seeker.user)?;
        let Some(opponent) = places.waiting.take() else {
            places.waiting = Some(seeker);
            return Ok(None);
        };
        places.being_seated.extend([opponent.user, seeker.user]);
        Ok(Some([opponent, seeker]))
    }

    /// Fails if they have been paired.
    fn withdraw(&self, user: UserId) -> bool {
        locked(&self.0).waiting.take_if(|waiting| waiting.user == user).is_some()
    }
}

impl Places {
    fn refuse_engaged(&self, user: UserId) -> Reply<()> {
        let conflict = |reason: String| ApiError::new(StatusCode::CONFLICT, reason);
        if let Some(id) = self.rooms.get(&user).filter(|room| room.is_running()).map(|room| room.id) {
            return Err(conflict(format!("you are in battle {id} already; GET /battles/{id} resumes it")).in_battle(id));
        }
        let is_waiting =
            self.waiting.as_ref().is_some_and(|waiting| waiting.user == user && !waiting.seated.is_closed());
        if is_waiting || self.being_seated.contains(&user) {
            return Err(conflict("you are waiting for an opponent already, in another request".to_owned()));
        }
        Ok(())
    }
}

/// Dropping this future leaves the queue.
pub async fn find_opponent(app: &Arc<App>, user: UserId, patience: Duration) -> Reply<Arc<Room>> {
    let deadline = Instant::now() + patience;
    // Before the deck is looked at: a battle has its own copy, and the user's may have changed since.
    locked(&app.lobby.0).refuse_engaged(user)?;
    loop {
        app.read(move |store, catalog| Ok(decks::ready(store, catalog, user)?)).await?;
        let (seated, mut answer) = oneshot::channel();
        if let Some(pair) = app.lobby.queue(Seeker { user, seated })? {
            tokio::spawn(host(Arc::clone(app), pair));
        }
        let in_time = tokio::select! {
            in_time = timeout_at(deadline, &mut answer) => in_time,
            () = app.stopping() => return Err(ApiError::stopping()),
        };
        let answer = match in_time {
            Ok(answer) => answer,
            Err(_) if app.lobby.withdraw(user) => {
                return Err(ApiError::new(StatusCode::REQUEST_TIMEOUT, "no opponent came; ask again to go on waiting"));
            }
            Err(_) => answer.await,
        };
        if let Some(room) = answer.map_err(ApiError::internal)?? {
            return Ok(room);
        }
    }
}

/// A battle's whole life. It is a task of its own, so that it outlives any request.
async fn host(app: Arc<App>, pair: [Seeker; 2]) {
    let users = pair.each_ref().map(|seeker| seeker.user);
    let opened = open_room(&app, users).await;
    {
        let mut places = locked(&app.lobby.0);
        for Seeker { user, seated } in pair {
            places.being_seated.remove(&user);
            if let Ok(Some(room)) = &opened {
                places.rooms.insert(user, Arc::clone(room));
            }
            let _ = seated.send(opened.clone());
        }
    }
    let Ok(Some(room)) = opened else { return };
    room.keep_time(&app).await;
    let id = room.id;
    drop(room);
    sleep(LINGER).await;
    let rooms = &mut locked(&app.lobby.0).rooms;
    for user in users {
        if rooms.get(&user).is_some_and(|latest| latest.id == id) {
            rooms.remove(&user);
        }
    }
}

/// `None` if one of the two has lost their deck or their account while waiting.
async fn open_room(app: &App, users: [UserId; 2]) -> Reply<Option<Arc<Room>>> {
    let paired = app.read(move |store, catalog| match battles::pair(store, catalog, users, fresh_seed()?) {
        Err(league::Error::Refused { .. }) => Ok(None),
        paired => Ok(Some(paired?)),
    });
    let Some(mut pairing) = paired.await? else { return Ok(None) };
    let id = app.write(|store, _| Ok(battles::reserve_id(store)?)).await?;
    pairing.id = Some(id);
    let (started, pairing) = app.referees.run(move |referee| Ok((pairing.start(referee), pairing))).await?;
    let [a, b] = Seat::BOTH.map(|seat| &pairing.users[seat].name);
    app.log(LogEntry::Battle(format!("Battle {id}: {a} against {b}.")));
    Ok(Some(Arc::new(Room::open(app, id, pairing, started).await)))
}
