//! The ranking of `balance`.

use super::figures::{self, band, paragraph, percent, score_cells, signed, with_interval};
use crate::lab::Basis;
use crate::lab::balance::{MOST_CARDS_FOR_PAIRS, Reason, Report, Row, Scale, Verdict};
use crate::report::{Cell, Table};
use crate::text::{counted, grouped};

pub fn text(report: &Report) -> String {
    if report.totals.games == 0 {
        return "No game was finished.".to_owned();
    }
    let lists = report.lists().into_iter().filter(|(_, rows)| !rows.is_empty());
    let mut parts = vec![paragraph(method(report)), paragraph(&scales(report))];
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

pub(super) fn method(report: &Report) -> &'static str {
    match Basis::of(report.subject.mode) {
        Basis::Held => {
            "Random decks played each other. A score is that of the decks that held the card, in the games where only \
             one did. \"Played\" is how often a player used it on a turn when they could."
        }
        Basis::Drawn => {
            "Random decks played each other. A score is that of the players who drew the card, in the games where only \
             one did, with the average card at 50%. \"Played\" is how often it was played on a turn when it could be."
        }
    }
}

/// What a blank scores and what is fair, for each share of a deck.
pub(super) fn scales(report: &Report) -> String {
    let sentence = |Scale { kind, blank, tolerance, .. }: &Scale| match blank {
        Some(blank) => format!("A blank {kind} scores {}, and a fair one {}.", with_interval(*blank), band(*tolerance)),
        None => format!("A fair {kind} scores {}.", band(*tolerance)),
    };
    report.scales.iter().map(sentence).collect::<Vec<_>>().join(" ")
}

pub(super) fn verdict(row: &Row) -> String {
    match row.reason {
        None => String::new(),
        Some(Reason::Score) => row.verdict.to_string(),
        Some(Reason::Blank) => format!("{}: like a blank", row.verdict),
        Some(Reason::Unplayed) => format!("{}: unplayed", row.verdict),
    }
}

fn ranking(noun: &str, rows: &[Row]) -> Table {
    let mut table = Table::new([noun, "score", "95% interval", "games", "played", "verdict"]);
    for row in rows {
        let score = if row.games == 0 { ["", ""].map(Cell::from) } else { score_cells(row.score) };
        let counts = [grouped(row.games), row.play_rate.map(percent).unwrap_or_default()].map(Cell::Number);
        table.push([Cell::from(&row.id)].into_iter().chain(score).chain(counts).chain([verdict(row).into()]));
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
    let cards = counted(report.cards.len() as u64, "card");
    let mut text = match (count(Verdict::Strong), count(Verdict::Weak)) {
        (0, 0) => format!("Of {cards}, none is clearly strong or weak."),
        (strong, weak) => {
            format!("Of {cards}, {strong} strong and {weak} weak. `duelsmith tune` proposes numbers for them.")
        }
    };
    let is_unsettled = |card: &&Row| card.tolerance > 0.0 && card.score.edge().abs() > card.tolerance;
    let unsettled = report.cards.iter().filter(|card| card.verdict == Verdict::Fair).filter(is_unsettled).count();
    if unsettled > 0 {
        let more = if report.subject.train_seed.is_some() { "--games and --train-games" } else { "--games" };
        text = format!("{text} More {more} may settle {} too close to call.", counted(unsettled as u64, "card"));
    }
    text
}

pub fn csv(report: &Report) -> Table {
    let mut table = Table::new([
        "id",
        "games",
        "score",
        "ci95_low",
        "ci95_high",
        "verdict",
        "play_rate",
        "player_margin",
        "tolerance",
        "reason",
    ]);
    for card in &report.cards {
        let score = [card.score.score, card.score.ci95[0], card.score.ci95[1]].map(Cell::number);
        let end = [
            card.verdict.to_string().into(),
            card.play_rate.map_or("".into(), Cell::number),
            Cell::number(card.score.player_margin.unwrap_or(0.0)),
            Cell::number(card.tolerance),
            card.reason.map_or(String::new(), |reason| reason.to_string()).into(),
        ];
        table.push([Cell::from(&card.id), Cell::number(card.games)].into_iter().chain(score).chain(end));
    }
    table
}
