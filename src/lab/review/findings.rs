//! What a designer would mend. A figure is a finding only if all of its interval is past a limit, so a short run finds
//! less, and nothing false.

use serde::Serialize;

use super::{CardRow, EXPERT, Figure, Report, Topic};
use crate::catalog::keywords;
use crate::lab::Score;
use crate::lab::balance::Reason;
use crate::lab::stats::Estimate;
use crate::order::Order;
use crate::outside::Player;

/// What good play must score against random play.
const LEAST_SKILL: f64 = 0.58;
/// How far from 50% a seat may score. `tune` aims at the same band.
pub const SEAT_EDGE: f64 = 0.05;
const MOST_DRAWS: f64 = 0.25;
/// How much of a game must be open.
const LEAST_OPEN: f64 = 0.2;
const MOST_FOR_A_DECK: f64 = 0.6;
const LEAST_FOR_A_DECK: f64 = 0.35;
/// How far above the fair band of `balance` a card is dominant.
const BEYOND_STRONG: f64 = 0.05;

keywords! {
    Kind {
        Luck = "luck",
        FirstSeat = "first-seat",
        Draws = "draws",
        DecidedEarly = "decided-early",
        DominantDeck = "dominant-deck",
        WeakDeck = "weak-deck",
        DominantCard = "dominant-card",
        DeadCard = "dead-card",
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub kind: Kind,
    /// The deck or the card.
    pub id: Option<String>,
    #[serde(flatten)]
    pub figure: Figure,
    /// What the whole interval is past.
    pub limit: f64,
    /// `expert` disagrees about the same seat, deck or card.
    pub doubted: bool,
    /// How far the figure has gone from the limit towards the worst that it can be, from 0 to 1.
    #[serde(skip)]
    severity: f64,
}

/// A finding if `figure` is surely past `limit`, on the side of `worst`.
fn past(kind: Kind, id: Option<&str>, figure: Figure, [limit, worst]: [f64; 2]) -> Option<Finding> {
    let is_past = figure.score.interval().iter().all(|end| (end - limit) * (worst - limit) > 0.0);
    let (id, severity) = (id.map(str::to_owned), ((figure.score.score - limit) / (worst - limit)).min(1.0));
    (is_past && figure.games > 0).then_some(Finding { kind, id, figure, limit, doubted: false, severity })
}

/// Worst first.
pub fn of(report: &Report) -> Vec<Finding> {
    let mut findings = of_the_rules(report);
    findings.extend(of_decks(report));
    findings.extend(report.cards.iter().filter_map(|card| dominant(card).or_else(|| dead(card))));
    for finding in &mut findings {
        let topics: &[Topic] = match finding.kind {
            Kind::FirstSeat => &[Topic::FirstSeat],
            Kind::DominantDeck | Kind::WeakDeck => &[Topic::Deck],
            Kind::DominantCard | Kind::DeadCard => &[Topic::Card, Topic::PlayRate],
            Kind::Luck | Kind::Draws | Kind::DecidedEarly => &[],
        };
        finding.doubted = report.disagreements().any(|it| topics.contains(&it.topic) && it.id == finding.id);
    }
    findings.order_by(|a, b| b.severity.total_cmp(&a.severity));
    findings
}

fn of_the_rules(report: &Report) -> Vec<Finding> {
    let Some(totals) = &report.random_decks else { return Vec::new() };
    let figure = |score| Figure { score, games: totals.games };
    let seat = [[0.5 + SEAT_EDGE, 1.0], [0.5 - SEAT_EDGE, 0.0]]
        .into_iter()
        .find_map(|ends| past(Kind::FirstSeat, None, figure(totals.first_seat), ends));
    let drawn = (totals.draw_rate * totals.games as f64).round() as u64;
    let draw_rate = Estimate::of_record(&[[totals.games - drawn, 0, drawn], [0; 3]]).score();
    let draws = past(Kind::Draws, None, figure(draw_rate), [MOST_DRAWS, 1.0]);
    // Where the seat or a draw settles most games, play counts for little too, but luck is not why.
    let is_settled = seat.iter().chain(&draws).any(|finding| finding.severity > 0.5);
    let early = report.drama.as_ref().filter(|_| seat.is_none()).and_then(|drama| {
        let figure = Figure { score: drama.decided_at?.share(), games: drama.games };
        past(Kind::DecidedEarly, None, figure, [LEAST_OPEN, 0.0])
    });
    [luck(report).filter(|_| !is_settled), seat, draws, early].into_iter().flatten().collect()
}

/// `learned` may only have failed to learn, so no other player must show skill either.
fn luck(report: &Report) -> Option<Finding> {
    let rung = |player, against| report.ladder.iter().find(|rung| rung.is(&player, &against)).map(|rung| rung.figure);
    let others = [rung(Player::Greedy, Player::Random)?, rung(EXPERT, Player::Learned)?];
    past(Kind::Luck, None, rung(Player::Learned, Player::Random)?, [LEAST_SKILL, 0.5])
        .filter(|_| others.iter().all(|other| other.score.interval()[0] < LEAST_SKILL))
}

/// A dominant deck pulls the others' scores down, so those are judged once it is mended.
fn of_decks(report: &Report) -> Vec<Finding> {
    let all = |kind, ends| {
        let figures = report.decks.iter().map(|it| (&it.deck, Figure { score: it.score, games: it.games }));
        figures.filter_map(|(deck, figure)| past(kind, Some(deck), figure, ends)).collect::<Vec<_>>()
    };
    let dominant = all(Kind::DominantDeck, [MOST_FOR_A_DECK, 1.0]);
    if dominant.is_empty() { all(Kind::WeakDeck, [LEAST_FOR_A_DECK, 0.0]) } else { dominant }
}

fn dominant(card: &CardRow) -> Option<Finding> {
    past(Kind::DominantCard, Some(&card.row.id), card.figure(), [0.5 + card.row.tolerance + BEYOND_STRONG, 1.0])
}

/// A card is dead if it is below average and hardly played; or if it is surely worth less than half of what an
/// average card is worth over a blank, and by the look of it less than a quarter. It spoils no game but its own.
fn dead(card: &CardRow) -> Option<Finding> {
    let below = |limit| past(Kind::DeadCard, Some(&card.row.id), card.figure(), [limit, 0.0]);
    let is_like = |blank: &Score| blank.interval()[1] < 0.5 && card.row.score.edge() <= 0.75 * blank.edge();
    let finding = match card.row.reason? {
        Reason::Unplayed => below(0.5),
        Reason::Blank | Reason::Score => below(0.5 + card.blank.filter(is_like)?.edge() / 2.0),
    };
    finding.map(|finding| Finding { severity: finding.severity / 4.0, ..finding })
}
