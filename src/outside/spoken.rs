//! `exec:COMMAND`: a bot that is a process, spoken to in JSON Lines.

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::briefing::hello;
use super::process::{LONGEST_LINE, Process};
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
        process.send(hello(catalog).to_string());
        let last_sent = r#"{"type":"hello",…}"#.to_owned();
        Ok(SpokenBot { culprit, catalog: Arc::clone(catalog), process, last_sent, games: 0 })
    }

    fn send(&mut self, message: &Value) -> Result<(), Fault> {
        if let Some(line) = self.process.unasked_line() {
            return Err(self.failure(UNASKED, Some(&line)));
        }
        self.last_sent = message.to_string();
        self.process.send(self.last_sent.clone());
        Ok(())
    }

    fn failure(&mut self, reason: &str, received: Option<&str>) -> Fault {
        self.process.stop();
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
        self.send(
            &json!({ "type": "move", "seat": seat, "seed": one_way(rng.word()), "state": state, "legal": legal }),
        )?;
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
        self.send(&json!({ "type": "end", "seat": view.seat(), "winner": state.winner, "state": state }))?;
        self.games += 1;
        Ok(())
    }
}

/// Our generator can be run backwards to the battle's seed, so a bot only gets a hash of its output.
fn one_way(word: u64) -> String {
    let digest = Sha256::digest(word.to_le_bytes());
    digest.iter().take(8).fold(0u64, |seed, &byte| seed << 8 | u64::from(byte)).to_string()
}
