//! The ranking of `balance`.

use super::figures::{self, band, paragraph, percent, score_cells, signed};
use crate::lab::balance::{MOST_CARDS_FOR_PAIRS, Report, Row, Verdict};
use crate::report::{Cell, Table};
use crate::text::{counted, grouped};

pub fn text(report: &Report) -> String {
    let lists = report.lists().into_iter().filter(|(_, rows)| !rows.is_empty());
    let mut parts = vec![paragraph(METHOD)];
    parts.extend(lists.map(|(noun, rows)| ranking(noun, rows).for_people()));
    parts.push(match pairs(report) {
        Ok(pairs) => {
            let mut table = Table::new(PAIR_HEADERS);
            for [cards, figures @ ..] in pairs {
                table.push([cards.into()].into_iter().chain(figures.map(Cell::Number)));
            }
            format!("Pairs that do better together than their own scores explain\n{}", table.for_people())
        }
        Err(reason) => reason,
    });
    parts.push(figures::totals(&report.subject, &report.totals));
    parts.push(paragraph(&summary(report)));
    parts.push(figures::speed(&report.timing));
    parts.join("\n\n")
}

pub(super) const METHOD: &str = "Random decks played each other. A score is that of the decks that held the card, in the \
    games where only one did. \"Played\" is how often a player used it on a turn when they could.";

fn ranking(noun: &str, rows: &[Row]) -> Table {
    let mut table = Table::new([noun, "score", "95% interval", "games", "played", "verdict"]);
    for row in rows {
        let score = if row.games == 0 { ["", ""].map(Cell::from) } else { score_cells(row.score) };
        let counts = [grouped(row.games), row.play_rate.map(percent).unwrap_or_default()].map(Cell::Number);
        let verdict = if row.verdict == Verdict::Fair { String::new() } else { row.verdict.to_string() };
        table.push([Cell::from(&row.id)].into_iter().chain(score).chain(counts).chain([verdict.into()]));
    }
    table
}

pub(super) const PAIR_HEADERS: [&str; 5] = ["cards", "together", "expected", "lift", "games"];

/// The pairs, or why there are none.
pub(super) fn pairs(report: &Report) -> Result<Vec<[String; 5]>, String> {
    let pairs = report.pairs.as_ref().ok_or(format!("Pairs are measured for up to {MOST_CARDS_FOR_PAIRS} cards."))?;
    if pairs.is_empty() {
        return Err("No pair of cards did clearly better than their own scores explain.".to_owned());
    }
    let rows = pairs.iter().map(|pair| {
        [
            pair.cards.join(" + "),
            percent(pair.score.score),
            percent(pair.expected),
            signed(pair.lift),
            grouped(pair.games),
        ]
    });
    Ok(rows.collect())
}

pub(super) fn summary(report: &Report) -> String {
    let count = |verdict| report.cards.iter().filter(|card| card.verdict == verdict).count();
    let (cards, band) = (counted(report.cards.len() as u64, "card"), band(report.tolerance));
    let mut text = match (count(Verdict::Strong), count(Verdict::Weak)) {
        (0, 0) => format!("Of {cards}, none is clearly outside {band}."),
        (strong, weak) => format!(
            "Of {cards}, {strong} strong and {weak} weak: clearly outside {band}. \
             `duelsmith tune` proposes numbers for them."
        ),
    };
    let is_unsettled = |card: &&Row| card.score.ci95.iter().any(|end| (end - 0.5).abs() > report.tolerance);
    let unsettled = report.cards.iter().filter(|card| card.verdict == Verdict::Fair).filter(is_unsettled).count();
    if unsettled > 0 && report.tolerance > 0.0 {
        text = format!("{text} More --games may settle {} too close to call.", counted(unsettled as u64, "card"));
    }
    text
}

pub fn csv(report: &Report) -> Table {
    let mut table = Table::new(["id", "games", "score", "ci95_low", "ci95_high", "verdict", "play_rate"]);
    for card in &report.cards {
        let score = [card.score.score, card.score.ci95[0], card.score.ci95[1]].map(Cell::number);
        let end = [card.verdict.to_string().into(), card.play_rate.map_or("".into(), Cell::number)];
        table.push([Cell::from(&card.id), Cell::number(card.games)].into_iter().chain(score).chain(end));
    }
    table
}
