//! Two decks, and the chance in each of their games.
//!
//! A side's streams come from the seed, its own key, the other side's key and the game's index. So
//! naming the decks in the other order mirrors every game, no matchup depends on another, and a change
//! to a card's numbers leaves all draws and dice as they were.

use std::sync::Arc;

use super::{Lineup, Replay};
use crate::battle::Seat;
use crate::catalog::{CardId, Catalog, Pool};
use crate::rng::{Rng, derive, derive_named};
use crate::text::fold;

const RANDOM: &str = "random";

/// A deck as it enters a matchup.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub label: String,
    /// The same for the same cards, whatever the deck is called.
    pub key: u64,
    cards: Cards,
}

#[derive(Clone, Debug)]
enum Cards {
    Fixed(Vec<CardId>),
    Drawn(Arc<Pool>),
}

impl Entrant {
    pub fn fixed(catalog: &Catalog, label: String, cards: Vec<CardId>) -> Entrant {
        let key = cards.iter().fold(1, |key, &card| derive_named(key, &fold(catalog.cards.spelling(card))));
        Entrant { label, key, cards: Cards::Fixed(cards) }
    }

    /// A fresh legal deck for every game.
    pub fn drawn(pool: Pool) -> Entrant {
        Entrant { label: RANDOM.to_owned(), key: 0, cards: Cards::Drawn(Arc::new(pool)) }
    }

    pub fn all_of(catalog: &Catalog) -> Vec<Entrant> {
        let enter =
            |id| Entrant::fixed(catalog, catalog.decks.spelling(id).to_owned(), catalog.decks[id].cards.clone());
        catalog.decks.ids().map(enter).collect()
    }

    pub fn fixed_cards(&self) -> Option<&[CardId]> {
        match &self.cards {
            Cards::Fixed(cards) => Some(cards),
            Cards::Drawn(_) => None,
        }
    }

    #[inline]
    pub(super) fn deal<'a>(&'a self, seed: u64, drawn: &'a mut Vec<CardId>) -> &'a [CardId] {
        match &self.cards {
            Cards::Fixed(cards) => cards,
            Cards::Drawn(pool) => {
                pool.draw(&mut Rng::new(seed), drawn);
                drawn
            }
        }
    }

    /// A DECK argument that needs no file or database.
    fn argument(&self, catalog: &Catalog) -> String {
        let is_of_the_set = |cards| catalog.decks.find(&self.label).is_some_and(|id| catalog.decks[id].cards == cards);
        match self.fixed_cards() {
            Some(cards) if !is_of_the_set(cards) => {
                cards.iter().map(|&card| catalog.cards.spelling(card)).collect::<Vec<_>>().join(",")
            }
            _ => self.label.clone(),
        }
    }
}

/// The first deck goes with the first player.
#[derive(Clone, Debug)]
pub struct Pairing {
    pub decks: [Arc<Entrant>; 2],
    seed: u64,
    roots: [u64; 2],
    /// The first deck's seat in game 0.
    opening_seat: Seat,
}

impl Pairing {
    pub fn new(decks: [Arc<Entrant>; 2], lineup: &Lineup, seed: u64) -> Pairing {
        let keys = [decks[0].key, decks[1].key];
        let by_player = || lineup.players[0].to_string().cmp(&lineup.players[1].to_string());
        let follows = usize::from(keys[0].cmp(&keys[1]).then_with(by_player).is_gt());
        let root = |side: usize| derive(derive(derive(seed, keys[side]), keys[side ^ 1]), (side ^ follows) as u64);
        Pairing { decks, seed, roots: [root(0), root(1)], opening_seat: Seat::from_parity(follows) }
    }

    /// Where the first deck sits.
    #[inline]
    pub fn seat(&self, game: u64) -> Seat {
        Seat::from_parity(self.opening_seat as usize ^ (game & 1) as usize)
    }

    /// The seeds of one side's deck, luck and bot.
    #[inline]
    pub(super) fn seeds(&self, side: usize, game: u64) -> [u64; 3] {
        let mut rng = Rng::new(derive(self.roots[side], game));
        [rng.word(), rng.word(), rng.word()]
    }

    pub(super) fn replay(&self, catalog: &Catalog, game: u64) -> Replay {
        Replay { decks: Some(self.decks.each_ref().map(|deck| deck.argument(catalog))), seed: self.seed, game }
    }
}
