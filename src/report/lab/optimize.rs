//! The deck that `optimize` found.

use super::figures::{self, paragraph, percent, with_interval};
use super::sim::results;
use crate::catalog::Catalog;
use crate::lab::Score;
use crate::lab::optimize::Report;
use crate::order::Order;
use crate::report::cards::CardList;
use crate::report::{Cell, Table};
use crate::text::{counted, grouped};

/// `next` says how to use the deck.
pub fn text(report: &Report, catalog: &Catalog, next: &str) -> String {
    if report.finalists.is_empty() && report.score.is_none() {
        return "The first heat was not finished, so no deck leads yet.".to_owned();
    }
    let cards = cards(report, catalog);
    let title =
        if report.score.is_some() { "The best deck found" } else { "The deck that led when the search was stopped" };
    let mut parts = vec![format!("{title}\n{}", cards.for_people())];
    if let (Some(score), Some(ci95)) = (report.score, report.ci95) {
        let table = results(report.matchups.iter().map(|matchup| (&matchup.b, matchup))).for_people();
        parts.push(format!(
            "It scores {} on a seed that the search never used\n{table}",
            with_interval(Score { score, ci95, player_margin: report.player_margin })
        ));
    }
    if report.finalists.len() > 1 {
        let mut table = Table::new(["the finalists", "score", "games"]);
        for (finalist, rank) in report.finalists.iter().zip(0..) {
            let deck = if rank == 0 { "the deck above".to_owned() } else { changes(&report.deck, &finalist.deck) };
            table.push([
                deck.into(),
                Cell::Number(percent(finalist.search_score)),
                Cell::Number(grouped(finalist.games)),
            ]);
        }
        parts.push(format!("Scores during the search, which luck flatters\n{}", table.for_people()));
    }
    parts.push(paragraph(&summary(report)));
    parts.push(next.to_owned());
    parts.push(figures::speed(&report.timing));
    parts.join("\n\n")
}

/// Where cards have a cost, as a curve, with a row for all copies of a card.
fn cards(report: &Report, catalog: &Catalog) -> Table {
    let mut cards = CardList::of(catalog, report.deck.iter().filter_map(|id| catalog.cards.find(id))).cards;
    let has_mana = catalog.mode().has_mana();
    let headers = ["card", "name", "type"].into_iter().chain(["cost", "copies"].into_iter().filter(|_| has_mana));
    let mut table = Table::new(headers);
    cards.order_by_key(|card| card.cost);
    for copies in cards.chunk_by(|one, next| has_mana && one.id == next.id) {
        let card = &copies[0];
        let figures = card.cost.into_iter().flat_map(|cost| [Cell::number(cost), Cell::number(copies.len())]);
        table.push([&card.id, &card.name, &card.type_line()].map(Cell::from).into_iter().chain(figures));
    }
    table
}

/// "smith for diver".
fn changes(best: &[String], other: &[String]) -> String {
    let only_in = |one: &[String], other: &[String]| {
        let copies = |deck: &[String], card| deck.iter().filter(|&held| held == card).count();
        let surplus = one.iter().enumerate().filter(|&(at, card)| copies(&one[..at], card) >= copies(other, card));
        surplus.map(|(_, card)| card.as_str()).collect::<Vec<_>>().join(", ")
    };
    match only_in(other, best) {
        new if new.is_empty() => {
            let last_moved = best.iter().zip(other).rposition(|(one, other)| one != other).unwrap_or(0);
            format!("in the order {}", other[..=last_moved].join(", "))
        }
        new => format!("with {new} for {}", only_in(best, other)),
    }
}

fn summary(report: &Report) -> String {
    let tried = report.decks_tried as u64;
    match report.decks_possible {
        ..=1.0 => "The pool allows only this deck.".to_owned(),
        possible if possible <= tried as f64 => format!("All {} were in the race.", counted(tried, "possible deck")),
        possible => format!(
            "The search tried {} of {} possible decks, so another --seed or more --games may find a better one.",
            grouped(tried),
            if possible < 1e12 { grouped(possible as u64) } else { format!("about 10^{:.0}", possible.log10()) }
        ),
    }
}

/// It reads back as a deck list.
pub fn csv(report: &Report) -> Table {
    let mut table = Table::new(["id", "deck_score", "ci95_low", "ci95_high"]);
    let figures = [report.score, report.ci95.map(|ends| ends[0]), report.ci95.map(|ends| ends[1])];
    for card in &report.deck {
        table.push([Cell::from(card)].into_iter().chain(figures.map(|figure| figure.map_or("".into(), Cell::number))));
    }
    table
}
