//! The table, the hand and the numbered moves, as one player sees them. With the default rules it fits 80 × 24.

use std::collections::HashSet;

use anstyle::Style;
use textwrap::core::display_width;

use super::face::Face;
use super::layout::{columns, grid, hanging, inline};
use super::{BOLD, PLAIN, glossary};
use crate::battle::{BySeat, Move, Seat, Zone};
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
            let place = self.legal.iter().position(|made| made.card() == Some(face.slot));
            let number = place.map_or(String::new(), |place| (place + 1).to_string());
            let attack = format!("atk {}", face.now.attack.unwrap_or(0));
            vec![number, face.slot.to_string(), face.name(), face.type_line(), attack, face.abilities().join(", ")]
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
        let mut explained = HashSet::new();
        for (face, row) in rows.iter().filter(|(face, _)| face.now.zone == Zone::Hand) {
            let terms = glossary::about(self.catalog, *face)
                .into_iter()
                .filter(|entry| explained.insert(entry.clone()))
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
        let legend = ["", "* on the field", "", "hp", "atk", "def", ""].map(str::to_owned).to_vec();
        let rows = columns(&std::iter::once(legend).chain(monsters.iter().map(monster_row)).collect::<Vec<_>>());
        let mut lines = vec![styled(DIM, &rows[0])];
        for seat in [self.seat.other(), self.seat] {
            let left = magic.iter().filter(|face| face.now.holder == seat && face.now.zone != Zone::Used).count();
            lines.push(self.heading(seat, &format!("{} left", counted(left as u64, "magic card"))));
            for (face, row) in monsters.iter().zip(&rows[1..]).filter(|(face, _)| face.now.holder == seat) {
                lines.push(styled(if face.now.zone == Zone::Field { PLAIN } else { DIM }, row));
            }
        }
        let row =
            |face: &Face| vec![format!("{:3}", face.slot), face.name(), inline(&card_text(self.catalog, face.card))];
        let hand: Vec<_> = magic.iter().filter(|face| face.now.zone == Zone::Hand).map(row).collect();
        if !hand.is_empty() {
            lines.push(styled(BOLD, "Your hand"));
            lines.extend(columns(&hand));
        }
        lines.push(styled(BOLD, "Your moves"));
        lines.extend(grid(&(1..).zip(self.legal).map(|(number, &made)| self.choice(number, made)).collect::<Vec<_>>()));
        lines
    }

    /// " 3 attack a1 b2 ×1.5".
    fn choice(&self, number: usize, made: Move) -> String {
        let find = |slot| self.faces.iter().copied().find(|face| face.slot == slot);
        let edge = match made {
            Move::Attack(card, target) => {
                find(card).zip(find(target)).and_then(|(card, target)| card.edge_over(target))
            }
            _ => None,
        };
        format!("{number:2} {made}{}", edge.map_or(String::new(), |factor| format!(" ×{factor}")))
    }

    fn heading(&self, seat: Seat, summary: &str) -> String {
        let carry = Some(self.state.carry[seat]).filter(|&carry| carry != 0).map(|carry| format!("carry {carry:+}"));
        let who = styled(BOLD, &format!("{} ({seat})", inline(&self.names[seat])));
        [Some(who), Some(summary.to_owned()), carry].into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }
}

fn monster_row(face: &Face) -> Vec<String> {
    let now = face.now;
    let [hp, max_hp, attack, defense] = [now.hp, now.max_hp, now.attack, now.defense].map(|number| number.unwrap_or(0));
    let mut row = vec![format!("{}{}", face.slot, if now.zone == Zone::Field { "*" } else { "" }), face.name()];
    if now.zone == Zone::Dead {
        row.push("dead".to_owned());
    } else {
        let traits: Vec<String> = face.race().into_iter().chain(face.abilities()).collect();
        let element = inline(now.element.as_deref().unwrap_or_default());
        row.extend([element, format!("{hp}/{max_hp}"), attack.to_string(), defense.to_string(), traits.join(", ")]);
    }
    row.resize(7, String::new());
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
