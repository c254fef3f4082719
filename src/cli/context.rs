//! The flags that every command takes, and what they select.

use std::path::PathBuf;

use super::{Failure, Format, Outcome, Output};
use crate::catalog::Catalog;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Globals {
    /// The game folder [default: the nearest one from here up, else the built-in one]
    #[arg(long, global = true, env = "DUELSMITH_DIR", value_name = "DIR")]
    pub dir: Option<PathBuf>,
    /// The card set [default: the one you stand in, else the only one, else `clash`]
    #[arg(long, global = true, env = "DUELSMITH_SET", value_name = "ID")]
    pub set: Option<String>,
    /// Change the set for this command only: a TOML file, or a line such as card.smith.attack=30
    #[arg(long, global = true, value_name = "PATCH")]
    pub patch: Vec<String>,
    /// The database of users and battles [default: in the platform's data folder]
    #[arg(long, global = true, env = "DUELSMITH_DB", value_name = "FILE")]
    pub db: Option<PathBuf>,
    /// Print the result as one JSON document
    #[arg(long, global = true, conflicts_with = "csv")]
    pub json: bool,
    /// Print the result as CSV, where it is a table
    #[arg(long, global = true)]
    pub csv: bool,
    /// Print no progress, notes or confirmations
    #[arg(long, short, global = true)]
    pub quiet: bool,
}

pub struct Context {
    pub globals: Globals,
    pub output: Output,
}

impl Context {
    pub fn new(globals: Globals) -> Context {
        let format = match (globals.json, globals.csv) {
            (true, _) => Format::Json,
            (_, true) => Format::Csv,
            _ => Format::People,
        };
        Context { output: Output { format, quiet: globals.quiet }, globals }
    }

    /// The selected set, with every `--patch` laid over it.
    pub fn catalog(&self) -> Outcome<Catalog> {
        Err(Failure::refused("this build cannot load card sets"))
    }

    /// A command that writes the database or card files calls this before it does anything.
    pub fn refuse_patch(&self, command: &str) -> Outcome {
        if self.globals.patch.is_empty() {
            return Ok(());
        }
        Err(Failure::refused(format!(
            "`{command}` saves its result, so it only uses the real cards; leave out --patch"
        )))
    }
}
