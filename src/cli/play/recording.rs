//! Replay files, and the `--record` flag.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::cli::{Failure, Outcome};
use crate::content::{ReadError, read_text};
use crate::league::replay::Replay;

const REPLAY_BYTES: usize = 256 << 20;

#[derive(Clone, Debug, clap::Args)]
pub struct RecordArg {
    /// Save the battle to this file, which `replay` can show without the cards
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

impl RecordArg {
    /// Finds out before the battle whether it could be saved.
    pub fn check(&self) -> Outcome {
        let Some(path) = &self.record else { return Ok(()) };
        if path.metadata().is_ok_and(|file| !file.is_file() || (file.len() > 0 && read_replay(path).is_err())) {
            let path = path.display();
            return Err(Failure::refused(format!("--record: {path} exists and is no replay; name another file")));
        }
        draft(path).map(drop).map_err(|error| Failure::refused(unwritable(path, &error)))
    }

    /// The file is replaced whole, or not at all.
    pub fn save(&self, replay: &Replay) -> Result<(), String> {
        let Some(path) = &self.record else { return Ok(()) };
        let write = |mut draft: NamedTempFile| {
            writeln!(draft, "{}", replay.to_json())?;
            draft.persist(path).map(drop).map_err(|failed| failed.error)
        };
        draft(path).and_then(write).map_err(|error| unwritable(path, &error))
    }
}

pub fn read_replay(path: &Path) -> Outcome<Replay> {
    let text = read_text(path, REPLAY_BYTES).map_err(|error| match error {
        ReadError::Encoding { .. } => {
            format!("{} is no replay, as it is not text; `--record FILE` saves one", path.display())
        }
        _ => format!("{} {error}", path.display()),
    });
    let text = text.map_err(Failure::refused)?;
    Replay::from_json(&text).map_err(|error| Failure::refused(format!("{}: {error}", path.display())))
}

fn draft(path: &Path) -> io::Result<NamedTempFile> {
    let folder = std::path::absolute(path)?.with_file_name("");
    // Made like any other file: a temporary one would be readable only by its owner.
    tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))
}

fn unwritable(path: &Path, error: &io::Error) -> String {
    let why = if error.kind() == io::ErrorKind::NotFound {
        "its folder does not exist".to_owned()
    } else {
        error.kind().to_string()
    };
    format!("--record: cannot write {}: {why}", path.display())
}
