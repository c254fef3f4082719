//! `check`: every problem of a game folder, in one run.

use std::collections::HashSet;

use serde::Serialize;

use super::WatchArg;
use crate::cli::{Context, Failure, Format, Outcome};
use crate::content::{Draft, Problem, Problems, Section, Severity};
use crate::lint;
use crate::report::{Cell, Table};
use crate::text::{counted, printable};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Fail on warnings as well as on errors
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten)]
    watch: WatchArg,
}

struct Findings {
    folder: String,
    sets: Vec<String>,
    cards: usize,
    /// With the notes last.
    problems: Problems,
}

#[derive(Serialize)]
struct Report<'a> {
    folder: &'a str,
    sets: &'a [String],
    errors: usize,
    warnings: usize,
    problems: Vec<Row<'a>>,
    notes: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    severity: Severity,
    file: &'a str,
    line: usize,
    column: usize,
    message: &'a str,
    help: &'a str,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        self.watch.repeat(context, &[], || {
            let findings = find(context)?;
            let report = findings.report();
            match context.output.format {
                Format::People if context.output.quiet && report.problems.is_empty() => {}
                Format::People => context.output.styled(&findings.for_people(&report))?,
                _ => context.output.tabular(&report, || table(&report))?,
            }
            let is_refused = report.errors > 0 || (self.deny_warnings && report.warnings > 0);
            if is_refused { Err(Failure::reported()) } else { Ok(()) }
        })
    }
}

fn find(context: &Context) -> Outcome<Findings> {
    let folder = context.folder_on_disk()?;
    let sets = context.set_ids(&folder)?;
    let (patches, mut problems) = match context.patches() {
        Ok(patches) => (patches, Vec::new()),
        Err(problems) => (Vec::new(), Vec::from_iter(problems)),
    };
    let (mut cards, mut named_scripts) = (0, HashSet::new());
    // Sets share the scripts, so those that are not checked still have a say in which are unused.
    for id in folder.sets() {
        let draft = Draft::read(&folder, &id);
        named_scripts.extend(draft.named_scripts());
        if sets.contains(&id) {
            let draft = draft.patched(&patches);
            named_scripts.extend(draft.named_scripts());
            cards += draft.count(Section::Card);
            problems.extend(lint::check_set(&draft));
        }
    }
    problems.extend(lint::unused::files(&folder, &named_scripts));
    Ok(Findings { folder: folder.to_string(), sets, cards, problems: problems.into_iter().collect() })
}

impl Findings {
    fn report(&self) -> Report<'_> {
        let [errors, warnings] = [Severity::Error, Severity::Warning].map(|severity| self.problems.count(severity));
        let (notes, problems) = self.problems.iter().map(row).partition(|row| row.severity == Severity::Note);
        Report { folder: &self.folder, sets: &self.sets, errors, warnings, problems, notes }
    }

    fn for_people(&self, report: &Report) -> String {
        let tally = match (report.errors as u64, report.warnings as u64) {
            (0, 0) => "no problems".to_owned(),
            (errors, warnings) => format!("{} and {}", counted(errors, "error"), counted(warnings, "warning")),
        };
        let cards = counted(self.cards as u64, "card");
        let notes = match report.notes.len() {
            0 => String::new(),
            count => format!(", with {}", counted(count as u64, "note")),
        };
        let summary = format!("Checked {} ({cards}) in {}: {tally}{notes}.", self.sets.join(", "), self.folder);
        let parts = self.problems.iter().map(Problem::styled).chain([printable(&summary).into_owned()]);
        parts.collect::<Vec<_>>().join("\n\n")
    }
}

fn row(problem: &Problem) -> Row<'_> {
    let Problem { severity, place, message, help, .. } = problem;
    Row { severity: *severity, file: place.file(), line: place.line(), column: place.column(), message, help }
}

fn table(report: &Report) -> Table {
    let mut table = Table::new(["severity", "file", "line", "column", "message", "help"]);
    for row in &report.problems {
        let severity = if row.severity == Severity::Error { "error" } else { "warning" };
        let [line, column] = [row.line, row.column].map(Cell::number);
        table.push([severity.into(), row.file.into(), line, column, row.message.into(), row.help.into()]);
    }
    table
}
