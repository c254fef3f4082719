//! Which lists of cards are decks, and drawing one by chance.

use super::{CardId, Catalog, DeckShape, Kind, Rules, limits};
use crate::order::distinct;
use crate::rng::Rng;
use crate::text::{counted, times};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeckError {
    #[error("`{card}` is listed {}, and a deck holds each card {}", times(copies + 1), at_most(*copies))]
    Repeated { card: String, position: usize, copies: usize },
    #[error("it has {}, and a deck needs exactly {need}", counted(*have as u64, noun))]
    WrongCount { noun: &'static str, have: usize, need: usize },
    #[error("it has {}, and needs 1 to {most}", counted(*have as u64, noun))]
    Unplayable { noun: &'static str, have: usize, most: usize },
    /// `need` is as in "4 cards".
    #[error("a random deck needs {need}, and the set has only {have} that are collectible")]
    SmallPool { have: usize, need: String },
}

/// "once", "at most twice".
pub fn at_most(copies: usize) -> String {
    if copies == 1 { times(1) } else { format!("at most {}", times(copies)) }
}

/// One share of a legal deck: all its cards, or its monsters, or its magic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DeckPart {
    pub kind: Option<Kind>,
    pub count: usize,
    pub noun: &'static str,
}

impl DeckPart {
    pub fn admits(&self, kind: Kind) -> bool {
        self.kind.is_none_or(|wanted| wanted == kind)
    }
}

impl DeckShape {
    pub fn parts(self) -> Vec<DeckPart> {
        match self {
            DeckShape::Mixed { cards } => vec![DeckPart { kind: None, count: cards, noun: "card" }],
            DeckShape::Split { monsters, magic } => vec![
                DeckPart { kind: Some(Kind::Monster), count: monsters, noun: "monster" },
                DeckPart { kind: Some(Kind::Magic), count: magic, noun: "magic card" },
            ],
        }
    }
}

impl Rules {
    /// Whether `cards`, each given with its kind and id, are a legal deck.
    pub fn check_deck(&self, cards: &[(Kind, &str)]) -> Result<(), DeckError> {
        self.check_copies(cards.iter().map(|&(_, id)| id))?;
        for part in self.shape.parts() {
            let have = cards.iter().filter(|(kind, _)| part.admits(*kind)).count();
            if have != part.count {
                return Err(DeckError::WrongCount { noun: part.noun, have, need: part.count });
            }
        }
        Ok(())
    }

    /// Whether one deck may hold each of these cards so often.
    pub fn check_copies<'a>(&self, ids: impl IntoIterator<Item = &'a str>) -> Result<(), DeckError> {
        let mut held = std::collections::HashMap::new();
        for (position, id) in ids.into_iter().enumerate() {
            if *held.entry(id).and_modify(|count| *count += 1).or_insert(1) > self.copies {
                return Err(DeckError::Repeated { card: id.to_owned(), position, copies: self.copies });
            }
        }
        Ok(())
    }
}

impl Catalog {
    /// Whether `cards` are a legal deck of this set.
    pub fn check_deck(&self, cards: &[CardId]) -> Result<(), DeckError> {
        let cards: Vec<_> = cards.iter().map(|&id| (self.cards[id].kind, self.cards.spelling(id))).collect();
        self.rules.check_deck(&cards)
    }

    /// The looser check for tests and `explain`: any size that the engine can seat, repeats allowed.
    pub fn check_playable(&self, cards: &[CardId]) -> Result<(), DeckError> {
        let within = |noun, have, most| match have {
            1.. if have <= most => Ok(()),
            _ => Err(DeckError::Unplayable { noun, have, most }),
        };
        within("card", cards.len(), limits::DECK_CARDS)?;
        if let DeckShape::Split { .. } = self.rules.shape {
            let monsters = cards.iter().filter(|&&id| self.cards[id].kind == Kind::Monster).count();
            within("monster", monsters, limits::FIELD_MONSTERS)?;
        }
        Ok(())
    }

    /// The cards of packs, random decks and the lab.
    pub fn collectible(&self) -> impl Iterator<Item = CardId> {
        self.cards.iter().filter(|(_, card)| card.collectible).map(|(id, _)| id)
    }
}

/// Cards that make at least one legal deck.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pool {
    parts: Vec<(DeckPart, Vec<CardId>)>,
    copies: usize,
}

impl Pool {
    pub fn new(catalog: &Catalog, cards: impl IntoIterator<Item = CardId>) -> Result<Pool, DeckError> {
        let cards = distinct(cards);
        let copies = catalog.rules.copies;
        let fill = |part: DeckPart| {
            let fitting: Vec<CardId> =
                cards.iter().copied().filter(|&id| part.admits(catalog.cards[id].kind)).collect();
            let fewest = part.count.div_ceil(copies);
            if fitting.len() < fewest {
                let different = if copies > 1 && fewest > 1 { "different " } else { "" };
                let need = counted(fewest as u64, &format!("{different}{}", part.noun));
                return Err(DeckError::SmallPool { have: fitting.len(), need });
            }
            Ok((part, fitting))
        };
        Ok(Pool { parts: catalog.rules.shape.parts().into_iter().map(fill).collect::<Result<_, _>>()?, copies })
    }

    /// Each share of a deck, with the cards that could fill it.
    pub fn parts(&self) -> &[(DeckPart, Vec<CardId>)] {
        &self.parts
    }

    /// How often a deck may hold one of them.
    pub fn copies(&self) -> usize {
        self.copies
    }

    /// Replaces `deck` with a legal one, as if dealt from a shuffled pile of every copy of every card.
    #[inline]
    pub fn draw(&self, rng: &mut Rng, deck: &mut Vec<CardId>) {
        deck.clear();
        for (part, cards) in &self.parts {
            rng.draw_copies(cards, self.copies, part.count, deck);
        }
    }
}
