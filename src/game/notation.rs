//! Moves as people type them.

use crate::battle::{Move, Slot, Zone};
use crate::catalog::{Catalog, MagicAction, ModeKind, TargetSide};
use crate::mode::View;
use crate::text::{fold, hint, nearest};

/// No move has more words, even with long card names in it.
const MOST_WORDS: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IllegalMove {
    pub text: String,
    pub reason: String,
    pub legal: Vec<Move>,
}

impl std::fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "`{}` is not a legal move: {}", self.text, self.reason)?;
        if !self.legal.is_empty() {
            let legal: Vec<String> = self.legal.iter().map(Move::to_string).collect();
            write!(f, "\nlegal moves: {}", legal.join(", "))?;
        }
        Ok(())
    }
}

impl std::error::Error for IllegalMove {}

/// The legal move, or `concede`, that `text` means to this player. A card is a slot, or an id or a
/// name where that leaves one legal move.
pub fn parse_move(catalog: &Catalog, view: View, text: &str) -> Result<Move, IllegalMove> {
    let legal = view.listed_moves();
    let reader = Reader { catalog, view, legal: &legal };
    reader.read(text).map_err(|reason| IllegalMove { text: text.trim().chars().take(200).collect(), reason, legal })
}

struct Reader<'a> {
    catalog: &'a Catalog,
    view: View<'a>,
    legal: &'a [Move],
}

impl Reader<'_> {
    fn read(&self, text: &str) -> Result<Move, String> {
        let words: Vec<&str> = text.split_whitespace().take(MOST_WORDS).collect();
        let verb = fold(words.first().unwrap_or(&""));
        if self.view.table().ending.is_some() {
            return Err("the battle is over".to_owned());
        }
        if verb == "concede" && words.len() == 1 {
            return Ok(Move::Concede);
        }
        if self.legal.is_empty() {
            return Err(format!("it is not {}'s move", self.view.seat()));
        }
        let meant = self.readings(&verb, words.get(1..).unwrap_or_default())?;
        let legal: Vec<Move> = self.legal.iter().copied().filter(|made| meant.contains(made)).collect();
        match legal[..] {
            [made] => Ok(made),
            [] => Err(self.view.objection(self.catalog, meant[0])),
            _ => {
                let choices: Vec<String> = legal.iter().map(|made| format!("`{made}`")).collect();
                Err(format!("it could mean {}; use the slots", choices.join(" or ")))
            }
        }
    }

    /// Every move that the words could stand for, the likeliest first; at least one.
    fn readings(&self, verb: &str, words: &[&str]) -> Result<Vec<Move>, String> {
        let form =
            |form: &str| Err(format!("write it as `{form}`, with a slot such as {}1 or a card's id", self.view.seat()));
        match (verb, words.len()) {
            ("pass", 0) => Ok(vec![Move::Pass]),
            ("pass" | "concede", _) => Err(format!("`{verb}` takes no card")),
            ("play" | "summon", 0) => form(&format!("{verb} CARD")),
            ("attack", 0 | 1) => form("attack MONSTER TARGET"),
            ("cast", 0) => form("cast MAGIC [TARGET]"),
            ("play", _) => Ok(self.cards(words)?.into_iter().map(Move::Play).collect()),
            ("summon", _) => Ok(self.cards(words)?.into_iter().map(Move::Summon).collect()),
            ("attack", _) => {
                Ok(self.pairs(words)?.into_iter().map(|(card, target)| Move::Attack(card, target)).collect())
            }
            ("cast", count) => match self.cards(words) {
                Ok(cards) => Ok(cards.into_iter().map(|card| Move::Cast(card, self.fixed_target(card))).collect()),
                Err(reason) if count == 1 => Err(reason),
                Err(_) => {
                    Ok(self.pairs(words)?.into_iter().map(|(card, target)| Move::Cast(card, Some(target))).collect())
                }
            },
            _ => {
                let verbs: &[&str] = match self.catalog.mode() {
                    ModeKind::Clash => &["play", "concede"],
                    ModeKind::Field => &["summon", "attack", "cast", "pass", "concede"],
                };
                Err(format!("it does not start with the name of a move; {}", hint(verb, verbs.iter().copied())))
            }
        }
    }

    /// The slots that the words name; at least one, and the mover's own cards in play first.
    fn cards(&self, words: &[&str]) -> Result<Vec<Slot>, String> {
        let (table, text) = (self.view.table(), words.join(" "));
        let slot = Slot::parse(&text);
        if let Some(slot) = slot.filter(|&slot| table.has(slot)) {
            return Ok(vec![slot]);
        }
        let id = |slot: Slot| self.catalog.cards.spelling(table[slot].card());
        let name = |slot: Slot| self.catalog.cards[table[slot].card()].name.as_str();
        let folded = fold(&text);
        let mut found: Vec<Slot> = table.slots().filter(|&slot| fold(id(slot)) == folded).collect();
        if found.is_empty() {
            found = table.slots().filter(|&slot| fold(name(slot)) == folded).collect();
        }
        found.sort_by_key(|&slot| (table[slot].holder != self.view.seat(), self.view.zone(slot) == Zone::Used));
        match nearest(&text, table.slots().map(id)).filter(|_| slot.is_none()) {
            _ if !found.is_empty() => Ok(found),
            Some(near) => Err(format!("this battle has no card `{text}`; did you mean `{near}`?")),
            None => Err(format!("this battle has no card `{text}`")),
        }
    }

    /// Names may have spaces in them, so every split of the words is tried.
    fn pairs(&self, words: &[&str]) -> Result<Vec<(Slot, Slot)>, String> {
        let mut pairs = Vec::new();
        let mut complaint = None;
        for split in 1..words.len() {
            match (self.cards(&words[..split]), self.cards(&words[split..])) {
                (Ok(cards), Ok(targets)) => {
                    pairs
                        .extend(cards.iter().flat_map(|&card| targets.iter().rev().map(move |&target| (card, target))));
                }
                (Ok(_), Err(reason)) | (Err(reason), Ok(_)) => complaint = Some(reason),
                (Err(reason), Err(_)) => complaint = complaint.or(Some(reason)),
            }
        }
        if pairs.is_empty() { Err(complaint.unwrap_or_default()) } else { Ok(pairs) }
    }

    fn fixed_target(&self, card: Slot) -> Option<Slot> {
        let Some(MagicAction::Field { target, position, .. }) =
            self.catalog.cards[self.view.table()[card].card()].action
        else {
            return None;
        };
        let side = if target == TargetSide::Ally { card.origin() } else { card.origin().other() };
        position.map(|position| Slot::new(side, usize::from(position) - 1))
    }
}
