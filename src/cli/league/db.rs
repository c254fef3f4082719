//! `db`.

use std::path::{Path, PathBuf};

use super::database::store_path;
use crate::cli::output_file::guard_saving;
use crate::cli::{Context, Failure, Outcome};
use crate::league::upkeep;
use crate::store::{Census, Store};
use crate::text::counted;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Check the file, and that every record agrees with the battles behind it
    Check,
    /// Copy the database to a new file, also while it is in use
    Backup {
        /// A file that does not exist yet
        file: PathBuf,
    },
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        context.output.refuse_csv("db")?;
        let store = Store::open_to_read(&store_path(context)?)?;
        match self {
            Command::Check => check(context, &store),
            Command::Backup { file } => back_up(context, &store, &file),
        }
    }
}

fn check(context: &Context, store: &Store) -> Outcome {
    let health = upkeep::check(store)?;
    context.output.result(&health, || match &health.problems[..] {
        [] => format!("{} is sound: {}.", health.file, contents(health.census)),
        problems => format!(
            "{}\n{} has {}; restore a copy made with `duelsmith db backup`.",
            problems.join("\n"),
            health.file,
            counted(problems.len() as u64, "problem"),
        ),
    })?;
    if health.ok { Ok(()) } else { Err(Failure::reported()) }
}

fn back_up(context: &Context, store: &Store, file: &Path) -> Outcome {
    guard_saving();
    let backup = upkeep::back_up(store, file)?;
    context.output.confirm(&backup, || format!("Saved {} to {}.", contents(backup.census), backup.file))
}

fn contents(census: Census) -> String {
    let [users, offers, battles] = [(census.users, "user"), (census.offers, "offer"), (census.battles, "battle")]
        .map(|(count, noun)| counted(count.into(), noun));
    format!("{users}, {offers} and {battles}")
}
