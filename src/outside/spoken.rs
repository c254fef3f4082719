//! `exec:COMMAND`: a bot that is a process, spoken to in JSON Lines.

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::briefing::{self, hello};
use super::process::{Dismissed, LONGEST_LINE, Process};
use crate::battle::{Fault, Move, Referee};
use crate::bot::Bot;
use crate::catalog::Catalog;
use crate::game::{State, parse_move};
use crate::mode::View;
use crate::rng::Rng;
use crate::text::counted;

const UNASKED: &str = "it wrote a line that answers no `move`; use stderr for logs";
/// How much of an answer an error shows.
const SHOWN_CHARACTERS: usize = 300;

pub struct SpokenBot {
    culprit: String,
    catalog: Arc<Catalog>,
    process: Process,
    last_sent: String,
    games: u64,
    /// The number of the game under way, and what the process has yet to hear of it.
    game: u64,
    events: Vec<Value>,
}

#[derive(Deserialize)]
struct Answer {
    #[serde(rename = "move")]
    made: String,
}

impl SpokenBot {
    pub fn start(
        culprit: String,
        catalog: &Arc<Catalog>,
        command: &str,
        timeout: Duration,
    ) -> Result<SpokenBot, Fault> {
        let process = Process::start(command, timeout).map_err(|reason| Fault::new(culprit.clone(), None, reason))?;
        // If it has been dismissed already, its first move reports that.
        let _ = process.send(hello(catalog).to_string());
        let last_sent = r#"{"type":"hello",…}"#.to_owned();
        Ok(SpokenBot {
            culprit,
            catalog: Arc::clone(catalog),
            process,
            last_sent,
            games: 0,
            game: 1,
            events: Vec::new(),
        })
    }

    fn send(&mut self, message: &Value) -> Result<(), Fault> {
        if let Some(line) = self.process.unasked_line() {
            return Err(self.failure(UNASKED, Some(&line)));
        }
        self.last_sent = message.to_string();
        let sent = self.process.send(self.last_sent.clone());
        sent.map_err(|Dismissed| self.failure("it was interrupted", None))
    }

    fn failure(&mut self, reason: &str, received: Option<&str>) -> Fault {
        self.process.abandon();
        let received = match received {
            None => "nothing".to_owned(),
            Some("") => "an empty line".to_owned(),
            Some(line) => line.chars().take(SHOWN_CHARACTERS).collect(),
        };
        let mut reason = format!("{reason}\nsent:     {}\nreceived: {received}", self.last_sent);
        if self.games > 0 {
            let games = counted(self.games, "game");
            reason += &format!("\nThis process had played {games} before; a replay starts a new one.");
        }
        Fault::new(self.culprit.clone(), None, reason)
    }
}

impl Bot for SpokenBot {
    fn choose(&mut self, view: View, _: &mut Referee, rng: &mut Rng) -> Result<Move, Fault> {
        let (seat, state, legal) = (view.seat(), State::seen(&self.catalog, view), view.listed_moves());
        let seed = briefing::seed(rng).to_string();
        let (game, events) = (self.game, std::mem::take(&mut self.events));
        self.send(&json!({
            "type": "move", "seat": seat, "seed": seed, "game": game, "events": events, "state": state, "legal": legal,
        }))?;
        let line = self.process.receive().map_err(|reason| self.failure(&reason, None))?;
        let made = match serde_json::from_str::<Answer>(line.text.trim_start_matches('\u{feff}')) {
            _ if line.is_cut => Err(format!("it wrote a line longer than the limit of {} KiB", LONGEST_LINE >> 10)),
            Ok(answer) => parse_move(&self.catalog, view, &answer.made).map_err(|illegal| illegal.to_string()),
            Err(_) => Err(format!("its answer is not one line of JSON such as {}", json!({ "move": legal.first() }))),
        };
        let made = made.map_err(|reason| self.failure(&reason, Some(&line.text)))?;
        // Otherwise a flood of legal answers could finish a game before it was noticed.
        if line.is_followed {
            return Err(
                self.failure("it wrote more than one line for one `move`; use stderr for logs", Some(&line.text))
            );
        }
        Ok(made)
    }

    fn finish(&mut self, view: View) -> Result<(), Fault> {
        let state = State::seen(&self.catalog, view);
        let (seat, game, events) = (view.seat(), self.game, std::mem::take(&mut self.events));
        self.send(&json!({
            "type": "end", "seat": seat, "winner": state.winner, "game": game, "events": events, "state": state,
        }))?;
        self.games += 1;
        Ok(())
    }

    fn listens(&self) -> bool {
        true
    }

    fn hear(&mut self, game: u64, events: Value) {
        self.game = game;
        if let Value::Array(events) = events {
            self.events.extend(events);
        }
    }
}
