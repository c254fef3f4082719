//! Following one battle on a server, so that no move is made twice and no event is told twice.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use ureq::http::Method;

use super::{Client, Error, Result};
use crate::battle::{Move, Referee};
use crate::game::{Event, Game, State};
use crate::league::replay::Replay;
use crate::net::wire::{BattleView, Choice, Pick};

/// The longest that a request is left waiting, so that a longer silence means a dead connection.
const WAIT: Duration = Duration::from_secs(10);
/// Between two requests that brought nothing, in case they did not wait.
const BREATHER: Duration = Duration::from_millis(100);

/// What asking for a battle led to.
pub enum Matchmaking {
    Found(Box<RemoteBattle>),
    NobodyCame,
    /// Another program, or a connection that the server still takes for alive, is waiting as this user.
    WaitingElsewhere,
}

pub struct RemoteBattle {
    /// Its events are those that [`RemoteBattle::news`] has not given out yet.
    pub view: BattleView,
    /// How many events have come in all, and how many headlines among them.
    received: usize,
    headlines: usize,
}

/// What `GET /battles/{id}` gives: a view, or once the battle is over its replay, which has the same keys.
#[derive(Deserialize)]
struct Look {
    #[serde(flatten)]
    shown: BattleView,
    /// Only in a replay.
    format: Option<u64>,
    view: Option<BattleView>,
}

impl Client {
    /// The battle that the user is in already.
    pub fn current_battle(&mut self) -> Result<Option<RemoteBattle>> {
        #[derive(Deserialize)]
        struct Battles {
            current: Option<i64>,
        }
        let Battles { current } = self.get("/battles?limit=0")?;
        current.map(|id| self.resume_battle(id)).transpose()
    }

    fn resume_battle(&mut self, id: i64) -> Result<RemoteBattle> {
        self.get(&format!("/battles/{id}")).map(|look: Look| RemoteBattle::new(look.news(0, 0)))
    }

    /// Waits for an opponent, for `patience` or a few seconds, whichever is less.
    pub fn find_battle(&mut self, patience: Duration) -> Result<Matchmaking> {
        let path = format!("/battles?wait={}", patience.min(WAIT).as_secs_f64());
        let missed = match self.insist(&Method::POST, &path, &Value::Null) {
            Err(Error::Refused { status: 409, battle: Some(id), .. }) => {
                return Ok(Matchmaking::Found(Box::new(self.resume_battle(id)?)));
            }
            Err(Error::Refused { status: 409, .. }) => Matchmaking::WaitingElsewhere,
            Err(Error::Refused { status: 408, .. }) => Matchmaking::NobodyCame,
            view => return Ok(Matchmaking::Found(Box::new(RemoteBattle::new(view?)))),
        };
        std::thread::sleep(BREATHER);
        Ok(missed)
    }
}

impl Look {
    /// The view with only the events that follow those received.
    fn news(self, received: usize, headlines: usize) -> BattleView {
        let is_replay_alone = self.format.is_some() && self.view.is_none();
        let mut view = self.view.unwrap_or(self.shown);
        // A replay has events that no player gets, so only its headlines line up with a player's.
        view.events.retain(|event| !is_replay_alone || event.is_headline());
        view.events.drain(..view.events.len().min(if is_replay_alone { headlines } else { received }));
        view
    }
}

impl RemoteBattle {
    fn new(view: BattleView) -> RemoteBattle {
        let mut battle = RemoteBattle { view, received: 0, headlines: 0 };
        battle.count_events();
        battle
    }

    /// What has happened since this was last asked.
    pub fn news(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.view.events)
    }

    /// The position as a game, in which the player's legal moves are the ones that the server lists, if it lists any.
    pub fn game(&self, client: &Client, referee: &mut Referee) -> Result<Game> {
        let BattleView { state, seat, legal, content_hash, .. } = &self.view;
        if *content_hash != referee.catalog().content_hash {
            return Err(client.transport.unusable("has changed its cards since you logged in"));
        }
        let game = Game::from_view(referee, state, *seat).map_err(|flaw| client.transport.garbled(flaw))?;
        // A state does not show that the player has picked already.
        if !legal.is_empty() && !game.legal(*seat).iter().map(Move::to_string).eq(legal.iter().cloned()) {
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
        let (id, &State { rounds, moves, choosing, .. }) = (self.view.id, &self.view.state);
        let is_counted = self.view.state.players[self.view.seat].mana.is_some();
        let pick = Pick {
            choice: Choice::Written(made.to_string()),
            battle: Some(id),
            rounds: Some(rounds),
            moves: is_counted.then_some(moves),
        };
        let path = format!("/pick?wait={}", patience.min(WAIT).as_secs_f64());
        match client.insist(&Method::POST, &path, &json!(pick)) {
            // An earlier try had arrived after all, or the battle ended meanwhile.
            Err(refusal @ Error::Refused { status: 400, .. }) => {
                self.refresh(client, Duration::ZERO)?;
                let state = &self.view.state;
                let is_still_asked = (state.rounds, state.moves, state.choosing) == (rounds, moves, choosing)
                    && !self.view.legal.is_empty();
                if is_still_asked { Err(refusal) } else { Ok(()) }
            }
            view => {
                self.view = view?;
                self.count_events();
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
        let look: Look = client.get(&format!("/battles/{}?wait={}", self.view.id, patience.as_secs_f64()))?;
        self.view = look.news(self.received, self.headlines);
        self.count_events();
        Ok(())
    }

    fn count_events(&mut self) {
        self.received += self.view.events.len();
        self.headlines += self.view.events.iter().filter(|event| event.is_headline()).count();
    }
}
