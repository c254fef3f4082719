//! The page of `review`.

use maud::{Markup, html};

use super::charts::{Bar, bars, heat_map};
use super::{Backdrop, page, score_bar, score_tile};
use crate::lab::balance::Verdict;
use crate::lab::review::drama::Drama;
use crate::lab::review::{CardRow, EXPERT, Figure, Report, Topic};
use crate::lab::sim::HeadToHead;
use crate::report::lab::figures::percent;
use crate::report::lab::review::{Review, Words, notes};
use crate::text::{grouped, printable};

/// From each end of the ranking.
const CARDS_SHOWN: usize = 8;

pub fn review(review: &Review, backdrop: &Backdrop) -> String {
    let report = &review.report;
    let section = |heading: &str, charts: Markup| {
        html! {
            @if let Some(note) = review.notes.iter().find(|note| note.heading == heading) {
                section { h2 { (heading) } ul { @for line in &note.lines { li { (prose(line)) } } } (charts) }
            }
        }
    };
    let body = html! {
        section.warning[!review.findings.is_empty()] {
            h2 { (review.summary()) }
            ol.findings {
                @for finding in &review.findings { li { b { (finding.facts.kind) } " " (entry(&finding.words)) } }
            }
        }
        @if !review.doubts.is_empty() {
            section {
                h2 { "Doubts: where a stronger player sees it otherwise" }
                ul.findings { @for doubt in &review.doubts { li { (entry(&doubt.words)) } } }
            }
        }
        p.note { "The rest is for information. ± is a 95% margin in points, and a draw counts as half a win." }
        div.columns {
            div {
                (section(notes::SKILL, skill(report)))
                (section(notes::DRAMA, html! { @if let Some(it) = &report.drama { (curves(it)) (decisions(it)) } }))
                (section(notes::OPINION, opinions(report)))
            }
            div { (section(notes::DECKS, decks(report))) (section(notes::CARDS, cards(report, backdrop))) }
        }
    };
    page("Design review", (&report.subject, backdrop.source), (report.partial, &report.timing), body)
}

/// What stands between backticks is code.
fn prose(text: &str) -> Markup {
    html! { @for (at, part) in printable(text).split('`').enumerate() { @if at % 2 == 1 { code { (part) } } @else { (part) } } }
}

fn entry(words: &Words) -> Markup {
    html! {
        (prose(&words.message))
        div.note { (prose(&words.advice)) }
        pre { @for line in &words.next { (printable(line)) "\n" } }
    }
}

fn chart(noun: &str, figures: impl Iterator<Item = (String, Figure)>) -> Markup {
    let rows: Vec<Bar> = figures.map(|(name, it)| score_bar(&name, it.score, vec![grouped(it.games)])).collect();
    html! { @if !rows.is_empty() { (bars([noun, "score"], &["games"], &rows, 0.5)) } }
}

fn skill(report: &Report) -> Markup {
    let rungs = report.ladder.iter().map(|rung| (format!("{} over {}", rung.player, rung.against), rung.figure));
    let deck = report.better_deck.map(|figure| ("the better deck".to_owned(), figure));
    let seat = report.random_decks.as_ref().map(|it| Figure { score: it.first_seat, games: it.games });
    chart("edge", rungs.chain(deck).chain(seat.map(|figure| ("the first seat".to_owned(), figure))))
}

fn curves(drama: &Drama) -> Markup {
    let points = |curve: &[f64]| {
        let step = 100.0 / (curve.len() - 1).max(1) as f64;
        let point = |(turn, chance): (usize, &f64)| format!("{:.1},{:.1}", step * turn as f64, 100.0 - 100.0 * chance);
        curve.iter().enumerate().map(point).collect::<Vec<_>>().join(" ")
    };
    html! {
        p.note {
            "The first seat's win chance from the start of a game to its end, with 100% at the top. "
            span.legend.high { "It won" } " " span.legend.low { "It did not" }
        }
        div.curves {
            @for (curve, number) in drama.curves.iter().zip(1..) {
                svg.high[curve.last() == Some(&1.0)] viewBox="0 0 100 100" preserveAspectRatio="none" role="img" {
                    title { "Game " (number) }
                    line x1="0" y1="50" x2="100" y2="50" {}
                    polyline points=(points(curve)) {}
                }
            }
        }
    }
}

fn decisions(drama: &Drama) -> Markup {
    let tallest = drama.decided_by_tenth.into_iter().fold(0.0, f64::max);
    html! {
        @if tallest > 0.0 {
            p.note { "Games by how much of them was over when they were decided; the tallest column is " (percent(tallest)) " of all." }
            div.histogram {
                @for (share, tenth) in drama.decided_by_tenth.into_iter().zip(1..) {
                    div {
                        i style={ "height:" (format!("{:.1}%", 100.0 * share / tallest)) } title=(percent(share)) {}
                        span { (10 * tenth) "%" }
                    }
                }
            }
        }
    }
}

fn decks(report: &Report) -> Markup {
    let order: Vec<usize> = report.decks.iter().map(|deck| deck.index).collect();
    let mut names = vec![String::new(); order.iter().max().map_or(0, |last| last + 1)];
    report.decks.iter().for_each(|deck| names[deck.index].clone_from(&deck.deck));
    let cells = HeadToHead::matrix(names.len(), report.matchups.iter().map(|matchup| &matchup.result));
    html! {
        (chart("deck", report.decks.iter().map(|it| (it.deck.clone(), Figure { score: it.score, games: it.games }))))
        @if order.len() > 2 {
            p.note.caption { "The score of each row against each column." }
            (heat_map(&names, [&order, &order], |row, column| cells[row][column].map(score_tile)))
        }
    }
}

fn cards(report: &Report, backdrop: &Backdrop) -> Markup {
    let is_shown = |&(at, card): &(usize, &CardRow)| {
        at < CARDS_SHOWN || at + CARDS_SHOWN >= report.cards.len() || card.row.verdict != Verdict::Fair
    };
    let bar = |(_, CardRow { row, .. }): (usize, &CardRow)| Bar {
        is_clear: row.verdict != Verdict::Fair,
        picture: backdrop.pictures.get(&row.id).cloned(),
        tolerance: row.tolerance,
        ..score_bar(&row.id, row.score, vec![row.play_rate.map(percent).unwrap_or_default()])
    };
    let rows: Vec<Bar> = report.cards.iter().enumerate().filter(is_shown).map(bar).collect();
    html! {
        p.note { "The best and the worst. The shaded band is what is fair." }
        (bars(["card", "score"], &["played"], &rows, 0.5))
    }
}

fn opinions(report: &Report) -> Markup {
    let scores = report.second_opinions.iter().filter(|it| matches!(it.topic, Topic::FirstSeat | Topic::Deck));
    let both = scores.flat_map(|opinion| {
        let name = opinion.id.as_deref().unwrap_or("the first seat");
        [(format!("{name}, learned"), opinion.learned), (format!("{name}, {EXPERT}"), opinion.expert)]
    });
    chart("as played by", both)
}
