//! Replay files, and the `--record` flag.

use std::path::{Path, PathBuf};

use crate::cli::game_log;
use crate::cli::output_file::OutputFile;
use crate::cli::{Failure, Outcome};
use crate::content::{ReadError, decode, read_text};
use crate::league::replay::Replay;
use crate::save::Kind;

const REPLAY_BYTES: usize = 256 << 20;
const REPLAY: Kind = Kind { noun: "replay", includes: |path| !game_log::is_log(path) && read_replay(path).is_ok() };

#[derive(Clone, Debug, clap::Args)]
pub struct RecordArg {
    /// Save the battle to this file, which `replay` can show without the cards
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

impl RecordArg {
    /// Finds out before the battle whether it could be saved.
    pub fn check(&self) -> Outcome {
        self.file().map(drop)
    }

    pub fn save(&self, replay: &Replay) -> Result<(), String> {
        let write = |file: OutputFile| file.write(&format!("{}\n", replay.to_json()));
        let saved = self.file().and_then(|file| file.map_or(Ok(()), write));
        saved.map_err(|failure| failure.message.unwrap_or_default())
    }

    fn file(&self) -> Outcome<Option<OutputFile>> {
        self.record.as_deref().map(|path| OutputFile::claim("--record", path, REPLAY)).transpose()
    }
}

/// `FILE:N` is line N of a log.
pub fn read_replay(path: &Path) -> Outcome<Replay> {
    let line = game_log::line_named(path, REPLAY_BYTES)?;
    let text =
        line.map_or_else(|| read_text(path, REPLAY_BYTES), |line| decode(&line, REPLAY_BYTES)).map_err(|error| {
            match error {
                ReadError::Encoding { .. } => {
                    format!("{} is no replay, as it is not text; `--record FILE` saves one", path.display())
                }
                _ => format!("{} {error}", path.display()),
            }
        });
    let text = text.map_err(Failure::refused)?;
    Replay::from_json(&text).map_err(|error| Failure::refused(format!("{}: {error}", path.display())))
}
