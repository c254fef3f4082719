//! A file that a flag names for a command's result.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::{Failure, Outcome, interrupt};
use crate::save::{self, Kind, Replaces};

pub const PAGE: Kind = Kind {
    noun: "HTML page",
    includes: |path| {
        starts_with(path, "<!DOCTYPE html") || path.extension().is_some_and(|found| found.eq_ignore_ascii_case("html"))
    },
};

pub struct OutputFile {
    flag: &'static str,
    path: PathBuf,
    kind: Kind,
}

impl OutputFile {
    /// Fails now if writing would fail later, and changes nothing. Only a file of `kind` is replaced: a
    /// forgotten file name makes the next argument the output.
    pub fn claim(flag: &'static str, path: &Path, kind: Kind) -> Outcome<OutputFile> {
        let file = OutputFile { flag, path: path.to_owned(), kind };
        save::probe(path, Replaces::Kind(kind)).map_err(|error| file.refusal(&error))?;
        Ok(file)
    }

    pub fn write(&self, content: &str) -> Outcome {
        guard_saving();
        save::file(&self.path, Replaces::Kind(self.kind), content.as_bytes()).map_err(|error| self.refusal(&error))
    }

    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    fn refusal(&self, error: &save::Error) -> Failure {
        Failure::refused(format!("{}: {error}", self.flag))
    }
}

/// Keeps Ctrl-C from ending the program with some files saved and others not, or with temporary ones left.
pub fn guard_saving() {
    interrupt::before_exit(save::abandon);
}

/// Whether a file can be read, and starts with `mark` in any case.
pub fn starts_with(path: &Path, mark: &str) -> bool {
    let mut start = vec![0; mark.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start.eq_ignore_ascii_case(mark.as_bytes())
}
