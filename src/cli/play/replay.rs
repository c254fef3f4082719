//! `replay`.

use std::io::IsTerminal;
use std::path::Path;

use super::console::wrap;
use super::recording::read_replay;
use crate::cli::own::open_store;
use crate::cli::{Context, Outcome};
use crate::league::battles;
use crate::league::replay::Replay;
use crate::report::league::{account, outcome};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A battle's id, from `history`, or a file saved by --record
    #[arg(value_name = "ID|FILE")]
    battle: String,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        context.output.refuse_csv("replay")?;
        let replay = match self.battle.parse() {
            Ok(id) => battles::stored(&open_store(context)?, id)?.replay,
            Err(_) => read_replay(Path::new(&self.battle))?,
        };
        context.output.result(&replay, || told_in_full(&replay))
    }
}

pub fn told_in_full(replay: &Replay) -> String {
    let text = format!("{}\n\n{}", account(replay), outcome(replay));
    if std::io::stdout().is_terminal() { wrap(&text) } else { text }
}
