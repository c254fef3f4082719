//! Commands for playing over a network.

mod join;
mod serve;

use super::{Context, Outcome};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Serve the league over HTTP, for `join` and for any other client
    Serve(serve::Args),
    /// Play one rated battle on a server, yourself or with a bot
    Join(join::Args),
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        match self {
            Command::Serve(args) => args.run(context),
            Command::Join(args) => args.run(context),
        }
    }
}
