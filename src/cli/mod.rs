//! The command line: the only user of clap. Each folder is one area of commands.

mod cards;
mod context;
mod failure;
mod game_log;
mod interrupt;
mod league;
mod measure;
#[cfg(feature = "net")]
mod net;
mod output;
mod output_file;
mod play;
mod players;
mod progress;
mod seed;
mod training;
mod workbench;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use context::{Context, Globals};
use failure::{Failure, Outcome};
use output::{Format, Output};
use players::PlayersArg;
use seed::SeedArg;
use training::TrainingArg;

const FIRST_STEPS: &str = "\
Try these:
  duelsmith play           play a game against a bot
  duelsmith review         find what is wrong with a game's design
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
    Workbench(workbench::Command),
    #[command(flatten)]
    Measure(measure::Command),
    #[command(flatten)]
    Cards(cards::Command),
    #[command(flatten)]
    Play(play::Command),
    #[command(flatten)]
    League(league::Command),
    #[cfg(feature = "net")]
    #[command(flatten)]
    Net(net::Command),
    /// Print a script that makes your shell complete duelsmith's commands and flags
    Completions {
        /// The shell that the script is for
        shell: clap_complete::Shell,
    },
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
    let outcome = run(command, &context);
    interrupt::yield_to_exit();
    match outcome {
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
        Command::League(command) => command.run(context),
        Command::Cards(command) => command.run(context),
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

    #[test]
    fn every_argument_says_what_it_is() {
        let mut commands = vec![Cli::command()];
        while let Some(command) = commands.pop() {
            for argument in command.get_arguments().filter(|argument| !argument.is_hide_set()) {
                assert!(argument.get_help().is_some(), "`{}` of `{}`", argument.get_id(), command.get_name());
            }
            commands.extend(command.get_subcommands().cloned());
        }
    }
}
