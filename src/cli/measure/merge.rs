//! `duelsmith merge`.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::publish::{PageArg, Publisher};
use crate::cli::{Context, Failure, Outcome};
use crate::content::{ReadError, decode, read_text};
use crate::lab::shard::{self, Counts, Piece};
use crate::lab::{balance, sim};
use crate::text::counted;

const FILE_BYTES: usize = 1 << 30;
const MOST_PROBLEMS: usize = 20;

/// Join the shards of a `sim` or `balance` run into the report of the whole run
#[derive(Debug, clap::Args)]
pub struct Merge {
    /// What the shards printed, in any order; `-` is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// For shards of `balance`: exit with 3 if a card is strong or weak
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    page: PageArg,
}

impl Merge {
    pub fn run(self, context: &Context) -> Outcome {
        if !context.globals.patch.is_empty() {
            return Err(Failure::usage(
                "--patch has no effect on `merge`, which plays no games; give it to the shards",
            ));
        }
        let publisher = Publisher::new(context, &self.page)?;
        let names: Vec<String> = self.files.iter().map(|file| file.display().to_string()).collect();
        let (mut pieces, mut problems) = (Vec::new(), Vec::new());
        for (file, name) in self.files.iter().zip(&names) {
            match read(file) {
                Ok(found) => pieces.extend(found.into_iter().map(|piece| (name.as_str(), piece))),
                Err(problem) => problems.push(format!("`{name}` {problem}")),
            }
        }
        let merged = if problems.is_empty() { shard::merge(&pieces) } else { Err(problems) };
        let (counts, timing) = merged.map_err(|problems| refusal(&problems))?;
        let source = counted(pieces.len() as u64, "shard");
        match counts {
            Counts::Sim { .. } if self.check => {
                Err(Failure::usage("--check judges cards, and these are shards of `sim`; leave it out"))
            }
            Counts::Sim { plan, tallies } => {
                publisher.publish((&sim::Report::new(&plan, &tallies, false, timing)).into(), &source)
            }
            Counts::Balance { plan, census } => {
                let report = balance::Report::new(&plan, &census, false, timing);
                publisher.publish((&report).into(), &source)?;
                if self.check { super::balance::check(&report) } else { Ok(()) }
            }
        }
    }
}

fn read(file: &Path) -> Result<Vec<Piece>, Box<dyn std::error::Error>> {
    if file.as_os_str() != "-" {
        return Ok(shard::read(&read_text(file, FILE_BYTES)?)?);
    }
    let mut bytes = Vec::new();
    std::io::stdin().take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(ReadError::from)?;
    Ok(shard::read(&decode(&bytes, FILE_BYTES)?)?)
}

fn refusal(problems: &[String]) -> Failure {
    let (listed, rest) = problems.split_at(problems.len().min(MOST_PROBLEMS));
    let more = if rest.is_empty() { String::new() } else { format!("\n  and {} more", rest.len()) };
    match listed {
        [only] => Failure::refused(only),
        _ => Failure::refused(format!("these shards make no whole run:\n  {}{more}", listed.join("\n  "))),
    }
}
