//! Players named on the command line, among them those that are a script or a process.

mod briefing;
mod process;
mod scripted;
mod spoken;

use std::sync::Arc;
use std::time::Duration;

use crate::battle::Fault;
use crate::bot::learned::{Learned, Mind};
use crate::bot::{Bot, Random, Search, greedy};
use crate::catalog::Catalog;
use crate::text::{fold, grouped, hint};

pub use process::{await_all_bots, dismiss_all_bots, stop_all_bots};

const SEARCH_ITERATIONS: u32 = 1_000;
/// A search tree has a node for each.
const MOST_ITERATIONS: u32 = 1_000_000;

/// A kind of bot, from which each thread starts its own. It displays as it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Player {
    Random,
    Greedy,
    Search { iterations: Option<u32> },
    Learned,
    Expert { iterations: Option<u32> },
    Script { file: String },
    Exec { command: String },
}

impl std::str::FromStr for Player {
    type Err = String;

    fn from_str(text: &str) -> Result<Player, String> {
        let (kind, detail) = text.split_once(':').map_or((text, None), |(kind, detail)| (kind, Some(detail.trim())));
        let iterations = |name: &str| match detail.map(str::parse) {
            None => Ok(None),
            Some(Ok(iterations @ 1..=MOST_ITERATIONS)) => Ok(Some(iterations)),
            Some(_) => Err(format!(
                "`{name}:` takes 1 to {} iterations, not `{}`",
                grouped(MOST_ITERATIONS.into()),
                detail.unwrap_or_default()
            )),
        };
        match (fold(kind).as_str(), detail) {
            ("random", None) => Ok(Player::Random),
            ("greedy", None) => Ok(Player::Greedy),
            ("learned", None) => Ok(Player::Learned),
            ("random" | "greedy" | "learned", Some(_)) => Err(format!("`{kind}` takes nothing after it")),
            ("search", _) => Ok(Player::Search { iterations: iterations("search")? }),
            ("expert", _) => Ok(Player::Expert { iterations: iterations("expert")? }),
            ("script", None | Some("")) => Err("name the script, as in `script:bot.rhai`".to_owned()),
            ("exec", None | Some("")) => Err("name the command, as in 'exec:python3 bot.py'".to_owned()),
            ("script", Some(file)) => Ok(Player::Script { file: file.to_owned() }),
            ("exec", Some(command)) => Ok(Player::Exec { command: command.to_owned() }),
            ("human", None) => Err("only bots can play here; `human` is for `play`, `battle` and `join`".to_owned()),
            _ => Err(format!(
                "there is no player `{kind}`; {}",
                hint(kind, ["learned", "expert", "greedy", "search", "random", "script:FILE", "exec:COMMAND"])
            )),
        }
    }
}

impl std::fmt::Display for Player {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Player::Random => f.write_str("random"),
            Player::Greedy => f.write_str("greedy"),
            Player::Search { iterations: None } => f.write_str("search"),
            Player::Search { iterations: Some(iterations) } => write!(f, "search:{iterations}"),
            Player::Learned => f.write_str("learned"),
            Player::Expert { iterations: None } => f.write_str("expert"),
            Player::Expert { iterations: Some(iterations) } => write!(f, "expert:{iterations}"),
            Player::Script { file } => write!(f, "script:{file}"),
            Player::Exec { command } => write!(f, "exec:{command}"),
        }
    }
}

impl Player {
    /// Whether it needs a model of the set.
    pub fn is_trained(&self) -> bool {
        matches!(self, Player::Learned | Player::Expert { .. })
    }

    /// A bot for one thread, one seat at a time, and one catalog; a trained one needs a `mind`. A process that
    /// takes longer than `timeout` over a move has failed; it is stopped when the bot is dropped.
    pub fn start(&self, catalog: &Arc<Catalog>, mind: Option<&Mind>, timeout: Duration) -> Result<Box<dyn Bot>, Fault> {
        let culprit = format!("bot `{self}`");
        let mind = || mind.cloned().expect("a trained player is started with its model");
        Ok(match self {
            Player::Random => Box::new(Random),
            Player::Greedy => greedy(catalog),
            Player::Search { iterations } => Box::new(Search::new(catalog, iterations.unwrap_or(SEARCH_ITERATIONS))),
            Player::Learned => Box::new(Learned::new(catalog, mind())),
            Player::Expert { iterations } => Box::new(Learned::expert(catalog, mind(), *iterations)),
            Player::Script { file } => Box::new(scripted::ScriptedBot::start(culprit, catalog, file)?),
            Player::Exec { command } => Box::new(spoken::SpokenBot::start(culprit, catalog, command, timeout)?),
        })
    }
}
