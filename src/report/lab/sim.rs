//! The matchups and standings of `sim`.

use unicode_width::UnicodeWidthStr;

use super::figures::{self, WIDTH, margin, paragraph, percent, score_cells};
use crate::lab::Score;
use crate::lab::sim::{Matchup, Report};
use crate::report::{Cell, Table};
use crate::text::{counted, grouped, printable};

/// With more decks a matrix no longer helps in a terminal.
const MOST_MATRIX_DECKS: usize = 30;
const LONGEST_ROW_NAME: usize = 18;
const MOST_REMARKS: usize = 5;

pub fn text(report: &Report) -> String {
    if report.matchups.is_empty() {
        return "No game was finished.".to_owned();
    }
    let names = names(report);
    let mut parts = vec![match report.decks.len() {
        decks if decks == 2 || report.gauntlet => list(report, &names),
        ..=MOST_MATRIX_DECKS => matrix(report, &names),
        _ => "For the matchups of this many decks, use --csv, --json or --html.".to_owned(),
    }];
    parts.push(standings(report, &names).for_people());
    if report.equilibrium.is_some() {
        parts[1] += "\nEquilibrium: how often players who pick well would bring each deck.";
    }
    parts.push(figures::totals(&report.subject, &report.totals));
    parts.extend(remarks(report).iter().map(|remark| paragraph(remark)));
    parts.push(figures::speed(&report.timing));
    parts.join("\n\n")
}

pub(super) fn names(report: &Report) -> Vec<String> {
    figures::deck_names(&report.subject, &report.decks, report.gauntlet)
}

fn list(report: &Report, names: &[String]) -> String {
    let table = results(report.matchups.iter().map(|matchup| (&names[matchup.pair[1]], matchup)));
    format!("Results of {}\n{}", names[0], table.for_people())
}

/// One deck's matchups, each with the name of its opponent.
pub(super) fn results<'a>(matchups: impl Iterator<Item = (&'a String, &'a Matchup)>) -> Table {
    let mut table = Table::new(["against", "score", "95% interval", "won", "drawn", "lost", "rounds"]);
    for (opponent, matchup) in matchups {
        let counts = [matchup.wins_a, matchup.draws, matchup.wins_b].map(|count| Cell::Number(grouped(count)));
        let rounds = Cell::Number(format!("{:.1}", matchup.mean_rounds));
        table.push([opponent.into()].into_iter().chain(score_cells(matchup.score())).chain(counts).chain([rounds]));
    }
    table
}

fn matrix(report: &Report, names: &[String]) -> String {
    let order: Vec<usize> = report.standings.iter().map(|standing| standing.index).collect();
    grid(&order, names, &report.matrix())
}

/// Each score has its margin beneath it. Columns that do not fit continue in another block.
pub(super) fn grid(order: &[usize], names: &[String], cells: &[Vec<Option<Score>>]) -> String {
    let names: Vec<String> = names.iter().map(|name| printable(name).replace('\n', " ")).collect();
    let longest = names.iter().map(|name| name.width()).max().unwrap_or(0);
    let stub = longest.min(LONGEST_ROW_NAME) + 3;
    let column = ((WIDTH - stub) / order.len()).clamp(7, (longest + 2).clamp(7, 14));

    let mut lines = vec!["Score of each row against each column, in % with its 95% margin".to_owned()];
    for (block, columns) in order.chunks((WIDTH - stub) / column).enumerate() {
        let line = |start: &str, cell: &dyn Fn(usize, usize) -> String| {
            let first_rank = block * ((WIDTH - stub) / column) + 1;
            let padded = columns.iter().zip(first_rank..).map(|(&deck, rank)| {
                let text = cell(deck, rank);
                format!("{}{text}", " ".repeat(column.saturating_sub(text.width())))
            });
            let gap = " ".repeat(stub.saturating_sub(start.width()));
            format!("{start}{gap}{}", padded.collect::<String>()).trim_end().to_owned()
        };
        lines.push(String::new());
        lines.push(line("", &|_, rank| rank.to_string()));
        lines.push(line("", &|deck, _| shortened(&names[deck], column - 1)));
        for (&row, rank) in order.iter().zip(1..) {
            let score = |score: Score| format!("{:.1}", 100.0 * score.score);
            let start = format!("{rank:>2} {}", shortened(&names[row], LONGEST_ROW_NAME));
            lines.push(line(&start, &|deck, _| cells[row][deck].map_or("·".to_owned(), score)));
            lines.push(line("", &|deck, _| cells[row][deck].map_or(String::new(), |s| format!("±{:.1}", margin(s)))));
        }
    }
    lines.join("\n")
}

fn shortened(name: &str, width: usize) -> String {
    if name.width() <= width {
        return name.to_owned();
    }
    let end = name.char_indices().map(|(at, _)| at).take_while(|&at| name[..at].width() < width).last();
    format!("{}…", &name[..end.unwrap_or(0)])
}

fn standings(report: &Report, names: &[String]) -> Table {
    let equilibrium = report.equilibrium.as_ref();
    let headers = ["#", "deck", "score", "95% interval", "games"];
    let mut table = Table::new(headers.into_iter().chain(equilibrium.map(|_| "equilibrium")));
    for (standing, rank) in report.standings.iter().zip(1..) {
        let start = [Cell::number(rank), Cell::from(&names[standing.index])];
        let share = equilibrium.map(|shares| Cell::Number(percent(shares[standing.index].share)));
        let games = Cell::Number(grouped(standing.games));
        table.push(start.into_iter().chain(score_cells(standing.score)).chain([games]).chain(share));
    }
    table
}

/// What a reader should know before trusting the figures.
pub(super) fn remarks(report: &Report) -> Vec<String> {
    let names = names(report);
    let stalls = |matchup: &&Matchup| 2 * matchup.at_round_limit > matchup.games;
    let stalled: Vec<_> = report.matchups.iter().filter(stalls).collect();
    let tell = |matchup: &&Matchup| {
        let [a, b] = matchup.pair.map(|deck| &names[deck]);
        let share = percent(matchup.at_round_limit as f64 / matchup.games as f64);
        format!(
            "{a} against {b} runs into the round limit (rules.max_rounds = {}) in {share} of its games, \
             which count as draws.",
            report.max_rounds
        )
    };
    let mut remarks: Vec<String> = stalled.iter().take(MOST_REMARKS).map(tell).collect();
    if stalled.len() > MOST_REMARKS {
        remarks.push(format!("In all, {} matchups mostly run into the round limit.", stalled.len()));
    }
    if let Some(precision) = report.precision.filter(|_| !report.partial) {
        let wide = report.matchups.iter().filter(|matchup| matchup.score().half_width() > precision).count();
        if wide > 0 {
            remarks.push(format!("--games stopped {} short of the precision.", counted(wide as u64, "matchup")));
        }
    }
    if !report.subject.has_equal_players() && !report.gauntlet && report.decks.len() > 2 {
        let [first, second] = &report.subject.players;
        remarks.push(format!(
            "In each pair {first} played the deck named earlier and {second} the other, so the standings mix \
             decks with players. To compare players, give one deck twice."
        ));
    }
    remarks
}

pub fn csv(report: &Report) -> Table {
    let headers = "a b games wins_a wins_b draws score_a ci95_low ci95_high mean_rounds first_seat_score at_round_limit player_margin";
    let mut table = Table::new(headers.split(' '));
    for m in &report.matchups {
        let counts = [m.games, m.wins_a, m.wins_b, m.draws].map(Cell::number);
        let figures = [m.score_a, m.ci95[0], m.ci95[1], m.mean_rounds, m.first_seat_score].map(Cell::number);
        let decks = [Cell::from(&m.a), Cell::from(&m.b)];
        table.push(
            decks
                .into_iter()
                .chain(counts)
                .chain(figures)
                .chain([Cell::number(m.at_round_limit), Cell::number(m.player_margin)]),
        );
    }
    table
}
