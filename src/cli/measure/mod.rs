//! The commands that play many games and report figures.

mod balance;
mod compare;
mod decks;
pub mod flags;
mod merge;
mod one_game;
mod optimize;
mod publish;
mod review;
mod run;
mod sim;
mod tune;

pub use run::{failure, option};

use super::{Context, Outcome};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Review(review::Review),
    Sim(sim::Sim),
    Balance(balance::Balance),
    Compare(compare::Compare),
    Optimize(optimize::Optimize),
    Tune(tune::Tune),
    Merge(merge::Merge),
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        match self {
            Command::Review(command) => command.run(context),
            Command::Sim(command) => command.run(context),
            Command::Balance(command) => command.run(context),
            Command::Compare(command) => command.run(context),
            Command::Optimize(command) => command.run(context),
            Command::Tune(command) => command.run(context),
            Command::Merge(command) => command.run(context),
        }
    }
}
