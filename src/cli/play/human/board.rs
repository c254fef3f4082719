//! The table, the hand and the numbered moves, as one player sees them, as far as possible within 80 × 24.

use std::collections::HashSet;

use super::face::{Face, marks};
use super::forecast::Forecasts;
use super::lanes::Lanes;
use super::layout::{clipped, columns, flow, hanging, inline, rule};
use super::moves::Menu;
use super::{BOLD, DIM, PLAIN, glossary};
use crate::battle::{BySeat, Move, Seat};
use crate::catalog::{Catalog, Factor, Zone};
use crate::cli::play::console::{WIDTH, styled};
use crate::game::State;
use crate::order::Order;
use crate::report::cards::card_text;
use crate::text::counted;

/// Where a card's name starts.
const DETAILS: usize = 9;

/// How much is left out to save lines. Each level adds to the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Brevity {
    Full,
    /// And a line for each card that fights.
    MovesByCard,
    OneLineEach,
    MovesInRanges,
    /// Magic, and cards that wait in a deck.
    NamesOnly,
    MovesByVerb,
}

pub struct Board<'a> {
    catalog: &'a Catalog,
    names: &'a BySeat<String>,
    seat: Seat,
    state: &'a State,
    legal: &'a [Move],
    forecasts: &'a Forecasts,
    faces: Vec<Face<'a>>,
}

impl<'a> Board<'a> {
    pub fn new(
        catalog: &'a Catalog,
        names: &'a BySeat<String>,
        seat: Seat,
        state: &'a State,
        legal: &'a [Move],
        forecasts: &'a Forecasts,
    ) -> Self {
        Board { catalog, names, seat, state, legal, forecasts, faces: Face::all(catalog, state) }
    }

    /// The fullest form that has no more than `height` lines, or else the shortest.
    pub fn fitted(&self, height: usize) -> String {
        if let Some(lanes) = self.lanes() {
            return lanes.fitted(height);
        }
        let forms =
            [Brevity::Full, Brevity::MovesByCard, Brevity::OneLineEach, Brevity::MovesInRanges, Brevity::NamesOnly];
        let fits = |text: &String| text.trim_start().lines().count() <= height;
        forms.into_iter().map(|form| self.render(form)).find(fits).unwrap_or_else(|| self.render(Brevity::MovesByVerb))
    }

    pub fn in_full(&self) -> String {
        self.lanes().map_or_else(|| self.render(Brevity::Full), |lanes| lanes.in_full())
    }

    pub fn lanes(&self) -> Option<Lanes<'_>> {
        let Board { catalog, names, seat, state, legal, ref faces, .. } = *self;
        catalog.mode().has_mana().then_some(Lanes { catalog, names, seat, state, legal, faces })
    }

    pub fn moves(&self) -> String {
        self.menu().listed().join("\n")
    }

    fn menu(&self) -> Menu<'_> {
        Menu {
            catalog: self.catalog,
            faces: &self.faces,
            state: self.state,
            legal: self.legal,
            forecasts: self.forecasts,
        }
    }

    fn render(&self, brevity: Brevity) -> String {
        let more = if brevity == Brevity::Full { "" } else { " ── in short; `table` and `moves` show more" };
        let rule = styled(DIM, &rule(&format!("Round {}{more}", self.state.rounds + 1), WIDTH));
        let lines = if self.catalog.mode().has_lines() { self.lines(brevity) } else { self.piles(brevity) };
        format!("\n{rule}\n{}", lines.join("\n"))
    }

    fn piles(&self, brevity: Brevity) -> Vec<String> {
        let held: Vec<Face> = self.faces.iter().copied().filter(|face| face.now.zone != Zone::Gone).collect();
        let row = |face: &Face| {
            let place = self.legal.iter().position(|made| made.card() == Some(face.slot));
            let number = place.map_or(String::new(), |place| (place + 1).to_string());
            let attack = format!("atk {}", face.now.attack.unwrap_or(0));
            // In the hand, its text stands below it.
            let abilities = if face.now.zone == Zone::Hand { face.marks() } else { face.abilities() };
            vec![number, face.slot.to_string(), face.name(), face.type_line(), attack, abilities.join(", ")]
        };
        let rows: Vec<_> = held.iter().copied().zip(brevity.rows(Brevity::MovesByCard, held.iter().map(row))).collect();
        let mut lines = Vec::new();
        for seat in [self.seat.other(), self.seat] {
            let side: Vec<_> = rows.iter().filter(|(face, _)| face.now.holder == seat).collect();
            lines.push(self.heading(seat, vec![counted(side.len() as u64, "card")]));
            let waiting = side.iter().filter(|(face, _)| face.now.zone != Zone::Hand);
            if brevity >= Brevity::NamesOnly {
                let brief = |face: Face| format!("{} {} {}", face.slot, face.name(), face.now.attack.unwrap_or(0));
                lines.extend(flow(waiting.map(|&&(face, _)| brief(face))));
            } else {
                lines.extend(waiting.map(|(_, row)| row.clone()));
            }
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

    fn lines(&self, brevity: Brevity) -> Vec<String> {
        let (mut monsters, magic): (Vec<Face>, Vec<Face>) = self.faces.iter().partition(|face| face.fights());
        monsters.retain(|face| face.position() > 0);
        monsters.order_by_key(|face| face.position());
        let legend = ["", "* on the field", "", "hp", "atk", "def", ""].map(str::to_owned).to_vec();
        let rows = brevity.rows(Brevity::MovesByCard, std::iter::once(legend).chain(monsters.iter().map(monster_row)));
        let mut lines = vec![styled(DIM, &rows[0])];
        for seat in [self.seat.other(), self.seat] {
            lines.push(self.heading(seat, self.about_magic(seat, &magic)));
            for (face, row) in monsters.iter().zip(&rows[1..]).filter(|(face, _)| face.now.holder == seat) {
                lines.push(styled(if face.now.zone == Zone::Field { PLAIN } else { DIM }, row));
            }
        }
        let (other, is_choosing) = (self.seat.other(), self.state.choosing.is_some());
        let known = format!("Seen in {other}'s hand");
        for (title, holder, zone) in
            [(&*known, other, Zone::Hand), ("Your traps", self.seat, Zone::Trap), ("Your hand", self.seat, Zone::Hand)]
        {
            let cards: Vec<Face> =
                magic.iter().copied().filter(|face| (face.now.holder, face.now.zone) == (holder, zone)).collect();
            // Only the cards that the next move is about are worth their text.
            let matter = zone == Zone::Hand && (holder == other) == is_choosing;
            let is_brief = brevity >= if matter { Brevity::NamesOnly } else { Brevity::OneLineEach };
            lines.extend(self.magic(title, &cards, brevity, is_brief));
        }
        let awaiting = self.state.choosing.and_then(|made| self.faces.iter().find(|face| face.slot == made.card));
        let title = awaiting
            .map_or("Your moves".to_owned(), |face| format!("Choose a card for {} ({})", face.name(), face.slot));
        lines.extend((brevity < Brevity::NamesOnly || is_choosing).then(|| styled(BOLD, &title)));
        lines.extend(match brevity {
            Brevity::Full => self.menu().listed(),
            Brevity::MovesByCard | Brevity::OneLineEach => self.menu().by_card(),
            Brevity::MovesInRanges => self.menu().in_ranges(true),
            Brevity::NamesOnly => self.menu().in_ranges(false),
            Brevity::MovesByVerb => self.menu().by_verb(),
        });
        lines
    }

    fn magic(&self, title: &str, cards: &[Face], brevity: Brevity, is_brief: bool) -> Vec<String> {
        let name = |face: &Face| {
            let is_known = face.now.revealed && face.now.holder == self.seat;
            face.name() + if is_known { " (seen)" } else { "" }
        };
        if cards.is_empty() {
            Vec::new()
        } else if is_brief {
            let names = Vec::from_iter(cards.iter().map(|face| format!("{} {}", face.slot, name(face))));
            vec![headed(title, &format!(": {}", names.join(", ")))]
        } else {
            let row =
                |face: &Face| vec![format!("{:3}", face.slot), name(face), inline(&card_text(self.catalog, face.card))];
            std::iter::once(styled(BOLD, title))
                .chain(brevity.rows(Brevity::OneLineEach, cards.iter().map(row)))
                .collect()
        }
    }

    /// The opponent's hand and traps show as deck, so only their numbers are known.
    fn about_magic(&self, seat: Seat, magic: &[Face]) -> Vec<String> {
        let player = &self.state.players[seat];
        let unused = magic.iter().filter(|face| face.now.holder == seat && face.now.zone != Zone::Used).count();
        let left = unused.saturating_sub(player.traps);
        let hand = player.hand.unwrap_or(self.catalog.rules.hand.min(left));
        let counts = [
            Some(format!("{} left", counted(left as u64, "magic card"))),
            (seat != self.seat && left > 0).then(|| format!("{hand} in hand")),
            (seat != self.seat && player.traps > 0).then(|| counted(player.traps as u64, "trap")),
            (player.extra_turns > 0).then(|| counted(player.extra_turns.into(), "extra turn")),
        ];
        counts.into_iter().flatten().collect()
    }

    fn heading(&self, seat: Seat, mut parts: Vec<String>) -> String {
        let player = &self.state.players[seat];
        parts.extend(Some(self.state.carry[seat]).filter(|&carry| carry != 0).map(|carry| format!("carry {carry:+}")));
        parts.extend(marks(self.catalog, &player.traits, &player.modifiers));
        headed(&format!("{} ({seat})", inline(&self.names[seat])), &format!(" · {}", parts.join(" · ")))
    }
}

impl Brevity {
    /// From the level `clipping` on, each gets one line.
    fn rows(self, clipping: Brevity, rows: impl Iterator<Item = Vec<String>>) -> Vec<String> {
        let rows = columns(&Vec::from_iter(rows), 2);
        if self < clipping { rows } else { rows.iter().map(|row| clipped(row)).collect() }
    }
}

fn headed(title: &str, rest: &str) -> String {
    let options = textwrap::Options::new(WIDTH).subsequent_indent("  ");
    textwrap::fill(&format!("{title}{rest}"), options).replacen(title, &styled(BOLD, title), 1)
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
