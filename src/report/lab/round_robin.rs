//! The table of three or more players.

use super::figures::{self, PARTIAL, score_cells};
use super::sim::grid;
use crate::lab::sim::round_robin::Report;
use crate::report::{Cell, Table};
use crate::text::grouped;

/// `source` is where the set came from.
pub fn text(report: &Report, source: &str) -> String {
    let warning = if report.partial { format!("{PARTIAL}\n") } else { String::new() };
    let seed = format!(
        "Seed {}, a round robin of {} players{}, on the decks {}",
        report.seed,
        report.players.len(),
        figures::training(report.train_seed.as_ref().zip(report.train_games)),
        report.decks.join(", ")
    );
    let heading = format!("{warning}Set {} from {source}\n{}", report.set, figures::paragraph(&seed));
    if report.matchups.is_empty() {
        return format!("{heading}\n\nNo two players have met on all the decks.");
    }
    let mut standings = Table::new(["#", "player", "score", "95% interval", "games"]);
    for (standing, rank) in report.standings.iter().zip(1..) {
        let start = [Cell::number(rank), Cell::from(&standing.player)].into_iter();
        standings.push(start.chain(score_cells(standing.score)).chain([Cell::Number(grouped(standing.games))]));
    }
    let order: Vec<usize> = report.standings.iter().map(|standing| standing.index).collect();
    let matrix = grid(&order, &report.players, &report.matrix());
    [heading, matrix, standings.for_people(), figures::speed(&report.timing)].join("\n\n")
}

pub fn csv(report: &Report) -> Table {
    let mut table = Table::new("a b games wins_a wins_b draws score_a ci95_low ci95_high player_margin".split(' '));
    for m in &report.matchups {
        let counts = [m.games, m.wins_a, m.wins_b, m.draws].map(Cell::number);
        let figures = [m.score_a, m.ci95[0], m.ci95[1], m.player_margin].map(Cell::number);
        table.push([Cell::from(&m.a), Cell::from(&m.b)].into_iter().chain(counts).chain(figures));
    }
    table
}
