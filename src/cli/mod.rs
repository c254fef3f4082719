//! The command line: the only user of clap. Each folder is one area of commands.

mod context;
mod failure;
mod interrupt;
mod look;
mod measure;
#[cfg(feature = "net")]
mod net;
mod output;
mod own;
mod play;
mod players;
mod seed;
mod workbench;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use context::{Context, Globals};
use failure::{Failure, Outcome};
use output::{Format, Output};
use players::PlayersArg;
use seed::SeedArg;

const FIRST_STEPS: &str = "\
Try these:
  duelsmith play           play a game against a bot
  duelsmith sim            play every deck against every other
  duelsmith init my-game   start a card game of your own";

/// A card-battle workbench: declare cards in TOML and Rhai, play them, and measure their balance.
#[derive(Debug, Parser)]
#[command(name = "duelsmith", version, after_help = FIRST_STEPS, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    globals: Globals,
}

#[derive(Debug, Subcommand)]
enum Command {
    #[command(flatten)]
    Play(play::Command),
    #[command(flatten)]
    Own(own::Command),
    #[command(flatten)]
    Look(look::Command),
    #[command(flatten)]
    Workbench(workbench::Command),
    #[command(flatten)]
    Measure(measure::Command),
    #[cfg(feature = "net")]
    #[command(flatten)]
    Net(net::Command),
    /// Print a script that makes your shell complete duelsmith's commands and flags
    Completions { shell: clap_complete::Shell },
}

/// Runs the command in the process's arguments, and returns its exit code.
pub fn main() -> ExitCode {
    // The first thread's stack is the platform's choice, and may be too small for a script.
    let runner = std::thread::Builder::new().stack_size(crate::script::STACK_BYTES).spawn(parse_and_run);
    match runner.map(std::thread::JoinHandle::join) {
        Ok(Ok(exit_code)) => exit_code,
        Ok(Err(panic)) => std::panic::resume_unwind(panic),
        Err(_) => parse_and_run(),
    }
}

fn parse_and_run() -> ExitCode {
    let Cli { command, globals } = Cli::parse();
    let context = Context::new(globals);
    match run(command, &context) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            if let Some(message) = &failure.message {
                context.output.error(message);
            }
            ExitCode::from(failure.exit_code)
        }
    }
}

fn run(command: Option<Command>, context: &Context) -> Outcome {
    let Some(command) = command else {
        return context.output.styled(&Cli::command().render_help().ansi().to_string());
    };
    match command {
        Command::Play(command) => command.run(context),
        Command::Own(command) => command.run(context),
        Command::Look(command) => command.run(context),
        Command::Workbench(command) => command.run(context),
        Command::Measure(command) => command.run(context),
        #[cfg(feature = "net")]
        Command::Net(command) => command.run(context),
        Command::Completions { shell } => {
            context.output.refuse_csv("completions")?;
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "duelsmith", &mut script);
            let script = String::from_utf8_lossy(&script);
            context.output.result(&serde_json::json!({ "script": script }), || script.to_string())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_flags_are_consistent() {
        Cli::command().debug_assert();
    }
}
