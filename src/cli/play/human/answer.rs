//! What a line typed at the prompt means.

use crate::battle::{Move, Slot, Zone};
use crate::catalog::{Catalog, ModeKind};
use crate::game::{IllegalMove, State};
use crate::text::{fold, nearest};

const COMMANDS: &str = "  cards     what every card in this battle does
  table     show the table again
  concede   lose the battle now
  quit      stop playing";

#[derive(Debug, PartialEq, Eq)]
pub enum Answer {
    Nothing,
    Move(Move),
    Help,
    Table,
    Cards,
    Quit,
    Slip(String),
}

pub fn read(
    line: &str,
    catalog: &Catalog,
    state: &State,
    legal: &[Move],
    parse: impl Fn(&str) -> Result<Move, IllegalMove>,
) -> Answer {
    match line.to_lowercase().as_str() {
        "" => return Answer::Nothing,
        "help" | "h" | "?" => return Answer::Help,
        "table" | "hand" | "look" => return Answer::Table,
        "cards" => return Answer::Cards,
        _ if is_quit(line) => return Answer::Quit,
        _ => {}
    }
    if line.bytes().all(|byte| byte.is_ascii_digit()) {
        let listed = line.parse::<usize>().ok().and_then(|number| legal.get(number.checked_sub(1)?));
        let range = if legal.len() == 1 {
            "the only one is 1".to_owned()
        } else {
            format!("they go from 1 to {}", legal.len())
        };
        return listed.map_or(Answer::Slip(format!("No move has that number; {range}.")), |&made| Answer::Move(made));
    }
    match parse(line).or_else(|illegal| without_verb(line, catalog, state, legal, &parse).unwrap_or(Err(illegal))) {
        Ok(made) => Answer::Move(made),
        Err(IllegalMove { text, reason, .. }) => {
            Answer::Slip(match nearest(line, ["help", "cards", "table", "quit"]) {
                Some(command) => format!("There is no command `{text}`; did you mean `{command}`?"),
                None => format!("`{text}` is not a legal move: {reason}.\nType a move's number, or `help`."),
            })
        }
    }
}

pub fn is_quit(line: &str) -> bool {
    ["quit", "q", "exit"].contains(&line.to_lowercase().as_str())
}

/// A line that starts with a card needs no verb, since the card's zone tells which is meant.
fn without_verb(
    line: &str,
    catalog: &Catalog,
    state: &State,
    legal: &[Move],
    parse: impl Fn(&str) -> Result<Move, IllegalMove>,
) -> Option<Result<Move, IllegalMove>> {
    let names = |text: &str, slot: Slot, id: &str| {
        let name = catalog.cards.find(id).map(|card| fold(&catalog.cards[card].name));
        Slot::parse(text) == Some(slot) || fold(id) == fold(text) || name == Some(fold(text))
    };
    let moves_of = |slot| legal.iter().copied().filter(move |made| made.card() == Some(slot));
    let named = |text| state.cards.iter().filter(|(slot, card)| names(text, **slot, &card.id)).collect::<Vec<_>>();
    let whole = named(line);
    if let [only] = whole.iter().flat_map(|(slot, _)| moves_of(**slot)).collect::<Vec<_>>()[..] {
        return Some(Ok(only));
    }
    let candidates = if whole.is_empty() { named(line.split_whitespace().next()?) } else { whole };
    let (_, card) = candidates.into_iter().max_by_key(|(slot, _)| moves_of(**slot).count())?;
    let verb = match (catalog.mode(), card.zone) {
        (ModeKind::Clash, _) => "play",
        (_, Zone::Reserve) => "summon",
        (_, Zone::Field | Zone::Dead) => "attack",
        _ => "cast",
    };
    Some(parse(&format!("{verb} {line}")))
}

pub fn goal(mode: ModeKind) -> &'static str {
    match mode {
        ModeKind::Clash => {
            "Each round both sides pick a card in secret, and the higher damage captures the other. Take every card to win."
        }
        ModeKind::Field => {
            "Take turns to summon a monster, attack with one, or cast magic. Defeat all the other side's monsters to win."
        }
    }
}

pub fn help(mode: ModeKind, legal: &[Move]) -> String {
    let damage = match mode {
        ModeKind::Clash => "Damage is attack plus carry, times the element factor; races and effects may change it.",
        ModeKind::Field => {
            "An attack deals attack plus carry, times the element factor, minus defense; races and effects may change it."
        }
    };
    let example = legal.last().map_or(String::new(), |made| format!(", as in `{made}`"));
    format!(
        "{} {damage} Carry is a bonus or penalty for your next card that deals damage.\n\n\
         Type a move's number, or write it out{example}. A card's name works for its slot, and the verb may be \
         left out.\n{COMMANDS}",
        goal(mode)
    )
}
