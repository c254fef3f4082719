//! A review's findings and doubts as sentences, each with what to try next.

use serde::Serialize;

use crate::catalog::Catalog;
use crate::lab::Score;
use crate::lab::balance::Reason;
use crate::lab::review::drama::FAR_AHEAD;
use crate::lab::review::{EXPERT, Finding, Kind, Opinion, Report, Topic};
use crate::lab::tune;
use crate::report::lab::figures::{margin, percent};

/// Spells the command with these flags and arguments, for the set that was reviewed.
pub type Spell<'a> = &'a dyn Fn(&str, &[&str]) -> String;

/// What is said of a finding or a doubt.
#[derive(Clone, Debug, Serialize)]
pub struct Words {
    pub message: String,
    /// What to try,
    pub advice: String,
    /// and the commands, or the lines of TOML, that it ends on.
    pub next: Vec<String>,
}

/// "54.2% ±1.0".
pub fn with_margin(score: Score) -> String {
    format!("{} ±{:.1}", percent(score.score), margin(score))
}

pub fn round(share: impl Into<f64>) -> String {
    format!("{:.0}%", 100.0 * share.into())
}

pub fn finding(finding: &Finding, report: &Report, catalog: &Catalog, spell: Spell) -> Words {
    let (id, figure, limit) =
        (finding.id.as_deref().unwrap_or_default(), with_margin(finding.figure.score), round(finding.limit));
    let (message, advice, next) = match finding.kind {
        Kind::Luck => (
            format!(
                "Luck decides the games: on equal decks, good play scores only {figure} against random moves. \
                 It should reach {limit}."
            ),
            "Make the dice smaller beside the cards' numbers, or give players more to choose from, such as a larger \
             hand. Then measure again:"
                .to_owned(),
            vec![spell("sim --players learned,random", &["same-random"; 2])],
        ),
        Kind::FirstSeat => {
            let is_first = finding.figure.score.edge() > 0.0;
            let favoured = if is_first { "first" } else { "second" };
            let (advice, next) = seat_advice(catalog, is_first, spell);
            let fair = crate::report::lab::figures::band(crate::lab::review::SEAT_EDGE);
            (
                format!(
                    "The {favoured} seat has an edge: the first scores {figure} with random decks. Fair is {fair}."
                ),
                advice,
                next,
            )
        }
        Kind::Draws => {
            let at_limit = report.random_decks.as_ref().map_or(0.0, |it| it.at_round_limit as f64 / it.games as f64);
            let advice = match at_limit > finding.figure.score.score / 2.0 {
                true => {
                    "Most of them reach `max_rounds`. Raise it, or add something that ends long games. To watch one:"
                }
                false => "Most of them end before `max_rounds`. Give the cards fewer ways to tie. To watch one:",
            };
            (
                format!("{figure} of the games between random decks are drawn, which is more than {limit}."),
                advice.to_owned(),
                vec![spell("sim --seed 1 --game 1", &["random"; 2])],
            )
        }
        Kind::DecidedEarly => (
            format!(
                "Games are decided early: after {figure} of a game on equal decks, the winner's chance stays above {}.",
                round(FAR_AHEAD)
            ),
            "End games sooner, or give whoever is behind a way back. To watch one:".to_owned(),
            vec![spell("sim --seed 1 --game 1", &["same-random"; 2])],
        ),
        Kind::DominantDeck | Kind::WeakDeck => deck(finding, report, spell),
        Kind::DominantCard => (
            format!("The card `{id}` dominates: it scores {figure} in random decks, and no card should pass {limit}."),
            "Find the numbers that make it fair:".to_owned(),
            vec![spell("tune", &[id])],
        ),
        Kind::DeadCard => {
            let card = report.cards.iter().find(|card| card.row.id == id);
            let why = match card.map(|card| (card.row.reason, card.row.play_rate, card.blank)) {
                Some((Some(Reason::Unplayed), Some(rate), _)) => {
                    format!("and is played on {} of the turns when it could be", percent(rate))
                }
                Some((_, _, Some(blank))) => format!("where a card that does nothing scores {}", with_margin(blank)),
                _ => "which is below average".to_owned(),
            };
            (
                format!("The card `{id}` is dead: it scores {figure} in random decks, {why}."),
                "See whether a number can mend it; if none can, change what it does:".to_owned(),
                vec![spell("tune", &[id])],
            )
        }
    };
    let doubt = if finding.doubted { " `expert` disagrees, so confirm it first; see the doubts." } else { "" };
    Words { message: message + doubt, advice, next }
}

fn deck(finding: &Finding, report: &Report, spell: Spell) -> (String, String, Vec<String>) {
    let (id, is_dominant) = (finding.id.as_deref().unwrap_or_default(), finding.kind == Kind::DominantDeck);
    let met = report.matchups.iter().filter_map(|matchup| match [&matchup.a, &matchup.b] {
        [own, other] if own == id => Some((other.as_str(), matchup.score())),
        [other, own] if own == id => Some((other.as_str(), matchup.score().reversed())),
        _ => None,
    });
    let side = if is_dominant { 1.0 } else { -1.0 };
    let furthest = met.max_by(|a, b| (side * a.1.score).total_cmp(&(side * b.1.score)));
    let (verdict, bound, wins) =
        if is_dominant { ("dominates", "pass", "wins") } else { ("lags", "fall below", "loses") };
    let against = match furthest {
        Some((other, _)) if report.decks.len() == 2 => format!("against `{other}`"),
        Some((other, score)) => format!("against the others, and {} against `{other}`", with_margin(score)),
        None => "against the others".to_owned(),
    };
    let (figure, limit) = (with_margin(finding.figure.score), round(finding.limit));
    let why = furthest.map(|(other, _)| spell("sim --why", &[id, other]));
    (
        format!("The deck `{id}` {verdict}: it scores {figure} {against}. No deck should {bound} {limit} overall."),
        format!("See which cards it {wins} by, and swap one; or find numbers that even the decks:"),
        why.into_iter().chain([spell("tune --decks", &[])]).collect(),
    )
}

fn seat_advice(catalog: &Catalog, is_first_favoured: bool, spell: Spell) -> (String, Vec<String>) {
    let command = spell("tune --first-seat", &[]);
    if tune::has_seat_numbers(catalog) {
        return ("Find the numbers in the players' rules that even it:".to_owned(), vec![command]);
    }
    let behind = if is_first_favoured { "second" } else { "first" };
    let advice = format!(
        "Give the {behind} player a head start with a number in it, as below, and let `{command}` find its size:"
    );
    (advice, head_start(catalog, behind))
}

/// A player's table with a rule that is worth more the larger its number is.
pub fn head_start(catalog: &Catalog, player: &str) -> Vec<String> {
    let rules = match catalog.mode().has_mana() {
        true => r#"{ on = "start", add_max_hp = "head_start" }, { on = "start", add_hp = "head_start" }"#,
        false => r#"{ on = "start", carry = "head_start" }"#,
    };
    vec![format!("[player.{player}]"), "numbers = { head_start = 1 }".to_owned(), format!("rules = [{rules}]")]
}

pub fn doubt(opinion: &Opinion, spell: Spell) -> Words {
    let id = opinion.id.as_deref().unwrap_or_default();
    let (subject, command) = match opinion.topic {
        Topic::FirstSeat => {
            ("The first seat scores".to_owned(), spell("sim --players expert --games 1000", &["random"; 2]))
        }
        Topic::Deck => (format!("The deck `{id}` scores"), spell("sim --players expert --games 200", &[id])),
        Topic::Card => (format!("The card `{id}` scores"), spell("balance --players expert --games 4000", &[id])),
        Topic::PlayRate => {
            (format!("The card `{id}` has a play rate of"), spell("balance --players expert --games 4000", &[id]))
        }
    };
    let [learned, expert] = [opinion.learned, opinion.expert].map(|figure| with_margin(figure.score));
    Words {
        message: format!("{subject} {learned} with `learned` players, but {expert} with `{EXPERT}`."),
        advice: "Go by the stronger player:".to_owned(),
        next: vec![command],
    }
}
