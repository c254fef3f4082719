//! Which lists of cards are decks, and drawing one by chance.

use super::{CardId, Catalog, DeckShape, Kind, limits};
use crate::rng::Rng;
use crate::text::counted;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeckError {
    #[error("`{card}` is listed twice, and a deck holds each card once")]
    Repeated { card: String, position: usize },
    #[error("it has {}, and a deck needs exactly {need}", counted(*have as u64, noun))]
    WrongCount { noun: &'static str, have: usize, need: usize },
    #[error("it has {}, and needs 1 to {most}", counted(*have as u64, noun))]
    Unplayable { noun: &'static str, have: usize, most: usize },
    #[error("a random deck needs {}, and the set has only {have} that are collectible", counted(*need as u64, noun))]
    SmallPool { noun: &'static str, have: usize, need: usize },
}

/// One share of a legal deck: all its cards in clash; the monsters, or the magic, in field.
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
            DeckShape::Clash { cards } => vec![DeckPart { kind: None, count: cards, noun: "card" }],
            DeckShape::Field { monsters, magic } => vec![
                DeckPart { kind: Some(Kind::Monster), count: monsters, noun: "monster" },
                DeckPart { kind: Some(Kind::Magic), count: magic, noun: "magic card" },
            ],
        }
    }

    /// Whether `cards`, each given with its kind and id, are a legal deck: distinct, and of this shape.
    pub fn check(self, cards: &[(Kind, &str)]) -> Result<(), DeckError> {
        let mut seen = std::collections::HashSet::new();
        if let Some(position) = cards.iter().position(|(_, id)| !seen.insert(id)) {
            return Err(DeckError::Repeated { card: cards[position].1.to_owned(), position });
        }
        for part in self.parts() {
            let have = cards.iter().filter(|(kind, _)| part.admits(*kind)).count();
            if have != part.count {
                return Err(DeckError::WrongCount { noun: part.noun, have, need: part.count });
            }
        }
        Ok(())
    }
}

impl Catalog {
    /// Whether `cards` are a legal deck of this set.
    pub fn check_deck(&self, cards: &[CardId]) -> Result<(), DeckError> {
        let cards: Vec<_> = cards.iter().map(|&id| (self.cards[id].kind, self.cards.spelling(id))).collect();
        self.rules.shape.check(&cards)
    }

    /// The looser check for tests and `explain`: any size that the engine can seat, repeats allowed.
    pub fn check_playable(&self, cards: &[CardId]) -> Result<(), DeckError> {
        let within = |noun, have, most| match have {
            1.. if have <= most => Ok(()),
            _ => Err(DeckError::Unplayable { noun, have, most }),
        };
        within("card", cards.len(), limits::DECK_CARDS)?;
        if let DeckShape::Field { .. } = self.rules.shape {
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
}

impl Pool {
    pub fn new(catalog: &Catalog, cards: impl IntoIterator<Item = CardId>) -> Result<Pool, DeckError> {
        let cards: std::collections::BTreeSet<CardId> = cards.into_iter().collect();
        let fill = |part: DeckPart| {
            let fitting: Vec<CardId> =
                cards.iter().copied().filter(|&id| part.admits(catalog.cards[id].kind)).collect();
            if fitting.len() < part.count {
                return Err(DeckError::SmallPool { noun: part.noun, have: fitting.len(), need: part.count });
            }
            Ok((part, fitting))
        };
        Ok(Pool { parts: catalog.rules.shape.parts().into_iter().map(fill).collect::<Result<_, _>>()? })
    }

    /// Each share of a deck, with the cards that could fill it.
    pub fn parts(&self) -> &[(DeckPart, Vec<CardId>)] {
        &self.parts
    }

    /// Replaces `deck` with a uniformly drawn legal deck.
    #[inline]
    pub fn draw(&self, rng: &mut Rng, deck: &mut Vec<CardId>) {
        deck.clear();
        for (part, cards) in &self.parts {
            rng.draw_distinct(cards, part.count, deck);
        }
    }
}
