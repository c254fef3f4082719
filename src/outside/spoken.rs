//! `exec:COMMAND`: a bot that is a process, spoken to in JSON Lines.

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::process::Process;
use crate::battle::{Fault, Move, Referee};
use crate::bot::Bot;
use crate::catalog::{Catalog, DeckShape, MagicAction};
use crate::game::{State, parse_move};
use crate::mode::View;
use crate::rng::Rng;

const PROTOCOL: u32 = 1;
/// How much of an answer an error shows.
const SHOWN_CHARACTERS: usize = 300;

pub struct SpokenBot {
    culprit: String,
    catalog: Arc<Catalog>,
    process: Process,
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
        Ok(SpokenBot { culprit, catalog: Arc::clone(catalog), process })
    }

    fn failure(&mut self, reason: &str, sent: &str, received: Option<&str>) -> Fault {
        self.process.stop();
        let received = received.map_or("nothing".to_owned(), |line| line.chars().take(SHOWN_CHARACTERS).collect());
        Fault::new(self.culprit.clone(), None, format!("{reason}\nsent:     {sent}\nreceived: {received}"))
    }
}

impl Bot for SpokenBot {
    fn choose(&mut self, view: View, _: &mut Referee, rng: &mut Rng) -> Result<Move, Fault> {
        let (seat, state, legal) = (view.seat(), State::seen(&self.catalog, view), view.listed_moves());
        let question =
            json!({ "type": "move", "seat": seat, "seed": one_way(rng.word()), "state": state, "legal": legal })
                .to_string();
        if let Some(line) = self.process.unasked_line() {
            return Err(self.failure(
                "it wrote a line that answers no `move`; use stderr for logs",
                &question,
                Some(&line),
            ));
        }
        self.process.send(question.clone());
        let line = self.process.receive().map_err(|reason| self.failure(&reason, &question, None))?;
        let made = match serde_json::from_str::<Answer>(line.trim_start_matches('\u{feff}')) {
            Ok(answer) => parse_move(&self.catalog, view, &answer.made).map_err(|illegal| illegal.to_string()),
            Err(_) => Err(format!("its answer is not one line of JSON such as {}", json!({ "move": legal.first() }))),
        };
        made.map_err(|reason| self.failure(&reason, &question, Some(&line)))
    }

    fn finish(&mut self, view: View) -> Result<(), Fault> {
        let state = State::seen(&self.catalog, view);
        self.process
            .send(json!({ "type": "end", "seat": view.seat(), "winner": state.winner, "state": state }).to_string());
        Ok(())
    }
}

/// Our generator can be run backwards to the battle's seed, so a bot only gets a hash of its output.
fn one_way(word: u64) -> String {
    let digest = Sha256::digest(word.to_le_bytes());
    digest.iter().take(8).fold(0u64, |seed, &byte| seed << 8 | u64::from(byte)).to_string()
}

fn hello(catalog: &Catalog) -> Value {
    let rules = &catalog.rules;
    let mut numbers = json!({
        "hand": rules.hand, "max_rounds": rules.max_rounds, "strong": rules.strong.to_f64(), "weak": rules.weak.to_f64(),
    });
    match rules.shape {
        DeckShape::Clash { cards } => (numbers["deck"], numbers["elements"]) = (cards.into(), json!(rules.elements)),
        DeckShape::Field { monsters, magic } => {
            (numbers["monsters"], numbers["magic"]) = (monsters.into(), magic.into())
        }
    }
    let elements = catalog.elements.iter().map(|(id, element)| {
        let [strong, weak] = [&element.strong, &element.weak]
            .map(|ids| Value::from_iter(ids.iter().map(|&id| catalog.elements.spelling(id))));
        (catalog.elements.spelling(id), json!({ "strong": strong, "weak": weak }))
    });
    let races = catalog.races.iter().map(|(id, race)| (catalog.races.spelling(id), json!({ "flags": race.flags })));
    let effects =
        catalog.effects.iter().map(|(id, effect)| (catalog.effects.spelling(id), json!({ "flags": effect.flags })));
    let cards = catalog.cards.iter().map(|(id, card)| {
        let race = card.race.map(|race| catalog.races.spelling(race));
        let mut entry = json!({ "name": card.name, "kind": card.kind, "race": race, "amount": card.amount });
        if let Some(MagicAction::Field { target, position, .. }) = card.action {
            (entry["target"], entry["position"]) = (json!(target), json!(position));
        }
        (catalog.cards.spelling(id), entry)
    });
    json!({
        "type": "hello", "protocol": PROTOCOL, "set": catalog.id, "mode": catalog.mode(), "rules": numbers,
        "elements": Value::from_iter(elements), "races": Value::from_iter(races), "effects": Value::from_iter(effects),
        "cards": Value::from_iter(cards),
    })
}
