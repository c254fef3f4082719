//! The before and after of `compare`.

use super::figures::{self, paragraph, percent, signed};
use crate::lab::compare::{Difference, Report, Shift, Status};
use crate::order::Order;
use crate::report::{Cell, Table};
use crate::text::{counted, grouped};

const MOST_DIFFERENCES: usize = 15;
const MOST_MATCHUPS: usize = 30;

pub fn text(report: &Report) -> String {
    let mut parts = Vec::new();
    if !report.differences.is_empty() {
        let mut lines: Vec<String> = report.differences.iter().take(MOST_DIFFERENCES).map(difference).collect();
        let rest = report.differences.len() - lines.len();
        lines.extend((rest > 0).then(|| format!("and {rest} more; --json and --html list them all")));
        parts.push(format!("What changed\n  {}", lines.join("\n  ")));
    }
    let (names, mut measured) = (names(report), report.matchups.iter().collect::<Vec<_>>());
    measured.retain(|matchup| !matchup.shift.is_exact());
    measured.order_by(|a, b| b.shift.change.abs().total_cmp(&a.shift.change.abs()));
    if !measured.is_empty() {
        let mut table = Table::new(["deck", "against"].into_iter().chain(SHIFT_HEADERS));
        for matchup in measured.iter().take(MOST_MATCHUPS) {
            table.push(matchup.pair.map(|deck| Cell::from(&names[deck])).into_iter().chain(shift_cells(matchup.shift)));
        }
        let which = if measured.len() > MOST_MATCHUPS {
            format!("The {MOST_MATCHUPS} matchups that moved most")
        } else {
            "Matchups".to_owned()
        };
        parts.push(format!("{which}, with the change in points\n{}", table.for_people()));
        if report.decks.len() > 2 {
            let mut table = Table::new(["deck"].into_iter().chain(SHIFT_HEADERS));
            for standing in report.standings.iter().filter(|standing| !report.gauntlet || standing.index == 0) {
                table.push([Cell::from(&names[standing.index])].into_iter().chain(shift_cells(standing.shift)));
            }
            parts.push(format!("Overall\n{}", table.for_people()));
        }
        parts.push(totals(report).map(|(name, change)| format!("{name:12} {change}")).collect::<Vec<_>>().join("\n"));
    }
    parts.push(paragraph(&summary(report)));
    parts.push(figures::speed(&report.timing));
    parts.join("\n\n")
}

pub(super) fn names(report: &Report) -> Vec<String> {
    figures::deck_names(&report.subject, &report.decks, report.gauntlet)
}

/// "card smith: attack 25 → 30, new rules".
pub(super) fn difference(difference: &Difference) -> String {
    let keys = difference.keys.iter().map(|change| match &change.values {
        Some([before, after]) => format!("{} {before} → {after}", change.key),
        None => format!("{} edited", change.key),
    });
    let what = match difference.status {
        Status::Changed => keys.collect::<Vec<_>>().join("; "),
        status => status.to_string(),
    };
    format!("{}: {what}", format!("{} {}", difference.kind, difference.id).trim_end())
}

const SHIFT_HEADERS: [&str; 4] = ["before", "after", "change", "95% interval"];

fn shift_cells(shift: Shift) -> [Cell; 4] {
    [percent(shift.before), percent(shift.after), signed(shift.change), interval(shift)].map(Cell::Number)
}

pub(super) fn interval(shift: Shift) -> String {
    if shift.is_exact() { "exactly 0".to_owned() } else { shift.interval().map(signed).join(" to ") }
}

pub(super) fn totals(report: &Report) -> impl Iterator<Item = (&'static str, String)> {
    let (before, after) = (&report.totals_before, &report.totals_after);
    let shares = |before, after| format!("{} → {}", percent(before), percent(after));
    let first_mover = ("First mover", shares(before.first_seat.score, after.first_seat.score));
    [
        ("Draws", shares(before.draw_rate, after.draw_rate)),
        ("Game length", format!("{:.1} → {:.1} rounds", before.mean_rounds, after.mean_rounds)),
    ]
    .into_iter()
    .chain((!report.subject.mode.has_sealed_picks()).then_some(first_mover))
}

pub(super) fn summary(report: &Report) -> String {
    let count = |test: fn(Shift) -> bool| report.matchups.iter().filter(|matchup| test(matchup.shift)).count() as u64;
    let (all, exact, moved) = (report.matchups.len() as u64, count(Shift::is_exact), count(|shift| shift.exceeds(0.0)));
    if all == 0 {
        return "No game was finished.".to_owned();
    }
    if exact == all {
        return "No matchup reaches changed content, so every score is exactly as it was.".to_owned();
    }
    let unclear = all - exact - moved;
    let counts = [
        (moved, "clearly moved"),
        (unclear, "showed no clear change"),
        (exact, "reached no changed content and stayed exactly the same"),
    ];
    let told: Vec<String> = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!("{} {what}", grouped(*count)))
        .collect();
    format!("Of {}, {}.", counted(all, "matchup"), told.join("; "))
}

pub fn csv(report: &Report) -> Table {
    let mut table =
        Table::new("a b games before after change ci95_low ci95_high altered_games player_margin".split(' '));
    for matchup in &report.matchups {
        let Shift { before, after, change, ci95: [low, high], player_margin } = matchup.shift;
        let start = [Cell::from(&matchup.a), Cell::from(&matchup.b), Cell::number(matchup.games)];
        let figures = [before, after, change, low, high].map(Cell::number);
        table.push(
            start.into_iter().chain(figures).chain([Cell::number(matchup.altered_games), Cell::number(player_margin)]),
        );
    }
    table
}
