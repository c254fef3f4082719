//! A file that a long run writes at its end.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::cli::{Failure, Outcome};

pub struct OutputFile {
    flag: &'static str,
    path: PathBuf,
}

impl OutputFile {
    /// Fails now if writing would fail later, and changes nothing. A file that holds something is only
    /// replaced if it starts with `mark`: a forgotten file name makes the next argument the output.
    pub fn claim(flag: &'static str, path: &Path, mark: &str) -> Outcome<OutputFile> {
        let file = OutputFile { flag, path: path.to_owned() };
        match path.metadata() {
            Err(_) => {
                File::create_new(path).and_then(|_| fs::remove_file(path)).map_err(|error| file.refusal(error))?
            }
            // To open a pipe and close it would end its reader.
            Ok(found) if !found.is_file() && !found.is_dir() => {}
            Ok(_) => {
                let mut start = Vec::new();
                let opened = File::options().read(true).write(true).open(path);
                opened
                    .and_then(|it| it.take(mark.len() as u64).read_to_end(&mut start))
                    .map_err(|e| file.refusal(e))?;
                let is_a_page =
                    |extension: &std::ffi::OsStr| flag == "--html" && extension.eq_ignore_ascii_case("html");
                if !start.is_empty() && start != mark.as_bytes() && !path.extension().is_some_and(is_a_page) {
                    return Err(file.refusal("it holds something else; remove it, or name another file"));
                }
            }
        }
        Ok(file)
    }

    pub fn write(&self, content: &str) -> Outcome {
        fs::write(&self.path, content).map_err(|error| self.refusal(error))
    }

    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    fn refusal(&self, cause: impl std::fmt::Display) -> Failure {
        Failure::refused(format!("{}: cannot write `{}`: {cause}", self.flag, self.name()))
    }
}
