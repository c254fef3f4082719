//! The patch of `tune`, and what it does.

use unicode_width::UnicodeWidthStr;

use super::figures::{self, band, interval, paragraph, percent};
use crate::lab::tune::{Change, Report, Row, Targets};
use crate::report::{Cell, Table};
use crate::text::counted;

/// `next` says how to use the patch.
pub fn text(report: &Report, next: &str) -> String {
    let mut parts = Vec::new();
    if !report.results.is_empty() {
        parts.push(format!("Scores on a seed that the search never used\n{}", scores(report).for_people()));
    }
    if !report.changes.is_empty() {
        parts.push(format!("The patch\n{}", patch(report)));
    }
    parts.extend(report.results.iter().filter_map(stuck).map(|remark| paragraph(&remark)));
    parts.push(paragraph(&summary(report)));
    parts.extend((!report.changes.is_empty()).then(|| next.to_owned()));
    parts.push(figures::speed(&report.timing));
    parts.join("\n\n")
}

fn noun(report: &Report) -> &'static str {
    if report.targets == Targets::Decks { "deck" } else { "card" }
}

fn scores(report: &Report) -> Table {
    let mut table = Table::new([noun(report), "before", "after", "95% interval", "now"]);
    for row in &report.results {
        let figures = [percent(row.before.score), percent(row.after.score), interval(row.after.ci95)];
        let state = match row.after.ci95.map(|end| (end - 0.5).abs() <= report.tolerance) {
            _ if row.inside => "inside",
            [false, false] if row.after.edge() > 0.0 => "strong",
            [false, false] => "weak",
            _ => "at the edge",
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

fn stuck(row: &Row) -> Option<String> {
    let stuck = row.stuck.as_ref()?;
    let describe = |change: &Change| {
        let owner = if change.card == row.id { String::new() } else { format!("{}'s ", change.card) };
        format!("{owner}{} = {}", change.key, change.after)
    };
    let closest: Vec<String> = stuck.closest.iter().map(describe).collect();
    let reason = match (stuck.numbers, &closest[..]) {
        (0, _) => "it has no attack, hp, defense or amount to change".to_owned(),
        (_, []) => "none of them brings it any closer".to_owned(),
        _ => format!("the closest was {}, at about {:.0}%", closest.join(" and "), 100.0 * stuck.score),
    };
    Some(format!("No number can fix {}: {reason}. Change what it does instead.", row.id))
}

fn summary(report: &Report) -> String {
    let (noun, band) = (noun(report), band(report.tolerance));
    let outside = report.results.iter().filter(|row| !row.inside).count() as u64;
    let is_unexplained = |row: &Row| !row.inside && row.stuck.is_none();
    let advice = match report.results.iter().any(is_unexplained) {
        true => " Tune again with more --games, or from the patched set.",
        false => "",
    };
    match (report.changes.len() as u64, outside) {
        (0, _) if report.partial => "No change was found yet.".to_owned(),
        _ if report.partial => "The search was not finished, and this patch is unchecked.".to_owned(),
        (0, 0) if report.results.is_empty() => format!("Nothing to change: no card is clearly outside {band}."),
        (0, 0) => format!("Nothing to change: each {noun} is inside {band}."),
        (0, _) => format!("No change was found, which leaves {} outside {band}.{advice}", counted(outside, noun)),
        (changes, 0) => format!("With {} changed, each {noun} above is inside {band}.", counted(changes, "number")),
        (changes, _) => {
            format!("Changing {} leaves {} outside {band}.{advice}", counted(changes, "number"), counted(outside, noun))
        }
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
