//! `test`: plays the `[test]` tables of a game folder.

use std::sync::Arc;

use serde::Serialize;

use super::WatchArg;
use crate::cli::{Context, Failure, Format, Outcome};
use crate::content::{Draft, Problem};
use crate::lint::{Miss, run_test};
use crate::script;
use crate::text::{fold, hint, printable};

/// A long battle is shown from this many lines before its end.
const STORY_LINES: usize = 40;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Only run the tests whose names hold this text
    filter: Option<String>,
    #[command(flatten)]
    watch: WatchArg,
}

#[derive(Default)]
struct Results {
    passed: usize,
    failures: Vec<Failed>,
    filtered_out: Vec<String>,
}

struct Failed {
    set: String,
    /// `None` when the set itself does not load.
    test: Option<String>,
    miss: Miss,
}

#[derive(Serialize)]
struct Report<'a> {
    folder: String,
    sets: &'a [String],
    passed: usize,
    failed: usize,
    failures: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    set: &'a str,
    name: &'a str,
    message: String,
    file: Option<&'a str>,
    line: Option<usize>,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        context.output.refuse_csv("test")?;
        self.watch.repeat(context, &[], || self.run_once(context))
    }

    fn run_once(&self, context: &Context) -> Outcome {
        let folder = context.folder_on_disk()?;
        let (sets, patches) = (context.set_ids(&folder)?, context.patches()?);
        let mut results = Results::default();
        for id in &sets {
            results.add_set(&Draft::read(&folder, id).patched(&patches), self.filter.as_deref().unwrap_or_default());
        }
        let (passed, failed) = (results.passed, results.failures.len());
        if let Some(filter) = self.filter.as_ref().filter(|_| passed + failed == 0) {
            let hint = hint(filter, results.filtered_out.iter().map(String::as_str));
            return Err(Failure::refused(format!("no test has `{filter}` in its name; {hint}")));
        }
        let failures = results.failures.iter().map(Failed::row).collect();
        let report = Report { folder: folder.to_string(), sets: &sets, passed, failed, failures };
        match context.output.format {
            Format::Json => context.output.json(&report)?,
            _ if context.output.quiet && failed == 0 => {}
            _ => context.output.styled(&results.for_people(&report))?,
        }
        if failed == 0 { Ok(()) } else { Err(Failure::reported()) }
    }
}

impl Results {
    fn add_set(&mut self, draft: &Draft, filter: &str) {
        let set = draft.set_id().to_owned();
        let mut referee = match draft.catalog() {
            Ok(catalog) => script::referee(&Arc::new(catalog)),
            Err(problems) => return self.failures.push(Failed { set, test: None, miss: problems.into() }),
        };
        let is_wanted = |name: &str| fold(name).contains(&fold(filter));
        self.filtered_out.extend(draft.test_names().filter(|name| !is_wanted(name)).map(String::from));
        for (name, test) in draft.tests(is_wanted) {
            match test.map_err(Miss::from).and_then(|test| run_test(draft, &mut referee, &test)) {
                Ok(()) => self.passed += 1,
                Err(miss) => self.failures.push(Failed { set: set.clone(), test: Some(name.to_owned()), miss }),
            }
        }
    }

    fn for_people(&self, report: &Report) -> String {
        let mut tally = format!("{} passed, {} failed", report.passed, report.failed);
        if !self.filtered_out.is_empty() {
            tally = format!("{tally}, {} filtered out", self.filtered_out.len());
        } else if report.passed + report.failed == 0 {
            tally = "there are no [test.ID] tables".to_owned();
        }
        let summary = format!("Tested {} in {}: {tally}.", report.sets.join(", "), report.folder);
        let parts = self.failures.iter().map(Failed::for_people).chain([printable(&summary).into_owned()]);
        parts.collect::<Vec<_>>().join("\n\n")
    }
}

impl Failed {
    fn row(&self) -> Row<'_> {
        let messages: Vec<&str> = self.miss.problems.iter().map(|problem| problem.message.as_str()).collect();
        let place = self.miss.problems.first().map(|problem| &problem.place);
        Row {
            set: &self.set,
            name: self.test.as_ref().unwrap_or(&self.set),
            message: messages.join("; "),
            file: place.map(|place| place.file()),
            line: place.map(|place| place.line()),
        }
    }

    fn for_people(&self) -> String {
        let heading = match &self.test {
            Some(test) => format!("FAILED {test} ({})", self.set),
            None => format!("FAILED: the set {} does not load", self.set),
        };
        let mut lines = vec![printable(&heading).into_owned()];
        lines.extend(self.miss.problems.iter().map(Problem::styled));
        let (skipped, story) = self.miss.story.split_at(self.miss.story.len().saturating_sub(STORY_LINES));
        if !story.is_empty() {
            lines.push(if skipped.is_empty() { "What happened:" } else { "What happened last:" }.to_owned());
            lines.extend(story.iter().map(|line| format!("  {}", printable(line))));
        }
        lines.join("\n")
    }
}
