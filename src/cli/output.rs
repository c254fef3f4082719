//! Results go to stdout and everything else to stderr, with users' text made harmless on the way.

use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use super::{Failure, Outcome};
use crate::report::Table;
use crate::text::{printable, steers_terminals};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    People,
    Json,
    Csv,
}

#[derive(Clone, Copy, Debug)]
pub struct Output {
    pub format: Format,
    /// No progress, notes or confirmations; results, warnings and errors still show.
    pub quiet: bool,
}

impl Output {
    /// A command whose result is no table calls this before it does anything.
    pub fn refuse_csv(&self, command: &str) -> Outcome {
        match self.format {
            Format::Csv => Err(Failure::usage(format!("`{command}` has no table for --csv; use --json"))),
            _ => Ok(()),
        }
    }

    /// Prints `result` as JSON, or else the text that `for_people` makes.
    pub fn result(&self, result: &impl Serialize, for_people: impl FnOnce() -> String) -> Outcome {
        match self.format {
            Format::Json => self.json(result),
            _ => self.text(&for_people()),
        }
    }

    /// Like [`Output::result`] for "done" messages, which `--quiet` drops.
    pub fn confirm(&self, result: &impl Serialize, for_people: impl FnOnce() -> String) -> Outcome {
        if self.quiet && self.format != Format::Json { Ok(()) } else { self.result(result, for_people) }
    }

    /// Prints `result` as JSON, or else `table` as CSV or for people.
    pub fn tabular(&self, result: &impl Serialize, table: impl FnOnce() -> Table) -> Outcome {
        match self.format {
            Format::Json => self.json(result),
            Format::Csv => self.csv(&table()),
            Format::People => self.text(&table().for_people()),
        }
    }

    pub fn json(&self, result: &impl Serialize) -> Outcome {
        self.json_text(&serde_json::to_string_pretty(result)?)
    }

    fn json_text(&self, json: &str) -> Outcome {
        let mut document = String::new();
        // JSON only has to escape the ASCII control codes, and terminals obey more than those.
        for c in json.chars() {
            if steers_terminals(c) { document += &format!("\\u{:04x}", u32::from(c)) } else { document.push(c) }
        }
        document.push('\n');
        finish(io::stdout().lock(), &document)
    }

    pub fn csv(&self, table: &Table) -> Outcome {
        let csv = table.to_csv();
        // A file gets every character, so that it reads back the same.
        finish(io::stdout().lock(), &if io::stdout().is_terminal() { printable(&csv).into_owned() } else { csv })
    }

    /// Prints lines of plain text.
    pub fn text(&self, text: &str) -> Outcome {
        self.styled(&printable(text))
    }

    /// Prints lines with our own colours, where those are wanted. Users' text in it must be [`printable`].
    pub fn styled(&self, text: &str) -> Outcome {
        finish(anstream::stdout().lock(), &format!("{}\n", text.trim_end_matches('\n')))
    }

    /// A remark on stderr, unless `--quiet`.
    pub fn note(&self, text: &str) {
        if !self.quiet {
            say(None, text);
        }
    }

    pub fn warn(&self, text: &str) {
        say(Some(("warning", AnsiColor::Yellow)), text);
    }

    pub fn error(&self, text: &str) {
        // A set's problems come already labelled.
        say((!text.starts_with("error")).then_some(("error", AnsiColor::Red)), text);
    }

    /// Whether a progress bar belongs on stderr.
    pub fn shows_progress(&self) -> bool {
        !self.quiet && io::stderr().is_terminal()
    }
}

fn say(label: Option<(&str, AnsiColor)>, text: &str) {
    let label = label.map_or(String::new(), |(word, color)| {
        let style = Style::new().bold().fg_color(Some(color.into()));
        format!("{style}{word}{style:#}: ")
    });
    // There is nowhere left to report a broken stderr.
    let _ = writeln!(anstream::stderr(), "{label}{}", printable(text.trim_end()));
}

fn finish(mut stdout: impl Write, text: &str) -> Outcome {
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::refused(format!("cannot write the result: {error}")))
        }
        _ => Ok(()),
    }
}
