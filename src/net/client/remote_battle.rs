//! Following one battle on a server, so that no move is made twice and no event is told twice.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use ureq::http::Method;

use super::{Client, Error, Result};
use crate::battle::{Move, Referee};
use crate::game::{Event, Game};
use crate::league::replay::Replay;
use crate::net::wire::{BattleView, Choice, Pick};

/// The longest that a request is left waiting, so that a longer silence means a dead connection.
const WAIT: Duration = Duration::from_secs(10);
/// Between two requests that brought nothing, in case they did not wait.
const BREATHER: Duration = Duration::from_millis(100);

/// What asking for a battle led to.
pub enum Search {
    Found(Box<RemoteBattle>),
    NobodyCame,
    /// Another program, or a connection that the server still takes for alive, is waiting as this user.
    WaitingElsewhere,
}

pub struct RemoteBattle {
    /// Its events are those that [`RemoteBattle::news`] has not given out yet.
    pub view: BattleView,
    /// How many events have come in all.
    received: usize,
}

impl Client {
    /// The battle that the user is in already.
    pub fn current_battle(&mut self) -> Result<Option<RemoteBattle>> {
        #[derive(Deserialize)]
        struct Battles {
            current: Option<i64>,
        }
        let Battles { current } = self.get("/battles?limit=0")?;
        current.map(|id| self.get(&format!("/battles/{id}")).map(RemoteBattle::new)).transpose()
    }

    /// Waits for an opponent, for `patience` or a few seconds, whichever is less.
    pub fn find_battle(&mut self, patience: Duration) -> Result<Search> {
        let path = format!("/battles?wait={}", patience.min(WAIT).as_secs_f64());
        let missed = match self.insist(&Method::POST, &path, &Value::Null) {
            Err(Error::Refused { status: 409, battle: Some(id), .. }) => {
                return Ok(Search::Found(Box::new(RemoteBattle::new(self.get(&format!("/battles/{id}"))?))));
            }
            Err(Error::Refused { status: 409, .. }) => Search::WaitingElsewhere,
            Err(Error::Refused { status: 408, .. }) => Search::NobodyCame,
            view => return Ok(Search::Found(Box::new(RemoteBattle::new(view?)))),
        };
        std::thread::sleep(BREATHER);
        Ok(missed)
    }
}

impl RemoteBattle {
    fn new(view: BattleView) -> RemoteBattle {
        let mut battle = RemoteBattle { view, received: 0 };
        battle.keep_new_events(0);
        battle
    }

    /// What has happened since this was last asked.
    pub fn news(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.view.events)
    }

    /// The position as a game, in which the player's legal moves are the ones that the server lists.
    pub fn game(&self, client: &Client, referee: &Referee) -> Result<Game> {
        let BattleView { state, seat, legal, content_hash, .. } = &self.view;
        if *content_hash != referee.catalog().content_hash {
            return Err(client.transport.unusable("has changed its cards since you logged in"));
        }
        let game = Game::from_view(referee, state).map_err(|flaw| client.transport.garbled(flaw))?;
        if !game.legal(*seat).iter().map(Move::to_string).eq(legal.iter().cloned()) {
            return Err(client
                .transport
                .unusable("lists other moves than the rules here allow; use its release of duelsmith"));
        }
        Ok(game)
    }

    /// Returns when it is the player's move or the battle is over, or else after a few seconds.
    pub fn wait(&mut self, client: &mut Client) -> Result<()> {
        self.refresh(client, WAIT)?;
        if self.view.legal.is_empty() && !self.view.state.over {
            std::thread::sleep(BREATHER);
        }
        Ok(())
    }

    /// Makes a move, and waits for the opponent's for up to `patience`.
    pub fn play(&mut self, client: &mut Client, made: Move, patience: Duration) -> Result<()> {
        let (id, rounds) = (self.view.id, self.view.state.rounds);
        let pick = Pick { choice: Choice::Written(made.to_string()), battle: Some(id), rounds: Some(rounds) };
        let path = format!("/pick?wait={}", patience.min(WAIT).as_secs_f64());
        match client.insist(&Method::POST, &path, &json!(pick)) {
            // An earlier try had arrived after all, or the battle ended meanwhile.
            Err(refusal @ Error::Refused { status: 400, .. }) => {
                self.refresh(client, Duration::ZERO)?;
                let is_still_asked = self.view.state.rounds == rounds && !self.view.legal.is_empty();
                if is_still_asked { Err(refusal) } else { Ok(()) }
            }
            view => {
                self.view = view?;
                self.keep_new_events(0);
                Ok(())
            }
        }
    }

    /// Of a battle that is over.
    pub fn replay(&self, client: &mut Client) -> Result<Replay> {
        let document: Value = client.get(&format!("/battles/{}", self.view.id))?;
        Replay::from_json(&document.to_string()).map_err(|flaw| client.transport.garbled(flaw))
    }

    fn refresh(&mut self, client: &mut Client, patience: Duration) -> Result<()> {
        self.view = client.get(&format!("/battles/{}?wait={}", self.view.id, patience.as_secs_f64()))?;
        self.keep_new_events(self.received);
        Ok(())
    }

    /// Once the battle is over a reply has everyone's events, and only the player's own count here.
    fn keep_new_events(&mut self, known: usize) {
        let seat = self.view.seat;
        self.view.events = self.news().into_iter().filter(|event| event.is_visible_to(seat)).skip(known).collect();
        self.received += self.view.events.len();
    }
}
