//! Each report as one page, which needs no other file and runs no script.

mod charts;
mod review;

use std::collections::BTreeMap;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::figures::{self, interval, margin, percent, signed, with_interval};
use crate::lab::balance::{self, Verdict};
use crate::lab::sim::{self, Totals};
use crate::lab::{Score, Subject, Timing, compare};
use crate::order::Order;
use crate::text::{grouped, printable};
use charts::{Bar, Tile, bars, heat_map, lengths};
pub use review::review;

/// Scores this far from 50% get the deepest colour.
const FULL_EDGE: f64 = 0.3;

/// What a page shows beside its report.
pub struct Backdrop<'a> {
    /// Where the set came from.
    pub source: &'a str,
    /// A `data:` URL for each card that has an image, by id.
    pub pictures: &'a BTreeMap<String, String>,
}

pub fn sim(report: &sim::Report, backdrop: &Backdrop) -> String {
    let (names, cells) = (super::sim::names(report), report.matrix());
    let order: Vec<usize> = report.standings.iter().map(|standing| standing.index).collect();
    let (rows, columns) = axes(order, report.gauntlet);
    let standings = report.standings.iter().map(|standing| {
        let share = report.equilibrium.as_ref().map(|shares| percent(shares[standing.index].share));
        score_bar(&names[standing.index], standing.score, share.into_iter().collect())
    });
    let extra: &[&str] = if report.equilibrium.is_some() { &["equilibrium"] } else { &[] };
    let body = html! {
        (key_figures(totals(&report.subject, &report.totals)))
        @for remark in super::sim::remarks(report) { p.remark { (printable(&remark)) } }
        div.columns {
            section {
                h2 { "Matchups" }
                p.note { "The score of each row against each column, in % with its 95% margin." }
                (heat_map(&names, [&rows, &columns], |row, column| cells[row][column].map(score_tile)))
            }
            div {
                section {
                    h2 { "Standings" }
                    p.note {
                        "Each deck's mean over its matchups."
                        @if !extra.is_empty() { " Equilibrium is how often players who pick well would bring it." }
                    }
                    (bars(["deck", "score"], extra, &standings.collect::<Vec<_>>(), 0.5))
                }
                (lengths(&[("", &report.totals)]))
            }
        }
    };
    page("Decks against decks", (&report.subject, backdrop.source), (report.partial, &report.timing), body)
}

pub fn balance(report: &balance::Report, backdrop: &Backdrop) -> String {
    let bar = |noun: &str, row: &balance::Row| {
        let notes =
            vec![grouped(row.games), row.play_rate.map(percent).unwrap_or_default(), super::balance::verdict(row)];
        let is_clear = row.verdict != Verdict::Fair;
        let picture = backdrop.pictures.get(&row.id).filter(|_| noun == "card").cloned();
        Bar { is_clear, picture, tolerance: row.tolerance, ..score_bar(&row.id, row.score, notes) }
    };
    let ranking = |(noun, rows): (&str, &[balance::Row])| {
        let rows: Vec<Bar> = rows.iter().filter(|row| row.games > 0).map(|row| bar(noun, row)).collect();
        html! {
            @if !rows.is_empty() {
                section {
                    h2 { "By " (noun) }
                    @if noun == "card" {
                        p.note { (super::balance::method(report)) " " (super::balance::scales(report)) " The shaded band is what is fair." }
                    }
                    (bars([noun, "score"], &["games", "played", "verdict"], &rows, 0.5))
                }
            }
        }
    };
    let [cards, groups @ ..] = report.lists();
    let body = html! {
        (key_figures(totals(&report.subject, &report.totals)))
        p.remark {
            @for (at, part) in super::balance::summary(report).split('`').enumerate() {
                @if at % 2 == 1 { code { (part) } } @else { (part) }
            }
        }
        div.columns {
            (ranking(cards))
            div {
                (card_matchups(report))
                section {
                    h2 { "Pairs" }
                    @match super::balance::pairs(report) {
                        Ok(pairs) => {
                            p.note { "Cards that do better together than their own scores explain." }
                            (charts::table(super::balance::PAIR_HEADERS, &pairs))
                        }
                        Err(reason) => p.note { (reason) },
                    }
                }
                @for group in groups { (ranking(group)) }
                (lengths(&[("", &report.totals)]))
            }
        }
    };
    page("What each card is worth", (&report.subject, backdrop.source), (report.partial, &report.timing), body)
}

fn card_matchups(report: &balance::Report) -> Markup {
    let mut names: Vec<String> = Vec::new();
    for card in report.card_matchups.iter().flat_map(|meeting| [&meeting.a, &meeting.b]) {
        names.extend((!names.contains(card)).then(|| card.clone()));
    }
    let score = |a: usize, b: usize| {
        report.card_matchups.iter().find(|it| it.a == names[a] && it.b == names[b]).map(|meeting| meeting.score())
    };
    let tile = |row, column| score(row, column).or(score(column, row).map(Score::reversed)).map(score_tile);
    let order: Vec<usize> = (0..names.len()).collect();
    html! {
        @if !names.is_empty() {
            section {
                h2 { "Matchups" }
                p.note { "The cards that stand out most: how players with the row's card scored against players with the column's, in %." }
                (heat_map(&names, [&order, &order], tile))
            }
        }
    }
}

pub fn compare(report: &compare::Report, backdrop: &Backdrop) -> String {
    let names = super::compare::names(report);
    let mut cells = vec![vec![None; names.len()]; names.len()];
    for matchup in &report.matchups {
        let [a, b] = matchup.pair;
        (cells[a][b], cells[b][a]) = (Some(matchup.shift), Some(matchup.shift.reversed()));
    }
    let largest = report.matchups.iter().map(|matchup| matchup.shift.change.abs()).fold(0.05, f64::max);
    let tile = |shift: compare::Shift| Tile {
        figure: if shift.is_exact() { "0".to_owned() } else { signed(shift.change) },
        detail: format!("{:.0} → {:.0}", 100.0 * shift.before, 100.0 * shift.after),
        tip: format!("{} points ({})", signed(shift.change), super::compare::interval(shift)),
        heat: shift.change / largest,
    };
    let bar = |name: String, shift: compare::Shift| Bar {
        name,
        picture: None,
        value: shift.change,
        interval: shift.interval(),
        tolerance: 0.0,
        is_clear: shift.exceeds(0.0),
        figures: [signed(shift.change), super::compare::interval(shift)],
        notes: vec![percent(shift.before), percent(shift.after)],
    };
    let decks: Vec<Bar> = report.standings.iter().map(|it| bar(names[it.index].clone(), it.shift)).collect();
    let measured = report.matchups.iter().filter(|matchup| !matchup.shift.is_exact());
    let mut matchups: Vec<Bar> =
        measured.map(|it| bar(it.pair.map(|deck| &*names[deck]).join(" – "), it.shift)).collect();
    matchups.order_by(|a, b| b.value.total_cmp(&a.value));
    let (rows, columns) = axes(report.standings.iter().map(|standing| standing.index).collect(), report.gauntlet);
    let body = html! {
        (key_figures(super::compare::totals(report).collect()))
        @for warning in &report.warnings { p.remark.warning { "Warning: " (printable(warning)) } }
        p.remark { (super::compare::summary(report)) }
        div.columns {
            div {
                section {
                    h2 { "What changed" }
                    ul { @for it in &report.differences { li { (printable(&super::compare::difference(it))) } } }
                    @if report.differences.is_empty() { p.note { "Nothing." } }
                }
                section {
                    h2 { "Matchups" }
                    p.note { "The change in each row's score against each column, in points. Beneath it are the scores before and after." }
                    (heat_map(&names, [&rows, &columns], |row, column| cells[row][column].map(tile)))
                }
                (lengths(&[("before", &report.totals_before), ("after", &report.totals_after)]))
            }
            div {
                section { h2 { "By deck" } (bars(["deck", "change"], &["before", "after"], &decks, 0.0)) }
                @if !matchups.is_empty() {
                    section {
                        h2 { "By matchup" }
                        p.note { "For the deck named first." }
                        (bars(["decks", "change"], &["before", "after"], &matchups, 0.0))
                    }
                }
            }
        }
    };
    page("Before and after", (&report.subject, backdrop.source), (report.partial, &report.timing), body)
}

/// The decks of a heat map's rows and columns.
fn axes(order: Vec<usize>, gauntlet: bool) -> (Vec<usize>, Vec<usize>) {
    if gauntlet { order.into_iter().partition(|&deck| deck == 0) } else { (order.clone(), order) }
}

fn score_tile(score: Score) -> Tile {
    Tile {
        figure: format!("{:.1}", 100.0 * score.score),
        detail: format!("±{:.1}", margin(score)),
        tip: with_interval(score),
        heat: score.edge() / FULL_EDGE,
    }
}

fn score_bar(name: &str, score: Score, notes: Vec<String>) -> Bar {
    let [low, high] = score.interval();
    Bar {
        name: name.to_owned(),
        picture: None,
        value: score.score,
        interval: [low, high],
        tolerance: 0.0,
        is_clear: low > 0.5 || high < 0.5,
        figures: [percent(score.score), interval([low, high])],
        notes,
    }
}

fn totals(subject: &Subject, totals: &Totals) -> Vec<(&'static str, String)> {
    let mut figures = vec![
        ("Games", grouped(totals.games)),
        ("Draws", percent(totals.draw_rate)),
        ("Game length", format!("{:.1} rounds", totals.mean_rounds)),
    ];
    figures.extend((!subject.mode.has_sealed_picks()).then(|| ("First mover", percent(totals.first_seat.score))));
    figures
}

fn key_figures(figures: Vec<(&str, String)>) -> Markup {
    html! { dl.figures { @for (name, figure) in figures { div { dt { (name) } dd { (figure) } } } } }
}

fn page(title: &str, (subject, source): (&Subject, &str), (partial, timing): (bool, &Timing), body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (printable(&subject.set)) ": " (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header {
                    h1 { (title) }
                    p.note { "Set " b { (printable(&subject.set)) } ", " (printable(&figures::players(subject))) ", seed " (subject.seed) }
                }
                @if partial { p.remark.warning { (figures::PARTIAL) } }
                (body)
                footer.note {
                    "Made by duelsmith " (env!("CARGO_PKG_VERSION")) " from " (printable(source))
                    " (content " (printable(&subject.content_hash)) "). " (figures::speed(timing)) "."
                }
            }
        }
    };
    page.into_string()
}
