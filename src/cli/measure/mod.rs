//! The commands that play many games and report figures.

mod balance;
mod decks;
mod flags;
mod one_game;
mod run;
mod sim;

use super::{Context, Outcome};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Sim(sim::Sim),
    Balance(balance::Balance),
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        match self {
            Command::Sim(command) => command.run(context),
            Command::Balance(command) => command.run(context),
        }
    }
}
