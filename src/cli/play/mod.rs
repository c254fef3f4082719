//! Commands that play battles or look back on them, and the human player.

mod advise;
mod battle;
mod chooser;
pub mod console;
mod explain;
mod hints;
mod history;
mod human;
mod limit;
mod recording;
mod reenactment;
mod replay;
mod rerun;
mod scoreboard;
mod sitting;
mod unrated;

pub use chooser::Chooser;
pub use human::{Aids, Audience, Halt, Prompt};
pub use recording::RecordArg;
pub use reenactment::{PositionArg, Reenactment};
pub use replay::told_in_full;
pub use rerun::Rerun;

use super::{Context, Outcome};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Play given moves, and tell each step in words and numbers
    Explain(explain::Args),
    /// List the moves of a position with their win chances, best first
    Advise(advise::Args),
    /// Play an unrated game: you against a bot, unless --players says otherwise
    Play(unrated::Args),
    /// Fight a rated battle between two users' decks
    Battle(battle::Args),
    /// List rated battles, newest first
    History(history::Args),
    /// Show a rated or recorded battle again, or review its moves
    Replay(replay::Args),
    /// Rank the users by Elo
    Scoreboard(scoreboard::Args),
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        match self {
            Command::Explain(args) => args.run(context),
            Command::Advise(args) => args.run(context),
            Command::Play(args) => args.run(context),
            Command::Battle(args) => args.run(context),
            Command::History(args) => args.run(context),
            Command::Replay(args) => args.run(context),
            Command::Scoreboard(args) => args.run(context),
        }
    }
}
