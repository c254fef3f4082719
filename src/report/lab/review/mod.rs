//! The page of `review`: findings, doubts, and figures that only inform.

pub(super) mod notes;
mod wording;

use serde::Serialize;

pub use wording::{Words, head_start};

use super::figures::{self, WIDTH, margin, paragraph};
use crate::catalog::Catalog;
use crate::lab::review::{Finding, Opinion, Report};
use crate::report::{Cell, Table};
use crate::text::counted;
use notes::Note;
use wording::Spell;

/// A report with its words.
#[derive(Clone, Debug, Serialize)]
pub struct Review {
    #[serde(flatten)]
    pub report: Report,
    pub findings: Vec<Worded<Finding>>,
    pub doubts: Vec<Worded<Opinion>>,
    #[serde(skip)]
    pub(super) notes: Vec<Note>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Worded<T> {
    #[serde(flatten)]
    pub facts: T,
    #[serde(flatten)]
    pub words: Words,
}

impl Review {
    pub fn new(report: Report, catalog: &Catalog, spell: Spell) -> Review {
        let findings = report.findings();
        let notes = notes::of(&report, &findings, spell);
        let finding = |facts| Worded { words: wording::finding(&facts, &report, catalog, spell), facts };
        let findings = findings.into_iter().map(finding).collect();
        let doubts = report.disagreements().map(|it| Worded { words: wording::doubt(it, spell), facts: it.clone() });
        Review { findings, doubts: doubts.collect(), notes, report }
    }

    pub(super) fn summary(&self) -> String {
        match self.findings.len() as u64 {
            0 if self.report.partial => "No findings so far.".to_owned(),
            0 => "No findings: nothing that was measured is clearly in need of mending.".to_owned(),
            1 => "1 finding".to_owned(),
            findings => format!("{}, worst first", counted(findings, "finding")),
        }
    }
}

pub fn text(review: &Review) -> String {
    let mut parts = vec![review.summary()];
    for (Worded { facts, words }, number) in review.findings.iter().zip(1..) {
        parts.push(entry(&format!("{number}. "), &format!("[{}] {}", facts.kind, words.message), words));
    }
    if !review.doubts.is_empty() {
        parts.push("Doubts: where a stronger player sees it otherwise".to_owned());
        parts.extend(review.doubts.iter().map(|doubt| entry("- ", &doubt.words.message, &doubt.words)));
    }
    if !review.notes.is_empty() {
        parts.push(paragraph("For information. ± is a 95% margin in points, and a draw counts as half a win."));
    }
    for Note { heading, lines } in &review.notes {
        let lines: Vec<String> = lines.iter().map(|line| hanging("  ", "    ", line)).collect();
        parts.push(format!("{heading}\n{}", lines.join("\n")));
    }
    parts.push(figures::speed(&review.report.timing));
    parts.join("\n\n")
}

fn entry(label: &str, message: &str, words: &Words) -> String {
    let indent = " ".repeat(label.len());
    let mut lines = vec![hanging(label, &indent, message), hanging(&indent, &indent, &words.advice)];
    lines.extend(words.next.iter().map(|line| format!("{indent}  {line}")));
    lines.join("\n")
}

/// Ids and flags stay whole, so that they can be copied.
fn hanging(first: &str, rest: &str, text: &str) -> String {
    let options = textwrap::Options::new(WIDTH)
        .break_words(false)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options.initial_indent(first).subsequent_indent(rest))
}

pub fn csv(review: &Review) -> Table {
    let mut table = Table::new(["kind", "id", "score", "margin", "limit", "games", "doubted", "message", "next"]);
    for Worded { facts, words } in &review.findings {
        let score = facts.figure.score;
        let figures = [score.score, margin(score) / 100.0, facts.limit].map(|it| Cell::Number(format!("{it:.4}")));
        let texts = [facts.doubted.to_string(), words.message.clone(), words.next.join("\n")].map(Cell::from);
        let names = [facts.kind.to_string(), facts.id.clone().unwrap_or_default()].map(Cell::from);
        table.push(names.into_iter().chain(figures).chain([Cell::number(facts.figure.games)]).chain(texts));
    }
    table
}
