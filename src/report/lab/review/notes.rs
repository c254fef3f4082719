//! The figures of a review that inform, and ask for no change.

use super::wording::{Spell, round, with_margin};
use crate::lab::balance::Verdict;
use crate::lab::review::drama::{Drama, FAR_AHEAD, LEADING, STAKE};
use crate::lab::review::{EXPERT, Finding, Report, Topic};
use crate::order::Order;
use crate::report::lab::figures::{margin, percent};
use crate::text::counted;

const MOST_NAMED: usize = 6;
/// In points. Agreement within more than this confirms nothing.
const WIDEST_MARGIN: f64 = 20.0;

/// Some sentences under a heading.
#[derive(Clone, Debug)]
pub struct Note {
    pub heading: &'static str,
    pub lines: Vec<String>,
}

pub const SKILL: &str = "Skill and luck";
pub const DRAMA: &str = "Drama, on equal decks";
pub const CARDS: &str = "Cards";
pub const DECKS: &str = "Decks";
pub const OPINION: &str = "Second opinion";

pub fn of(report: &Report, findings: &[Finding], spell: Spell) -> Vec<Note> {
    let notes = [
        (SKILL, skill(report)),
        (DRAMA, report.drama.as_ref().map(drama).unwrap_or_default()),
        (CARDS, cards(report, findings, spell)),
        (DECKS, decks(report, spell)),
        (OPINION, opinion(report)),
    ];
    notes.into_iter().filter(|(_, lines)| !lines.is_empty()).map(|(heading, lines)| Note { heading, lines }).collect()
}

fn skill(report: &Report) -> Vec<String> {
    let rungs = report.ladder.iter().map(|rung| {
        format!(
            "On equal decks `{}` scores {} against `{}`.",
            rung.player,
            with_margin(rung.figure.score),
            rung.against
        )
    });
    let decks = report
        .better_deck
        .map(|deck| format!("The better of two random decks typically scores {}.", with_margin(deck.score)));
    let seat = report.random_decks.as_ref().map(|totals| {
        format!(
            "The first seat scores {}, and {} are draws.",
            with_margin(totals.first_seat),
            percent(totals.draw_rate)
        )
    });
    rungs.chain(decks).chain(seat).collect()
}

fn drama(drama: &Drama) -> Vec<String> {
    let (changes, ahead) = (drama.lead_changes, round(FAR_AHEAD));
    let lines = [
        drama.comebacks.map(|share| {
            format!(
                "{} of wins are comebacks, from a chance of {} or less.",
                with_margin(share.share()),
                round(1.0 - FAR_AHEAD)
            )
        }),
        Some(format!(
            "The lead (a chance of {}) changes hands {:.2} ±{:.2} times a game.",
            round(LEADING),
            changes.mean,
            changes.margin
        )),
        drama
            .decided_at
            .map(|at| format!("The winner stays above {ahead} after {} of the game.", with_margin(at.share()))),
        Some(format!(
            "{} of turns hold a choice worth {:.0} points of win chance or more.",
            with_margin(drama.choices_that_matter.share()),
            100.0 * STAKE
        )),
    ];
    lines.into_iter().flatten().collect()
}

fn cards(report: &Report, findings: &[Finding], spell: Spell) -> Vec<String> {
    let [best, .., worst] = &report.cards[..] else { return Vec::new() };
    let [best, worst] = [best, worst].map(|card| format!("`{}` at {}", card.row.id, with_margin(card.row.score)));
    let mut lines = vec![format!("In random decks they range from {best} to {worst}.")];
    for verdict in [Verdict::Strong, Verdict::Weak] {
        let is_found = |id: &str| findings.iter().any(|finding| finding.id.as_deref() == Some(id));
        let rows = report.cards.iter().map(|card| &card.row).filter(|row| row.verdict == verdict && !is_found(&row.id));
        let ids: Vec<String> = rows.map(|row| format!("`{}`", row.id)).collect();
        let more = match ids.len().saturating_sub(MOST_NAMED) {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        let named = ids[..ids.len().min(MOST_NAMED)].join(", ");
        lines.extend((!ids.is_empty()).then(|| format!("Somewhat {verdict}: {named}{more}.")));
    }
    lines.push(format!("`{}` ranks them all.", spell("balance", &[])));
    lines
}

fn decks(report: &Report, spell: Spell) -> Vec<String> {
    let mut lines = Vec::new();
    if let [best, .., worst] = &report.decks[..] {
        let [best, worst] = [best, worst].map(|deck| format!("`{}` at {}", deck.deck, with_margin(deck.score)));
        lines.push(format!("Against each other they range from {best} to {worst}."));
    }
    match &report.best_deck {
        Some(best) => {
            let copies = best.deck.chunk_by(|one, other| one == other).map(|copies| match copies.len() {
                1 => format!("`{}`", copies[0]),
                count => format!("{count} `{}`", copies[0]),
            });
            let against = if best.against == ["random"] { "random decks" } else { "the set's decks" };
            lines.push(format!(
                "The best deck of a short search scores {} against {against}: {}.",
                with_margin(best.figure.score),
                copies.collect::<Vec<_>>().join(", ")
            ));
            lines.push(format!(
                "`{}` searches further.",
                spell("optimize", if best.against == ["random"] { &["random"] } else { &[] })
            ));
        }
        None if report.partial => {}
        None => lines.push("There were too few games to search for the best deck; raise --effort.".to_owned()),
    }
    lines
}

/// Agreement says only as much as the margins allow, so they are told.
fn opinion(report: &Report) -> Vec<String> {
    let topics = [
        (Topic::FirstSeat, "the first seat's score"),
        (Topic::Deck, "deck score"),
        (Topic::Card, "card score"),
        (Topic::PlayRate, "play rate"),
    ];
    let line = |(topic, noun): (Topic, &str)| {
        let opinions = report.second_opinions.iter().filter(|opinion| opinion.topic == topic);
        let mut margins: Vec<f64> = opinions.clone().map(|opinion| margin(opinion.expert.score)).collect();
        margins.order_by(f64::total_cmp);
        let (usual, doubts) = (margins.get(margins.len() / 2)?, opinions.filter(|opinion| opinion.disagree).count());
        if doubts == 0 && *usual > WIDEST_MARGIN {
            return Some(format!(
                "`{EXPERT}` had too few games to confirm {}.",
                if topic == Topic::FirstSeat { noun.to_owned() } else { format!("a {noun}") }
            ));
        }
        let what = match (topic, doubts) {
            (Topic::FirstSeat, 0) => format!("agrees on {noun}"),
            (Topic::FirstSeat, _) => format!("disagrees on {noun}"),
            (_, 0) => format!("agrees on {}", counted(margins.len() as u64, noun)),
            _ => format!("disagrees on {doubts} of {}", counted(margins.len() as u64, noun)),
        };
        Some(format!("`{EXPERT}` {what}, measured to about ±{usual:.0}."))
    };
    topics.into_iter().filter_map(line).collect()
}
