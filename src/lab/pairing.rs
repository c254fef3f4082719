//! Two decks, and the chance in each of their games.
//!
//! A side's streams come from the seed, its own key, the other side's key and the game's index. So
//! naming the decks in the other order mirrors every game, no matchup depends on another, and a change
//! to a card's numbers leaves all draws and dice as they were.

use std::ops::Range;
use std::sync::Arc;

use super::{Lineup, Replay};
use crate::battle::Seat;
use crate::catalog::{CardId, Catalog, Pool};
use crate::rng::{Rng, derive, derive_named};
use crate::text::fold;

const RANDOM: &str = "random";
const SHARED_KEY: u64 = u64::MAX;

/// A deck's cards without their further copies.
pub(super) fn each_once(deck: &[CardId]) -> impl Iterator<Item = CardId> {
    deck.iter().enumerate().filter(|&(at, card)| !deck[..at].contains(card)).map(|(_, &card)| card)
}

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
    /// One card of a share of the deck, in all its copies, gives way to this one.
    Planted(Arc<Pool>, Range<usize>, CardId),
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

    /// As a DECK: a random one, which is the same on both sides where two of them meet.
    pub const SAME_RANDOM: &str = "same-random";

    pub fn same_random(pool: Pool) -> Entrant {
        Entrant { label: Entrant::SAME_RANDOM.to_owned(), key: SHARED_KEY, ..Entrant::drawn(pool) }
    }

    /// A random deck in which `card`, which is not of the pool, stands in for one card of this share.
    pub(super) fn planted(pool: &Pool, part: usize, card: CardId) -> Entrant {
        let start: usize = pool.parts()[..part].iter().map(|(part, _)| part.count).sum();
        let cards = Cards::Planted(Arc::new(pool.clone()), start..start + pool.parts()[part].0.count, card);
        Entrant { label: RANDOM.to_owned(), key: 1 + part as u64, cards }
    }

    pub fn all_of(catalog: &Catalog) -> Vec<Entrant> {
        let enter =
            |id| Entrant::fixed(catalog, catalog.decks.spelling(id).to_owned(), catalog.decks[id].cards.clone());
        catalog.decks.ids().map(enter).collect()
    }

    pub fn fixed_cards(&self) -> Option<&[CardId]> {
        match &self.cards {
            Cards::Fixed(cards) => Some(cards),
            Cards::Drawn(_) | Cards::Planted(..) => None,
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
            Cards::Planted(pool, places, card) => {
                let rng = &mut Rng::new(seed);
                pool.draw(rng, drawn);
                let share = &mut drawn[places.clone()];
                let pick = rng.below(each_once(share).count());
                let ousted = each_once(share).nth(pick);
                share.iter_mut().filter(|held| Some(**held) == ousted).for_each(|held| *held = *card);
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
        let mut seeds = [rng.word(), rng.word(), rng.word()];
        if self.decks[side].key == SHARED_KEY {
            seeds[0] = derive(self.roots[0] ^ self.roots[1], game);
        }
        seeds
    }

    pub(super) fn replay(&self, catalog: &Catalog, lineup: &Lineup, game: u64) -> Replay {
        let decks = Some(self.decks.each_ref().map(|deck| deck.argument(catalog)));
        Replay { decks, seed: self.seed, game, lineup: lineup.clone() }
    }

    /// Whether each deck holds `card` in a game. `drawn` is room to deal in.
    pub(super) fn holders(&self, card: CardId, game: u64, drawn: &mut Vec<CardId>) -> [bool; 2] {
        [0, 1].map(|side| self.decks[side].deal(self.seeds(side, game)[0], drawn).contains(&card))
    }
}
