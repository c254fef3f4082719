//! The table, the hand and the numbered moves, as one player sees them. With the default rules it fits 80 × 24.

use anstyle::Style;
use textwrap::core::display_width;

use super::face::Face;
use super::layout::{columns, hanging, inline};
use super::{BOLD, glossary};
use crate::battle::{BySeat, Move, Seat, Slot, Zone};
use crate::catalog::{Catalog, Factor, ModeKind};
use crate::cli::play::console::{WIDTH, styled};
use crate::game::State;
use crate::report::cards::card_text;
use crate::text::counted;

const DIM: Style = Style::new().dimmed();
/// Where a card's name starts.
const DETAILS: usize = 9;

pub struct Board<'a> {
    catalog: &'a Catalog,
    names: &'a BySeat<String>,
    seat: Seat,
    state: &'a State,
    legal: &'a [Move],
    faces: Vec<Face<'a>>,
}

impl<'a> Board<'a> {
    pub fn new(
        catalog: &'a Catalog,
        names: &'a BySeat<String>,
        seat: Seat,
        state: &'a State,
        legal: &'a [Move],
    ) -> Self {
        Board { catalog, names, seat, state, legal, faces: Face::all(catalog, state) }
    }

    pub fn render(&self) -> String {
        let title = format!("── Round {} ", self.state.rounds + 1);
        let rule = styled(DIM, &format!("{title}{}", "─".repeat(WIDTH - display_width(&title))));
        let lines = match self.catalog.mode() {
            ModeKind::Clash => self.clash(),
            ModeKind::Field => self.field(),
        };
        format!("\n{rule}\n{}", lines.join("\n"))
    }

    fn clash(&self) -> Vec<String> {
        let held: Vec<Face> = self.faces.iter().copied().filter(|face| face.now.zone != Zone::Gone).collect();
        let row = |face: &Face| {
            let number = self.numbered(face.slot).next().map_or(String::new(), |(number, _)| number.to_string());
            let attack = format!("{:3}", face.now.attack.unwrap_or(0));
            vec![number, face.slot.to_string(), face.name(), face.type_line(), attack, face.abilities()]
        };
        let rows: Vec<_> = held.iter().copied().zip(columns(&held.iter().map(row).collect::<Vec<_>>())).collect();
        let mut lines = Vec::new();
        for seat in [self.seat.other(), self.seat] {
            let side: Vec<_> = rows.iter().filter(|(face, _)| face.now.holder == seat).collect();
            lines.push(self.heading(seat, &counted(side.len() as u64, "card")));
            lines.extend(side.iter().filter(|(face, _)| face.now.zone != Zone::Hand).map(|(_, row)| row.clone()));
        }
        lines.push(styled(BOLD, "Your hand"));
        let foes: Vec<Face> = held.iter().copied().filter(|face| face.now.holder != self.seat).collect();
        for (face, row) in rows.iter().filter(|(face, _)| face.now.zone == Zone::Hand) {
            let terms = glossary::about(self.catalog, *face)
                .into_iter()
                .map(|entry| format!("{}: {}", entry.term, entry.meaning));
            lines.push(styled(BOLD, row));
            lines.extend(
                edges(*face, &foes).into_iter().chain(terms).map(|note| styled(DIM, &hanging("", DETAILS, &note))),
            );
        }
        lines
    }

    fn field(&self) -> Vec<String> {
        let (monsters, magic): (Vec<Face>, Vec<Face>) = self.faces.iter().partition(|face| face.fights());
        let rows: Vec<_> =
            monsters.iter().zip(columns(&monsters.iter().map(monster_row).collect::<Vec<_>>())).collect();
        let mut lines = Vec::new();
        for seat in [self.seat.other(), self.seat] {
            let unseen = magic.iter().filter(|face| face.now.holder == seat && face.now.zone == Zone::Deck);
            let unseen: Vec<String> = unseen.map(|face| face.name()).collect();
            let place = if seat == self.seat { "to draw" } else { "magic left" };
            lines.push(self.heading(
                seat,
                &if unseen.is_empty() { String::new() } else { format!("{place}: {}", unseen.join(", ")) },
            ));
            for (face, row) in rows.iter().filter(|(face, _)| face.now.holder == seat) {
                lines.push(styled(if face.now.zone == Zone::Field { Style::new() } else { DIM }, row));
            }
        }
        let hand = magic.iter().filter(|face| face.now.zone == Zone::Hand);
        let hand: Vec<_> = hand
            .map(|face| vec![face.slot.to_string(), face.name(), inline(&card_text(self.catalog, face.card))])
            .collect();
        if !hand.is_empty() {
            lines.push(styled(BOLD, "Your hand"));
            lines.extend(columns(&hand));
        }
        lines.push(styled(BOLD, "Your moves"));
        lines.extend(self.field_moves());
        lines
    }

    /// A line for each card that can do something.
    fn field_moves(&self) -> Vec<String> {
        let find = |slot| self.faces.iter().copied().find(|face| face.slot == slot);
        let mut rows: Vec<(Option<Slot>, Vec<String>)> = Vec::new();
        for (number, &made) in (1..).zip(self.legal) {
            let edge = match made {
                Move::Attack(card, target) => {
                    find(card).zip(find(target)).and_then(|(card, target)| card.edge_over(target))
                }
                _ => None,
            };
            let choice = format!("{number:2} {made}{}", edge.map_or(String::new(), |factor| format!(" ×{factor}")));
            match rows.last_mut() {
                Some((card, choices)) if *card == made.card() && choices.len() < 3 => choices.push(choice),
                _ => rows.push((made.card(), vec![choice])),
            }
        }
        let row = |(card, mut choices): (Option<Slot>, Vec<String>)| {
            choices.resize(3, String::new());
            choices.push(card.and_then(find).map_or(String::new(), Face::name));
            choices
        };
        columns(&rows.into_iter().map(row).collect::<Vec<_>>())
    }

    fn numbered(&self, card: Slot) -> impl Iterator<Item = (usize, &Move)> {
        (1..).zip(self.legal).filter(move |(_, made)| made.card() == Some(card))
    }

    fn heading(&self, seat: Seat, summary: &str) -> String {
        let carry = Some(self.state.carry[seat]).filter(|&carry| carry != 0).map(|carry| format!("carry {carry:+}"));
        let who = styled(BOLD, &format!("{} ({seat})", inline(&self.names[seat])));
        let parts: Vec<&str> = [who.as_str(), carry.as_deref().unwrap_or(""), summary]
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect();
        textwrap::fill(&parts.join(" · "), textwrap::Options::new(WIDTH).subsequent_indent("      "))
    }
}

fn monster_row(face: &Face) -> Vec<String> {
    let [hp, max_hp, attack, defense] =
        [face.now.hp, face.now.max_hp, face.now.attack, face.now.defense].map(|number| number.unwrap_or(0));
    let mut row = vec![face.slot.to_string(), face.name(), face.now.zone.to_string()];
    if face.now.zone != Zone::Dead {
        row.extend([
            face.type_line(),
            format!("hp {hp}/{max_hp}"),
            format!("atk {attack}"),
            format!("def {defense}"),
            face.abilities(),
        ]);
    }
    row.resize(8, String::new());
    row
}

/// "×2 against b1, b4; ×0.5 against b2".
fn edges(face: Face, foes: &[Face]) -> Option<String> {
    let mut groups: Vec<(Factor, Vec<String>)> = Vec::new();
    for (factor, foe) in foes.iter().filter_map(|&foe| Some((face.edge_over(foe)?, foe.slot.to_string()))) {
        match groups.iter_mut().find(|(known, _)| *known == factor) {
            Some((_, slots)) => slots.push(foe),
            None => groups.push((factor, vec![foe])),
        }
    }
    let parts: Vec<String> =
        groups.iter().map(|(factor, slots)| format!("×{factor} against {}", slots.join(", "))).collect();
    (!parts.is_empty()).then(|| parts.join("; "))
}
