//! The cards and endings of `sim --why`.

use super::figures::{self, margin, paragraph, with_interval};
use super::sim::{names, remarks};
use crate::battle::EndReason;
use crate::catalog::ModeKind;
use crate::lab::Score;
use crate::lab::why::{Card, Figure, Report};
use crate::report::{Cell, Table};
use crate::text::{counted, grouped};

const NO_FIGURE: &str = "·";

pub fn text(report: &Report) -> String {
    let Some(matchup) = report.sim.matchups.first() else { return "No game was finished.".to_owned() };
    let names = names(&report.sim);
    let mut parts = Vec::new();
    for (side, score) in [matchup.score(), matchup.score().reversed()].into_iter().enumerate() {
        let table = cards(report.cards.iter().filter(|card| card.side == side)).for_people();
        parts.push(format!("{} scores {} against {}\n{table}", names[side], with_interval(score), names[1 - side]));
    }
    parts.push(legend(report.sim.subject.mode));
    parts.push(paragraph(
        "Only `adds` weighs a card against doing without it, and it is the learned model's estimate. The other \
         columns are correlations: long games draw more cards, and a card may be played because its side is \
         already ahead. To test a cause, change the card with `duelsmith compare`.",
    ));
    parts.push(format!("How the {} ended\n{}", counted(matchup.games, "game"), endings(report, &names).for_people()));
    parts.extend(remarks(&report.sim).iter().map(|remark| paragraph(remark)));
    parts.push(figures::speed(&report.sim.timing));
    parts.join("\n\n")
}

fn cards<'a>(cards: impl Iterator<Item = &'a Card>) -> Table {
    let mut table = Table::new(["card", "adds", "drawn", "played", "stays", "damage", "kills"]);
    let score = |score: Option<Score>| {
        let shown = score.map(|score| format!("{:.0} ±{:.0}", 100.0 * score.score, margin(score).ceil()));
        Cell::Number(shown.unwrap_or(NO_FIGURE.to_owned()))
    };
    for card in cards {
        let name = match card.copies {
            Some(0) => format!("{} (made)", card.id),
            None | Some(1) => card.id.clone(),
            Some(copies) => format!("{} ×{copies}", card.id),
        };
        let damage_decimals = usize::from(card.damage.is_some_and(|damage| damage.mean < 10.0));
        table.push([
            name.into(),
            cell(card.win_chance_added, 100.0, 1),
            score(card.when_drawn),
            score(card.when_played),
            cell(card.stays_in_hand, 100.0, 0),
            cell(card.damage, 1.0, damage_decimals),
            cell(card.kills, 1.0, 2),
        ]);
    }
    table
}

/// "12.3 ±0.4", with the margin rounded up.
fn cell(figure: Option<Figure>, scale: f64, decimals: usize) -> Cell {
    let step = 10f64.powi(decimals as i32);
    Cell::Number(match figure {
        None => NO_FIGURE.to_owned(),
        Some(figure) if figure.ci95 == [0.0; 2] => "0".to_owned(),
        Some(figure) => {
            // Adding 0 turns -0 into 0.
            let (mean, margin) = ((scale * figure.mean * step).round() + 0.0, (scale * figure.margin() * step).ceil());
            format!("{:.decimals$} ±{:.decimals$}", mean / step, margin / step)
        }
    })
}

fn legend(mode: ModeKind) -> String {
    let adds = if mode.has_sealed_picks() { "over the best other pick" } else { "over not having it" };
    let [stays, damage, kills] = match mode.has_sealed_picks() {
        true => ["% of its hands in which another card was picked", "dealt in its rounds", "rounds that it won"],
        false => ["% of its draws that were never played", "hp taken from the enemy", "enemy monsters finished off"],
    };
    format!(
        "adds    points of win chance when it is played, {adds}\n\
         drawn   the deck's score in % in the games in which it was drawn\n\
         played  the same for the games in which it was played\n\
         stays   {stays}\n\
         damage  {damage}, per game\n\
         kills   {kills}, per game\n\
         ±       the 95% margin"
    )
}

fn endings(report: &Report, names: &[String]) -> Table {
    let mut table = Table::new(["winner", "because", "games", "%", "rounds"]);
    for ending in &report.endings {
        let who = if ending.side.is_some() { "the loser" } else { "both" };
        let because = match ending.reason {
            EndReason::NoCards => format!("{who} had no cards left"),
            EndReason::NoMonsters => format!("{who} had no monsters left"),
            EndReason::NoLife => format!("{who} had no hp left"),
            EndReason::RoundLimit => "the round limit was reached".to_owned(),
            EndReason::Conceded | EndReason::Forfeit => format!("{who} gave up"),
            EndReason::Card => "a rule gave the win".to_owned(),
        };
        table.push([
            ending.side.map_or("(a draw)", |side| names[side].as_str()).into(),
            because.into(),
            Cell::Number(grouped(ending.games)),
            cell(ending.share, 100.0, 1),
            cell(ending.rounds, 1.0, 1),
        ]);
    }
    table
}

/// A row for each card. Each figure is followed by its whole margin.
pub fn csv(report: &Report) -> Table {
    let figures = ["when_drawn", "when_played", "stays_in_hand", "damage", "kills", "win_chance_added"];
    let headers = ["deck", "id", "games", "games_drawn", "games_played"].map(String::from).into_iter();
    let mut table =
        Table::new(headers.chain(figures.iter().flat_map(|key| [(*key).to_owned(), format!("{key}_margin")])));
    let names = names(&report.sim);
    for card in &report.cards {
        let scores = [card.when_drawn, card.when_played].map(|it| it.map(|it| [it.score, margin(it) / 100.0]));
        let means = [card.stays_in_hand, card.damage, card.kills, card.win_chance_added]
            .map(|it| it.map(|it| [it.mean, it.margin()]));
        let cells = |pair: Option<[f64; 2]>| pair.map_or(["", ""].map(Cell::number), |pair| pair.map(Cell::number));
        let start = [Cell::from(&names[card.side]), Cell::from(&card.id)].into_iter();
        let counts = [card.games, card.games_drawn, card.games_played].map(Cell::number);
        table.push(start.chain(counts).chain(scores.into_iter().chain(means).flat_map(cells)));
    }
    table
}
