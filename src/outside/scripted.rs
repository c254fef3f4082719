//! `script:FILE`: a bot written in Rhai.

use std::io::Write;
use std::sync::Arc;

use serde_json::{Value, json};

use super::briefing;
use crate::battle::{Fault, Move, Referee, ScriptError};
use crate::bot::Bot;
use crate::catalog::{Catalog, limits};
use crate::content::read_text;
use crate::game::{State, parse_move};
use crate::mode::View;
use crate::rng::Rng;
use crate::script::BotScript;
use crate::text::printable;

pub struct ScriptedBot {
    culprit: String,
    file: String,
    script: BotScript,
    rules: Value,
}

impl ScriptedBot {
    pub fn start(culprit: String, catalog: &Arc<Catalog>, file: &str) -> Result<ScriptedBot, Fault> {
        let source = read_text(file.as_ref(), limits::SCRIPT_BYTES)
            .map_err(|error| Fault::new(culprit.clone(), None, format!("{file}: {error}")))?;
        match BotScript::new(catalog, &source, briefing::card) {
            Ok(script) => Ok(ScriptedBot { culprit, file: file.to_owned(), script, rules: briefing::rules(catalog) }),
            Err(ScriptError { line, reason }) => Err(Fault::new(culprit, Some((file.to_owned(), line)), reason)),
        }
    }
}

impl Bot for ScriptedBot {
    fn choose(&mut self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<Move, Fault> {
        let catalog = referee.catalog();
        let (state, legal) = (State::seen(catalog, view), view.listed_moves());
        let described = legal.iter().map(|made| {
            json!({
                "move": made, "verb": made.kind, "card": made.card(), "choice": Some(made.choice).filter(|&number| number > 0),
                "lane": Some(made.lane).filter(|&number| number > 0), "target": made.target(), "targets": Vec::from_iter(made.targets()),
            })
        });
        let constants = json!({
            "seat": view.seat(), "state": state, "legal": legal, "moves": described.collect::<Vec<_>>(),
            "mode": catalog.mode(), "rules": self.rules,
        });
        let outcome = self.script.run(constants, Rng::new(briefing::seed(rng)));
        for line in self.script.take_printed() {
            // A closed stderr is no fault of the bot.
            let _ = writeln!(std::io::stderr(), "{}", printable(&format!("{}: {line}", self.file)));
        }
        let answer = outcome.map_err(|ScriptError { line, reason }| {
            Fault::new(self.culprit.clone(), Some((self.file.clone(), line)), reason)
        })?;
        parse_move(catalog, view, &answer).map_err(|illegal| {
            let reason = if answer.is_empty() {
                "the script gave no move; end it with one of `legal`, without a `;`".to_owned()
            } else {
                illegal.to_string()
            };
            Fault::new(self.culprit.clone(), None, reason)
        })
    }
}
