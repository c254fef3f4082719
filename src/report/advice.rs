//! Advice on a position, and the review of a battle.

use serde::Serialize;

use super::{Cell, Table};
use crate::battle::{Move, Seat, Slot};
use crate::bot::learned::Advice;
use crate::catalog::Catalog;
use crate::game::State;
use crate::text::{counted, printable};

/// A move that gives up this much of the win chance is a mistake. Less may well be the adviser's own error.
const MISTAKE: f64 = 0.1;
const BAR: usize = 20;

#[derive(Clone, Debug, Serialize)]
pub struct AdvisedMove {
    #[serde(rename = "move")]
    pub made: Move,
    pub names: String,
    pub win_chance: f64,
    pub wins_in: Option<u32>,
}

impl AdvisedMove {
    /// `state` is the mover's view.
    pub fn all(catalog: &Catalog, state: &State, advice: &[Advice]) -> Vec<AdvisedMove> {
        let named = |&Advice { made, win_chance, wins_in }: &Advice| AdvisedMove {
            made,
            names: names_in(catalog, state, made),
            win_chance: rounded(win_chance.into()),
            wins_in,
        };
        advice.iter().map(named).collect()
    }

    /// "63%", "wins in 2".
    pub fn prospect(&self) -> String {
        match self.wins_in {
            Some(1) => "wins now".to_owned(),
            Some(moves) => format!("wins in {moves}"),
            None => percent(self.win_chance.min(0.99)),
        }
    }

    /// "attack a1 b2 (Wolf on Imp)".
    pub fn in_full(&self) -> String {
        if self.names.is_empty() { self.made.to_string() } else { format!("{} ({})", self.made, self.names) }
    }
}

fn rounded(chance: f64) -> f64 {
    (chance * 1e4).round() / 1e4
}

fn percent(chance: f64) -> String {
    format!("{:.0}%", 100.0 * chance)
}

/// The cards of a move, with its option or ability: "Wolf on Imp", "Hex: Enthrall on Imp".
pub fn names_in(catalog: &Catalog, state: &State, made: Move) -> String {
    let definition = |slot: Slot| match slot.is_player() {
        true => Some(&catalog.players[slot.origin() as usize]),
        false => Some(&catalog.cards[catalog.cards.find(&state.cards.get(&slot)?.id)?]),
    };
    let name = |slot: Slot| match definition(slot) {
        _ if slot.is_player() => format!("player {slot}"),
        card => card.map_or(slot.to_string(), |card| card.name.clone()),
    };
    let choice =
        || Some(definition(made.card()?)?.choices(made.step()?).get(usize::from(made.choice_index()))?.name.clone());
    let card = Vec::from_iter(made.card().filter(|card| !card.is_player()).map(name).into_iter().chain(choice()));
    let parts = [card.join(": "), Vec::from_iter(made.targets().map(name)).join(" and ")];
    let names = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" on ");
    Vec::from_iter(printable(&names).split_whitespace()).join(" ")
}

#[derive(Debug, Serialize)]
pub struct Counsel {
    pub set: String,
    pub seed: String,
    /// The number of the move to be made, from 1.
    pub at: usize,
    pub seat: Seat,
    /// In a replay, the move that was made.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played: Option<Move>,
    pub moves: Vec<AdvisedMove>,
}

impl Counsel {
    pub fn table(&self) -> Table {
        let mut table = Table::new(["move", "names", "win_chance", "wins_in"]);
        for it in &self.moves {
            let wins_in = Cell::number(it.wins_in.map(|moves| moves.to_string()).unwrap_or_default());
            table.push([it.made.to_string().into(), it.names.as_str().into(), Cell::number(it.win_chance), wins_in]);
        }
        table
    }

    pub fn for_people(&self) -> String {
        let mut table = Table::new(["Move", "Cards", "Win chance"]);
        for it in &self.moves {
            let mark = if self.played == Some(it.made) { " (played)" } else { "" };
            table.push([format!("{}{mark}", it.made).into(), it.names.as_str().into(), Cell::number(it.prospect())]);
        }
        let Counsel { set, seed, at, seat, .. } = self;
        format!("Set {set}, seed {seed}. Move {at} is {seat}'s; from what {seat} may know:\n{}", table.for_people())
    }
}

#[derive(Debug, Serialize)]
pub struct ReviewedMove {
    at: usize,
    round: u32,
    seat: Seat,
    #[serde(flatten)]
    played: AdvisedMove,
    best: AdvisedMove,
    loss: f64,
    mistake: bool,
}

impl ReviewedMove {
    /// `None` for a move that is not among the `options`, as `concede` is not.
    pub fn new(at: usize, state: &State, seat: Seat, made: Move, options: &[AdvisedMove]) -> Option<ReviewedMove> {
        let (played, best) = (options.iter().find(|it| it.made == made)?.clone(), options.first()?.clone());
        let loss = rounded(best.win_chance - played.win_chance);
        Some(ReviewedMove { at, round: state.rounds + 1, seat, played, best, loss, mistake: loss >= MISTAKE })
    }

    fn lines(&self) -> String {
        let ReviewedMove { at, seat, played, best, .. } = self;
        let for_a = if *seat == Seat::A { played.win_chance } else { 1.0 - played.win_chance };
        let filled = (for_a * BAR as f64).round() as usize;
        let bar = "█".repeat(filled) + "·".repeat(BAR - filled).as_str();
        let line = format!("{at:4} {:>4} {bar} {seat} {}", percent(for_a), played.in_full());
        if !self.mistake {
            return line;
        }
        let verdict = if best.wins_in.is_some() { best.prospect() } else { format!("had {}", best.prospect()) };
        format!("{line}\n{:10}^ mistake: it left {seat} {}; {} {verdict}", "", played.prospect(), best.in_full())
    }
}

#[derive(Debug, Serialize)]
pub struct BattleReview {
    pub set: String,
    pub moves: Vec<ReviewedMove>,
}

impl BattleReview {
    pub fn table(&self) -> Table {
        let mut table = Table::new(["at", "round", "seat", "move", "win_chance", "best", "loss", "mistake"]);
        for it in &self.moves {
            table.push([
                Cell::number(it.at),
                Cell::number(it.round),
                it.seat.to_string().into(),
                it.played.made.to_string().into(),
                Cell::number(it.played.win_chance),
                it.best.made.to_string().into(),
                Cell::number(it.loss),
                it.mistake.to_string().into(),
            ]);
        }
        table
    }

    pub fn for_people(&self) -> String {
        let summary = |seat: Seat| {
            let mistakes = || self.moves.iter().filter(move |it| it.mistake && it.seat == seat);
            let worst = mistakes().max_by(|one, other| one.loss.total_cmp(&other.loss));
            let worst = worst.map(|it| format!("; the worst, move {}, cost {:.0} points", it.at, 100.0 * it.loss));
            format!("{seat} made {}{}.", counted(mistakes().count() as u64, "mistake"), worst.unwrap_or_default())
        };
        let heading = "Move  a's win chance after it, from what the mover may know".to_owned();
        let rows = self.moves.iter().map(ReviewedMove::lines);
        Vec::from_iter([heading].into_iter().chain(rows).chain([String::new()]).chain(Seat::BOTH.map(summary)))
            .join("\n")
    }
}
