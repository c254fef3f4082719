//! The screen where cards cost mana: both sides' lanes next to each other, and below them the hand.
//! It marks the cards that have a move, since there are too many moves to list.

use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;

use super::face::{Face, marks};
use super::layout::{abbreviated, columns, cut, flow, hanging, inline, padded, rule};
use super::{BOLD, DIM, PLAIN, answer};
use crate::battle::{BySeat, Move, MoveKind, Seat, Slot};
use crate::catalog::{Catalog, Flag, Step, Zone};
use crate::cli::play::console::{WIDTH, styled};
use crate::game::State;
use crate::order::Order;
use crate::report::cards::choice_text;
use crate::text::counted;

/// The width of one side, which leaves room for a bar between the two.
const HALF: usize = WIDTH / 2 - 1;
const NAME: usize = 18;
/// Names give way, down to this, before keywords are abbreviated.
const SHORTEST_NAME: usize = 11;
const ACTIVE: Style = AnsiColor::Green.on_default();
const GUARD: Style = AnsiColor::Yellow.on_default();

/// How much is left out to save lines. Each level adds to the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Brevity {
    Full,
    MonstersOnOneLine,
    OneLineEach,
    HandInPairs,
    HandInBrief,
    MonstersInBrief,
    LanesRunTogether,
}

impl Brevity {
    fn name(self, face: Face, width: usize) -> String {
        if self == Brevity::Full { face.name() } else { cut(&face.name(), width) }
    }
}

pub struct Lanes<'a> {
    pub catalog: &'a Catalog,
    pub names: &'a BySeat<String>,
    pub seat: Seat,
    pub state: &'a State,
    pub legal: &'a [Move],
    pub faces: &'a [Face<'a>],
}

/// A line of one side, not yet styled.
type Cell = (Style, String);

impl<'a> Lanes<'a> {
    /// The fullest form that has no more than `height` lines, or else the shortest. Wrapped monsters are hard to take in.
    pub fn fitted(&self, height: usize) -> String {
        let forms = [
            Brevity::MonstersOnOneLine,
            Brevity::OneLineEach,
            Brevity::HandInPairs,
            Brevity::HandInBrief,
            Brevity::MonstersInBrief,
        ];
        let fits = |text: &String| text.trim_start().lines().count() <= height;
        let found = forms.into_iter().map(|form| self.render(form)).find(fits);
        found.unwrap_or_else(|| self.render(Brevity::LanesRunTogether))
    }

    /// How many lines it takes with one for each card.
    pub fn usual_height(&self) -> usize {
        self.render(Brevity::OneLineEach).trim_start().lines().count()
    }

    pub fn in_full(&self) -> String {
        self.render(Brevity::Full)
    }

    fn render(&self, brevity: Brevity) -> String {
        let more = if brevity < Brevity::OneLineEach { "" } else { " ── in short; `table` shows more" };
        let mut lines =
            vec![styled(DIM, &rule(&format!("Turn {} ── * has a move{more}", self.state.rounds + 1), WIDTH))];
        lines.extend(if brevity >= Brevity::MonstersInBrief {
            self.sides_in_brief(brevity)
        } else {
            self.sides(brevity)
        });
        let (seen, own) = (self.held(self.seat.other(), Zone::Hand), self.held(self.seat, Zone::Hand));
        let awaiting = self.state.choosing.and_then(|made| self.faces.iter().find(|face| face.slot == made.card));
        let (title, listed, named) = match awaiting {
            Some(face) => {
                (format!("Choose a card for {} ({})", face.name(), face.slot), seen, ("Your hand".into(), own))
            }
            None => ("Your hand".to_owned(), own, (format!("Seen in {}'s hand", self.seat.other()), seen)),
        };
        for (title, cards) in [named, ("Your traps".to_owned(), self.held(self.seat, Zone::Trap))] {
            let names = Vec::from_iter(cards.iter().map(|face| format!("{} {}", face.slot, face.name())));
            lines.extend((!names.is_empty()).then(|| hanging(&format!("{title}: "), 2, &names.join(", "))));
        }
        let examples = answer::examples(self.legal).join(", ");
        lines.push(styled(DIM, &rule(&format!("{title} ── type {examples} or help"), WIDTH)));
        lines.extend(self.hand(&listed, brevity));
        format!("\n{}", lines.join("\n"))
    }

    /// In the order of their places, and elsewhere the cheapest first.
    fn held(&self, seat: Seat, zone: Zone) -> Vec<Face<'a>> {
        let mut faces = self.faces.to_vec();
        faces.retain(|face| (face.now.holder, face.now.zone) == (seat, zone));
        faces.order_by_key(|face| (face.now.lane, face.now.position, face.now.cost, &face.card.name));
        faces
    }

    fn has_move(&self, slot: Slot) -> bool {
        let is_its =
            |made: &Move| if made.kind == MoveKind::Choose { made.target() } else { made.card() } == Some(slot);
        self.legal.iter().any(is_its)
    }

    fn star(&self, slot: Slot) -> &'static str {
        if self.has_move(slot) { "*" } else { " " }
    }

    /// What stands after a player's name: what matters most, and the rest.
    fn standing(&self, seat: Seat) -> [String; 2] {
        let (player, carry) = (&self.state.players[seat], self.state.carry[seat]);
        let [hp, mana, max_mana] = [player.traits.hp, player.mana, player.max_mana].map(Option::unwrap_or_default);
        let [hand, deck] = [player.hand, player.deck].map(Option::unwrap_or_default);
        let rest = [
            Some(format!("{hand} in hand · {deck} in deck")),
            (player.traps > 0).then(|| counted(player.traps as u64, "trap")),
            (player.extra_turns > 0).then(|| counted(player.extra_turns.into(), "extra turn")),
            (carry != 0).then(|| format!("carry {carry:+}")),
        ];
        let rest = rest.into_iter().flatten().chain(marks(self.catalog, &player.traits, &player.modifiers));
        let figures = format!(" ({seat}) · {hp} hp · {mana}/{max_mana} mana");
        let name = cut(&inline(&self.names[seat]), HALF.saturating_sub(display_width(&figures) + 1).max(4));
        [name + figures.as_str(), Vec::from_iter(rest).join(" · ")]
    }

    fn sides(&self, brevity: Brevity) -> Vec<String> {
        let seats = [self.seat, self.seat.other()];
        let heading = |seat| {
            let [main, rest] = self.standing(seat);
            in_half(BOLD, &main, 0).into_iter().chain(in_half(PLAIN, &rest, 0)).collect()
        };
        let mut lines = abreast(seats.map(heading));
        let sides = seats.map(|seat| self.side(seat, brevity));
        let count = self.catalog.rules.resources.lanes;
        for lane in 1..=count {
            let title = rule(&format!("lane {lane}"), HALF);
            lines.extend((count > 1).then(|| styled(DIM, &format!("{title}┼{}", "─".repeat(HALF + 1)))));
            let in_lane =
                |side: &Vec<(usize, Cell)>| side.iter().filter(|it| it.0 == lane).map(|it| it.1.clone()).collect();
            lines.extend(abreast(sides.each_ref().map(in_lane)));
        }
        lines
    }

    /// Each line with its lane.
    fn side(&self, seat: Seat, brevity: Brevity) -> Vec<(usize, Cell)> {
        let monsters = self.held(seat, Zone::Field);
        let widest = |text: &dyn Fn(Face) -> String| monsters.iter().map(|&face| display_width(&text(face))).max();
        let [slots, names, figures, keywords] = [
            widest(&|face| face.slot.to_string()),
            widest(&|face| face.name()),
            widest(&|face| face.figures()),
            widest(&|face| Vec::from_iter(face.keywords().into_iter().chain(face.standing_text())).join(", ")),
        ]
        .map(Option::unwrap_or_default);
        let room = HALF.saturating_sub(slots + figures + 5);
        let names = room.saturating_sub(keywords).clamp(SHORTEST_NAME, NAME).min(names);
        let lines = |&face: &Face| {
            let (star, name) = (self.star(face.slot), padded(&brevity.name(face, names), names));
            let lead = format!("{star}{:slots$} {name} {:>figures$} ", face.slot.to_string(), face.figures());
            let style = self.style_on_the_field(face);
            let lines = match brevity {
                Brevity::Full => {
                    let traits = Vec::from_iter(face.traits().into_iter().chain(face.standing_text()));
                    in_half(style, &(lead + traits.join(", ").as_str()), slots + 4)
                }
                _ => vec![(style, cut(&(lead + labels(face, room.saturating_sub(names)).as_str()), HALF - 1))],
            };
            lines.into_iter().map(move |cell| (face.now.lane.map_or(0, usize::from), cell)).collect::<Vec<_>>()
        };
        monsters.iter().flat_map(lines).collect()
    }

    fn style_on_the_field(&self, face: Face) -> Style {
        if self.has_move(face.slot) {
            ACTIVE
        } else if face.now.holder != self.seat && face.has_flag(Flag::Guard) && !face.has_flag(Flag::Stealth) {
            GUARD
        } else {
            PLAIN
        }
    }

    fn sides_in_brief(&self, brevity: Brevity) -> Vec<String> {
        let side = |seat| {
            let monsters = self.held(seat, Zone::Field);
            let lanes = monsters.chunk_by(|one, next| one.now.lane == next.now.lane);
            let item = |(at, &face): (usize, &Face)| {
                let lane = face.now.lane.filter(|_| at == 0 && self.catalog.rules.resources.lanes > 1);
                let (lane, star) = (lane.map(|lane| format!("lane {lane}: ")), self.star(face.slot).trim());
                let keywords = abbreviated(&face.keywords(), 3) + face.standing_text().map_or("", |_| "…");
                inline(&format!("{}{star}{} {} {keywords}", lane.unwrap_or_default(), face.slot, face.figures()))
            };
            let heading = styled(BOLD, &cut(&self.standing(seat).join(" · "), WIDTH));
            let lanes = lanes.map(|lane| lane.iter().enumerate().map(item));
            let lines = if brevity == Brevity::LanesRunTogether {
                flow(lanes.flatten())
            } else {
                lanes.flat_map(flow).collect()
            };
            [vec![heading], lines].concat()
        };
        [side(self.seat.other()), side(self.seat)].concat()
    }

    fn hand(&self, cards: &[Face], brevity: Brevity) -> Vec<String> {
        let of_card = |face: &Face| {
            let is_known = face.now.revealed && face.now.holder == self.seat;
            let labels = Vec::from_iter(face.keywords().into_iter().chain(face.race()));
            let name = brevity.name(*face, NAME + 2) + if is_known { " (seen)" } else { "" };
            let text = [labels.join(", "), face.text()].into_iter().filter(|part| !part.is_empty());
            let cells =
                [format!("({})", face.now.cost.unwrap_or(0)), name, face.figures(), Vec::from_iter(text).join(". ")];
            (self.has_move(face.slot), face.slot.to_string(), cells)
        };
        let row = |(has_move, slot, cells): (bool, String, [String; 4])| {
            let lead = format!("{}{slot}", if has_move { "*" } else { " " });
            (if has_move { ACTIVE } else { DIM }, [lead].into_iter().chain(cells).collect::<Vec<_>>())
        };
        let (styles, rows): (Vec<Style>, Vec<_>) = cards.iter().map(of_card).chain(self.abilities()).map(row).unzip();
        let lines = match brevity {
            Brevity::Full | Brevity::MonstersOnOneLine => columns(&rows, 0),
            Brevity::OneLineEach => in_lines(&rows, WIDTH),
            Brevity::HandInPairs => {
                let cells: Vec<Cell> = styles.into_iter().zip(in_lines(&rows, HALF - 1)).collect();
                let (left, right) = cells.split_at(cells.len().div_ceil(2));
                return abreast([left.to_vec(), right.to_vec()]);
            }
            Brevity::HandInBrief | Brevity::MonstersInBrief | Brevity::LanesRunTogether => {
                return flow(rows.iter().map(|row| inline(&row[..4].join(" "))));
            }
        };
        styles.into_iter().zip(lines).map(|(style, line)| styled(style, &line)).collect()
    }

    /// The player's own, which stand under the cards of the hand.
    fn abilities(&self) -> impl Iterator<Item = (bool, String, [String; 4])> {
        let (player, slot) = (&self.catalog.players[self.seat as usize], Slot::player(self.seat));
        player.abilities.iter().enumerate().filter(|_| self.state.choosing.is_none()).map(move |(at, ability)| {
            let is_legal = self.legal.iter().any(|made| made.card == slot && usize::from(made.choice_index()) == at);
            let words = if player.abilities.len() > 1 { format!("{slot} {}", at + 1) } else { slot.to_string() };
            let text = inline(&choice_text(self.catalog, player, Step::Use, at));
            (is_legal, words, [format!("({})", ability.cost), cut(&inline(&ability.name), NAME), String::new(), text])
        })
    }
}

/// Its keywords, and then as much as fits of its text, or else its race if there is room for all of them.
fn labels(face: Face, width: usize) -> String {
    if let Some(text) = face.standing_text() {
        let keywords = Some(abbreviated(&face.keywords(), width / 2)).filter(|keywords| !keywords.is_empty());
        return Vec::from_iter(keywords.into_iter().chain([text])).join(", ");
    }
    let all = Vec::from_iter(face.keywords().into_iter().chain(face.race())).join(", ");
    if display_width(&all) <= width { all } else { abbreviated(&face.keywords(), width) }
}

/// Rows of cells in columns, each cut off at `width`.
fn in_lines(rows: &[Vec<String>], width: usize) -> Vec<String> {
    let widest = |at: usize| rows.iter().map(|row| display_width(&row[at])).max().unwrap_or(0);
    let line = |row: &Vec<String>| {
        // The text moves up into the room of the figures that magic lacks.
        let cells = row.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
        cut(Vec::from_iter(cells.map(|(at, cell)| padded(cell, widest(at)))).join(" ").trim_end(), width)
    };
    rows.iter().map(line).collect()
}

fn in_half(style: Style, text: &str, indent: usize) -> Vec<Cell> {
    let margin = " ".repeat(indent);
    let lines = textwrap::wrap(text, textwrap::Options::new(HALF - 1).subsequent_indent(&margin));
    lines.into_iter().map(|line| (style, line.into_owned())).collect()
}

/// Two columns with a bar between them.
fn abreast([left, right]: [Vec<Cell>; 2]) -> Vec<String> {
    let cell = |side: &[Cell], at: usize| side.get(at).cloned().unwrap_or_default();
    let line = |at| {
        let ((own_style, own), (style, other)) = (cell(&left, at), cell(&right, at));
        let other = if other.is_empty() { other } else { styled(style, &format!(" {}", other.trim_end())) };
        format!("{}{}{other}", styled(own_style, &padded(&own, HALF)), styled(DIM, "│"))
    };
    (0..left.len().max(right.len())).map(line).collect()
}
