//! The legal moves by number: one by one, or by card or in ranges where that would take too many lines.

use super::face::Face;
use super::forecast::Forecasts;
use super::layout::{flow, grid, inline};
use crate::battle::{Move, MoveKind, Slot};
use crate::catalog::{Catalog, limits};
use crate::game::State;
use crate::order::Order;
use crate::report::advice::names_in;

pub struct Menu<'a> {
    pub catalog: &'a Catalog,
    pub faces: &'a [Face<'a>],
    pub state: &'a State,
    pub legal: &'a [Move],
    pub forecasts: &'a Forecasts,
}

/// Consecutive moves that differ only in their cards and targets.
struct Range {
    count: usize,
    kind: MoveKind,
    cards: Vec<String>,
    /// All that follows the card.
    rest: String,
}

impl Menu<'_> {
    /// " 3 attack a1 b2 Wolf on Imp: deals 28", " 4 cast a7 2 b1 Hex: Enthrall on Imp".
    pub fn listed(&self) -> Vec<String> {
        let width = self.legal.len().to_string().len().max(2);
        let widest = self.legal.iter().map(|made| made.to_string().len()).max().unwrap_or(0);
        let item = |(number, &made): (usize, &Move)| {
            let forecast = self.forecasts.get(&made).map(|text| format!(": {text}")).unwrap_or_default();
            let names = names_in(self.catalog, self.state, made);
            format!("{number:width$} {made:widest$} {names}{forecast}").trim_end().to_owned()
        };
        grid(&Vec::from_iter((1..).zip(self.legal).map(item)))
    }

    /// "attack Wolf: 3 b1 kills · 4 b2 deals 28", "5 summon Imp".
    pub fn by_card(&self) -> Vec<String> {
        let numbered = Vec::from_iter((1..).zip(self.legal.iter().copied()));
        let key = |made: Move| (made.kind, made.card, made.choice);
        flow(numbered.chunk_by(|one, next| key(one.1) == key(next.1)).map(|moves| {
            let (number, first): (usize, Move) = moves[0];
            let card = names_in(self.catalog, self.state, Move { targets: [Slot::NONE; _], ..first });
            let aim = |made: Move| {
                let targets = made.targets().map(|target| target.to_string());
                Vec::from_iter(targets.chain(self.forecasts.get(&made).cloned())).join(" ")
            };
            inline(&match moves {
                [_] if card.is_empty() || first.target().is_none() => {
                    format!("{number} {} {card} {}", first.kind, aim(first))
                }
                [_] => format!("{number} {} {card} on {}", first.kind, aim(first)),
                _ => {
                    let aims = Vec::from_iter(moves.iter().map(|&(number, made)| format!("{number} {}", aim(made))));
                    format!("{}: {}", format!("{} {card}", first.kind).trim_end(), aims.join(" · "))
                }
            })
        }))
    }

    /// "3-8 attack a1|a2 b1|b2×1.5|b3". Without the edges, all attacks make one range.
    pub fn in_ranges(&self, has_edges: bool) -> Vec<String> {
        let mut ranges: Vec<Range> = Vec::new();
        for moves in
            self.legal.chunk_by(|one, next| (one.kind, one.card, one.choice) == (next.kind, next.card, next.choice))
        {
            let range = self.range(moves, has_edges);
            match ranges.last_mut() {
                Some(last) if (last.kind, &last.rest) == (range.kind, &range.rest) => {
                    last.count += range.count;
                    last.cards.extend(range.cards);
                }
                _ => ranges.push(range),
            }
        }
        let mut last = 0;
        flow(ranges.into_iter().map(|Range { count, kind, cards, rest }| {
            inline(&format!("{} {kind} {} {rest}", next_numbers(&mut last, count), cards.join("|")))
        }))
    }

    /// "1-7 summon   8-13 attack".
    pub fn by_verb(&self) -> Vec<String> {
        let (mut last, kinds) = (0, self.legal.chunk_by(|one, next| one.kind == next.kind));
        let ranges = kinds.map(|moves| format!("{} {}", next_numbers(&mut last, moves.len()), moves[0].kind));
        flow(ranges.chain(["(`moves` lists them)".to_owned()]))
    }

    fn range(&self, moves: &[Move], has_edges: bool) -> Range {
        let targets_at = |at: usize| {
            let mut aimed: Vec<&Move> = moves.iter().filter(|made| made.targets[at].present().is_some()).collect();
            aimed.order_by_key(|made| made.targets[at]);
            aimed.dedup_by_key(|made| made.targets[at]);
            let edge = |made: Move| self.edge(made).filter(|_| has_edges).unwrap_or_default();
            Vec::from_iter(aimed.into_iter().map(|&made| format!("{}{}", made.targets[at], edge(made)))).join("|")
        };
        let first = moves[0];
        let number = (first.choice > 0).then(|| first.choice.to_string());
        let rest = number.into_iter().chain((0..limits::TARGETS).map(targets_at)).chain(self.choice(first));
        let cards = Vec::from_iter(first.card().map(|card| card.to_string()));
        Range { count: moves.len(), kind: first.kind, cards, rest: Vec::from_iter(rest).join(" ") }
    }

    fn face(&self, slot: Slot) -> Option<Face<'_>> {
        self.faces.iter().copied().find(|face| face.slot == slot)
    }

    /// The name of its option or ability.
    fn choice(&self, made: Move) -> Option<String> {
        let slot = made.card()?;
        let card = if slot.is_player() { &self.catalog.players[slot.origin() as usize] } else { self.face(slot)?.card };
        card.choices(made.step()?).get(usize::from(made.choice_index())).map(|choice| inline(&choice.name))
    }

    fn edge(&self, made: Move) -> Option<String> {
        let factor =
            self.face(made.card).filter(|_| made.kind == MoveKind::Attack)?.edge_over(self.face(made.target()?)?)?;
        Some(format!("×{factor}"))
    }
}

fn next_numbers(last: &mut usize, count: usize) -> String {
    *last += count;
    if count == 1 { last.to_string() } else { format!("{}-{last}", *last + 1 - count) }
}
