//! What a line typed at the prompt means.

use super::Aids;
use super::face::Face;
use super::forecast::Forecasts;
use crate::battle::{Move, MoveKind, Seat, Slot};
use crate::catalog::{Catalog, ModeKind, Zone};
use crate::game::{IllegalMove, State};
use crate::order::Order;
use crate::text::{fold, nearest};

const COMMANDS: &str = "  cards     what every card in this battle does; `? a1` tells of one
  table     show the table again, in full
  moves     list every move with its number
  concede   lose the battle now
  quit      stop playing";

/// `@` stands for the reader's seat, and `#` for the other.
const TURN_HELP: &str = "\
A monster attacks once a turn, from the turn after it came. Both fighters deal their attack, and damage stays. A guard \
must be attacked first. `3/2` is attack and hp, `(4)` a cost, and `*` marks the cards that have a move.

  @4            play that card; if it has several moves, list them
  @4 #2, @4 2   with a target; in a lane, or with an option
  @1 #2, @1 #   attack a monster, or player #
  all           attack the opponent with all that can
  use @1, @     use an ability of a monster, or of player @
  end, e        end your turn
Commas join moves: `@4, @1 #2, all, e`. A card's name works for its slot.

  ? #2, cards   what one card does, or all on the table and in your hand
  last, deck    the opponent's last turn in full; your deck, and the dead
  table, moves  the table in full; every move, with a number to type
  concede, quit lose now; stop playing";

#[derive(Debug, PartialEq, Eq)]
pub enum Answer {
    Nothing,
    Move(Move),
    /// The first of the attacks on the opponent, all of which are wanted.
    Assault(Move),
    /// Lines to be read one after another, each once the move before it is made.
    Several(Vec<String>),
    Help,
    Hint,
    Undo,
    Table,
    Moves,
    Cards,
    /// With what to type for each of its moves.
    Card(Slot, Vec<String>),
    Piles,
    LastTurn,
    Quit,
    Slip(String),
}

/// What a player is asked in.
pub struct Question<'a> {
    pub catalog: &'a Catalog,
    pub seat: Seat,
    pub state: &'a State,
    pub legal: &'a [Move],
    pub forecasts: &'a Forecasts,
    /// Reads a move that was written out.
    pub parse: &'a dyn Fn(&str) -> Result<Move, IllegalMove>,
}

impl Question<'_> {
    /// Without `has_numbers`, the moves' numbers have not been shown, so a number is more likely meant for a card.
    pub fn read(&self, line: &str, has_numbers: bool) -> Answer {
        let (has_mana, lower) = (self.catalog.mode().has_mana(), line.to_lowercase());
        match lower.as_str() {
            "" => return Answer::Nothing,
            "help" | "h" | "?" => return Answer::Help,
            "table" | "hand" | "look" => return Answer::Table,
            "hint" => return Answer::Hint,
            "undo" => return Answer::Undo,
            "moves" => return Answer::Moves,
            "cards" => return Answer::Cards,
            "deck" if has_mana => return Answer::Piles,
            "last" if has_mana => return Answer::LastTurn,
            "all" if has_mana => return self.assault(),
            "e" if has_mana => return self.read("end", has_numbers),
            _ if is_quit(line) => return Answer::Quit,
            _ => {}
        }
        if let Some(text) = lower.strip_prefix('?').map(str::trim) {
            let unknown = || Answer::Slip(format!("You know of no card `{text}` in this battle."));
            return self.named(text).first().map_or_else(unknown, |face| self.card(face.slot));
        }
        if line.bytes().all(|byte| byte.is_ascii_digit()) {
            return self.numbered(line, has_numbers);
        }
        let illegal = match (self.parse)(line).or_else(|illegal| self.without_verb(line).unwrap_or(Err(illegal))) {
            Ok(made) => return Answer::Move(made),
            Err(illegal) => illegal,
        };
        let is_to_be_told = |face: &&Face| face.now.holder != self.seat || self.moves_of(face.slot).next().is_some();
        match self.named(line).first().filter(|_| has_mana && self.state.choosing.is_none()).filter(is_to_be_told) {
            Some(face) => self.card(face.slot),
            None if has_mana && line.contains([',', ';']) => {
                Answer::Several(line.split([',', ';']).map(|part| part.trim().to_owned()).collect())
            }
            None => self.slip(line, illegal),
        }
    }

    fn slip(&self, line: &str, IllegalMove { text, reason, .. }: IllegalMove) -> Answer {
        let advice = if self.catalog.mode().has_mana() { "" } else { "\nType a move's number, or `help`." };
        Answer::Slip(match nearest(line, ["help", "cards", "table", "moves", "hint", "undo", "quit"]) {
            Some(command) if self.named(line).is_empty() => {
                format!("There is no command `{text}`; did you mean `{command}`?")
            }
            _ => format!("`{text}` is not a legal move: {reason}.{advice}"),
        })
    }

    fn numbered(&self, number: &str, has_numbers: bool) -> Answer {
        if !has_numbers {
            return Answer::Slip(format!(
                "For a card, write `{}{number}`. Moves have numbers once `moves` has listed them.",
                self.seat
            ));
        }
        let listed = number.parse::<usize>().ok().and_then(|number| self.legal.get(number.checked_sub(1)?));
        let range = match self.legal.len() {
            1 => "the only one is 1".to_owned(),
            count => format!("they go from 1 to {count}"),
        };
        listed.map_or(Answer::Slip(format!("No move has that number; {range}.")), |&made| Answer::Move(made))
    }

    fn assault(&self) -> Answer {
        let opponent = Slot::player(self.seat.other());
        let attacks = || self.legal.iter().filter(|made| made.kind == MoveKind::Attack);
        match (attacks().find(|made| made.target() == Some(opponent)), attacks().next()) {
            (Some(&made), _) => Answer::Assault(made),
            (None, Some(made)) => self.read(&made.at(opponent).to_string(), false),
            (None, None) => Answer::Slip("None of your monsters can attack now.".to_owned()),
        }
    }

    fn card(&self, slot: Slot) -> Answer {
        let forecast = |made| self.forecasts.get(&made).map(|text| format!(" ({text})")).unwrap_or_default();
        Answer::Card(slot, self.moves_of(slot).map(|made| in_short(made) + forecast(made).as_str()).collect())
    }

    fn moves_of(&self, slot: Slot) -> impl Iterator<Item = Move> {
        self.legal.iter().copied().filter(move |made| made.card() == Some(slot))
    }

    /// The cards that `text` names: first those with the most moves, and then those in sight.
    fn named(&self, text: &str) -> Vec<Face<'_>> {
        let mut faces = Face::all(self.catalog, self.state);
        faces.retain(|face| {
            Slot::parse(text) == Some(face.slot)
                || [&face.now.id, &face.card.name].iter().any(|name| fold(name) == fold(text))
        });
        let is_in_sight = |face: &Face| matches!(face.now.zone, Zone::Field | Zone::Hand);
        faces.order_by_key(|face| std::cmp::Reverse((self.moves_of(face.slot).count(), is_in_sight(face))));
        faces
    }

    /// A line that starts with a card needs no verb, since the card's zone tells which is meant.
    fn without_verb(&self, line: &str) -> Option<Result<Move, IllegalMove>> {
        if self.state.choosing.is_some() {
            return Some((self.parse)(&format!("{} {line}", MoveKind::Choose)));
        }
        // A name may have spaces in it, so this is the longest start of the line that is one.
        let starts = std::iter::once(line).chain(line.rmatch_indices(' ').map(|(at, _)| &line[..at]));
        let Some((start, mut cards)) = starts.map(|start| (start, self.named(start))).find(|it| !it.1.is_empty())
        else {
            let is_a_player = Slot::parse(line.split_whitespace().next()?)?.is_player();
            return is_a_player.then(|| (self.parse)(&format!("{} {line}", MoveKind::Use)));
        };
        cards.dedup_by(|copy, card| copy.now == card.now && card.now.zone != Zone::Field);
        let moves = Vec::from_iter(cards.iter().flat_map(|face| self.moves_of(face.slot)));
        let mode = self.catalog.mode();
        let written = |face: &Face| match (face.now.zone, &moves[..]) {
            (_, &[only]) if start == line => Ok(only),
            _ if mode.has_sealed_picks() => (self.parse)(&format!("{} {line}", MoveKind::Play)),
            // So that the answer is why it cannot attack, and not that a target is missing.
            (Zone::Field, []) if start == line && mode.has_mana() => {
                (self.parse)(&format!("{} {} {}", MoveKind::Attack, face.slot, self.seat.other()))
            }
            (Zone::Field | Zone::Dead, _) => (self.parse)(&format!("{} {line}", MoveKind::Attack)),
            _ if face.fights() => (self.parse)(&format!("{} {line}", MoveKind::Summon)),
            _ => (self.parse)(&format!("{} {line}", MoveKind::Cast)),
        };
        cards.iter().map(written).min_by_key(Result::is_err)
    }
}

pub fn is_quit(line: &str) -> bool {
    ["quit", "q", "exit"].contains(&line.to_lowercase().as_str())
}

/// Without its verb, where that goes without saying.
fn in_short(made: Move) -> String {
    let text = made.to_string();
    let is_implied = made.kind != MoveKind::Use || made.card.is_player();
    text.split_once(' ').filter(|_| is_implied).map_or(text.clone(), |(_, rest)| rest.to_owned())
}

/// A legal move of each of the usual kinds, as it can be typed.
pub fn examples(legal: &[Move]) -> Vec<String> {
    let first_of = |kinds: &[MoveKind]| legal.iter().copied().find(|made| kinds.contains(&made.kind));
    let kinds: [&[MoveKind]; 3] =
        [&[MoveKind::Summon, MoveKind::Cast, MoveKind::Choose], &[MoveKind::Attack], &[MoveKind::End]];
    kinds.into_iter().filter_map(first_of).map(|made| format!("`{}`", in_short(made))).collect()
}

/// How the game is won, and how to begin.
pub fn greeting(mode: ModeKind) -> String {
    let how = if mode.has_mana() { "a card's slot and any target, `end`" } else { "a move's number to make it" };
    format!("{}\nType {how}, or `help`.", goal(mode))
}

fn goal(mode: ModeKind) -> &'static str {
    if mode.has_sealed_picks() {
        "Each round both sides pick a card in secret, and the higher damage captures the other. Take every card to win."
    } else if mode.has_mana() {
        "Spend your mana on monsters and magic, attack, and end your turn. Bring the opponent to 0 hp to win."
    } else {
        "Take turns to summon a monster, attack with one, or cast magic. Defeat all the other side's monsters to win."
    }
}

pub fn help(mode: ModeKind, seat: Seat, legal: &[Move], aids: Aids) -> String {
    let width = if mode.has_mana() { 14 } else { 10 };
    let hint = aids.hints.map(|_| format!("\n  {:width$}the best moves, with your chance to win", "hint"));
    let undo = aids.has_undo.then(|| format!("\n  {:width$}take your last move back", "undo"));
    [basics(mode, seat, legal)].into_iter().chain(hint).chain(undo).collect()
}

fn basics(mode: ModeKind, seat: Seat, legal: &[Move]) -> String {
    if mode.has_mana() {
        let text = TURN_HELP.replace('@', &seat.to_string()).replace('#', &seat.other().to_string());
        return format!("{} {text}", goal(mode));
    }
    let damage = if mode.has_lines() {
        "An attack deals attack plus carry, times the element factor, minus defense; races and effects may change it."
    } else {
        "Damage is attack plus carry, times the element factor; races and effects may change it."
    };
    let choices = if legal.iter().any(|made| made.choice > 0 || made.kind == MoveKind::Use) {
        " `use` starts an ability, and a number after the card picks one of its options or abilities."
    } else {
        ""
    };
    let example = legal.last().map_or(String::new(), |made| format!(", as in `{made}`"));
    format!(
        "{} {damage} Carry is a bonus or penalty for your next card that deals damage.\n\n\
         Type a move's number, or write it out{example}. A card's name works for its slot, and the verb may be \
         left out.{choices}\n{COMMANDS}",
        goal(mode)
    )
}
