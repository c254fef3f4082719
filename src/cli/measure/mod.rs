//! The commands that play many games and report figures.

mod balance;
mod decks;
mod flags;
mod one_game;
mod output_file;
mod run;
mod sim;
mod tune;

use super::{Context, Outcome};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Sim(sim::Sim),
    Balance(balance::Balance),
    Tune(tune::Tune),
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        match self {
            Command::Sim(command) => command.run(context),
            Command::Balance(command) => command.run(context),
            Command::Tune(command) => command.run(context),
        }
    }
}
