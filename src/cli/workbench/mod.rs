//! The modder's commands: start a game folder, check it and test it.

mod check;
mod init;
mod schema;
mod test;
mod watch;

pub use watch::WatchArg;

use super::{Context, Outcome};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Start a game folder of your own
    Init(init::Args),
    /// Find every mistake in the cards and scripts, and say how to fix it
    Check(check::Args),
    /// Run the [test] tables of the card files
    Test(test::Args),
    /// Describe the card format and the script API to an editor
    Schema(schema::Args),
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        match self {
            Command::Init(args) => args.run(context),
            Command::Check(args) => args.run(context),
            Command::Test(args) => args.run(context),
            Command::Schema(args) => args.run(context),
        }
    }
}
