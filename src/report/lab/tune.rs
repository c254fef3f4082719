//! The patch of `tune`, and what it does.

use unicode_width::UnicodeWidthStr;

use super::figures::{self, band, interval, paragraph, percent};
use crate::lab::balance::Verdict;
use crate::lab::tune::{Change, Report, Row, Targets};
use crate::report::{Cell, Table};
use crate::text::counted;

/// `next` says how to use the patch.
pub fn text(report: &Report, next: &str) -> String {
    let mut parts = Vec::new();
    if !report.results.is_empty() {
        let is_retrained = report.subject.train_seed.is_some() && !report.changes.is_empty();
        let players = if is_retrained { ", by players trained on the patch" } else { "" };
        parts.push(format!("Scores on a seed that the search never used{players}\n{}", scores(report).for_people()));
    }
    if !report.changes.is_empty() {
        parts.push(format!("The patch\n{}", patch(report)));
    }
    parts.extend(report.results.iter().filter_map(|row| stuck(row, report.bound)).map(|remark| paragraph(&remark)));
    parts.push(paragraph(&summary(report)));
    parts.extend((!report.changes.is_empty()).then(|| next.to_owned()));
    parts.push(figures::speed(&report.timing));
    parts.join("\n\n")
}

fn noun(report: &Report) -> &'static str {
    match report.targets {
        Targets::Cards => "card",
        Targets::Decks => "deck",
        Targets::FirstSeat => "seat",
    }
}

fn scores(report: &Report) -> Table {
    let mut table = Table::new([noun(report), "before", "after", "95% interval", "fair", "now"]);
    for row in &report.results {
        let figures =
            [percent(row.before.score), percent(row.after.score), interval(row.after.interval()), band(row.tolerance)];
        let state = match row.verdict {
            Verdict::Fair if row.inside => "inside".to_owned(),
            Verdict::Fair => "at the edge".to_owned(),
            verdict => verdict.to_string(),
        };
        table.push([Cell::from(&row.id)].into_iter().chain(figures.map(Cell::Number)).chain([state.into()]));
    }
    table
}

/// Still TOML, with the old numbers in comments.
fn patch(report: &Report) -> String {
    let is_one_list = |a: &Change, b: &Change| a.card == b.card && a.key.contains('.') && b.key.contains('.');
    let width = report.patch.lines().map(str::width).filter(|&width| width <= 60).max().unwrap_or(0);
    let line = |(line, changes): (&str, &[Change])| {
        let old: Vec<String> = changes.iter().map(|change| change.before.to_string()).collect();
        format!("  {line}{}  # was {}", " ".repeat(width.saturating_sub(line.width())), old.join(" and "))
    };
    report.patch.lines().zip(report.changes.chunk_by(is_one_list)).map(line).collect::<Vec<_>>().join("\n")
}

fn stuck(row: &Row, bound: f64) -> Option<String> {
    const ADVICE: &str = "Allow more with --bound, or change what it does.";
    let stuck = row.stuck.as_ref()?;
    let describe = |change: &Change| {
        let owner = if change.card == row.id { String::new() } else { format!("{}'s ", change.card) };
        format!("{owner}{} = {}", change.key, change.after)
    };
    let closest: Vec<String> = stuck.closest.iter().map(describe).collect();
    let id = &row.id;
    Some(match (stuck.numbers, &closest[..]) {
        (0, _) => format!("No number can fix {id}: it has none that may change. Change what it does instead."),
        (_, []) => format!("No number can fix {id} within a factor of {bound}: none brings it any closer. {ADVICE}"),
        _ if stuck.unplayed => format!(
            "No number can fix {id}: the closest was {}, and then the card goes unplayed. Change what it does instead.",
            closest.join(" and ")
        ),
        _ => format!(
            "No number can fix {id} within a factor of {bound}: the closest was {}, at about {:.0}%. {ADVICE}",
            closest.join(" and "),
            100.0 * stuck.score
        ),
    })
}

fn summary(report: &Report) -> String {
    let (noun, unfair) = (noun(report), || report.results.iter().filter(|row| row.verdict != Verdict::Fair));
    let left = format!("{} strong or weak", counted(unfair().count() as u64, noun));
    let advice = match unfair().any(|row| row.stuck.is_none()) {
        true => " Tune again from the patched set, or with more --games.",
        false => "",
    };
    match (report.changes.len() as u64, unfair().count()) {
        (0, _) if report.partial => "No change was found yet.".to_owned(),
        _ if report.partial => "The search was not finished, and this patch is unchecked.".to_owned(),
        (0, 0) => format!("Nothing to change: no {noun} is clearly strong or weak."),
        (0, _) => format!("No change was found, which leaves {left}.{advice}"),
        (changes, 0) => format!("With {} changed, no {noun} above is strong or weak.", counted(changes, "number")),
        (changes, _) => format!("Changing {} leaves {left}.{advice}", counted(changes, "number")),
    }
}

pub fn csv(report: &Report) -> Table {
    let mut table = Table::new(["card", "key", "before", "after"]);
    for change in &report.changes {
        let numbers = [change.before, change.after].map(Cell::number);
        table.push([&change.card, &change.key].map(Cell::from).into_iter().chain(numbers));
    }
    table
}
