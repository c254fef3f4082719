//! What each card is worth: random decks play each other, so a deck's other cards and its opponent
//! average out, and what is left of its score is the card's doing.

mod meetings;
mod pairs;
mod report;
mod spotlight;
mod survey;

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use report::{Report, Row, Verdict};
pub use survey::Census;

use super::crew::Measured;
use super::stats::{Estimate, Record};
use super::{Crew, Entrant, Extent, Pairing, Subject};
use crate::catalog::{CardId, Catalog, DeckPart, Pool};
use spotlight::Spotlight;
use survey::Survey;

/// The table of pairs grows with the square of the pool, and each pair is seen ever more rarely.
pub const MOST_CARDS_FOR_PAIRS: usize = 500;

/// All that decides a run's result, and all that its report needs beside the census.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    #[serde(flatten)]
    pub subject: Subject,
    /// With a precision, at most.
    pub games: u64,
    pub tolerance: f64,
    /// The cards to report; all if empty.
    pub named: Vec<String>,
    /// The census has an entry for each card, race, element and effect, in this order.
    pub cards: Vec<PooledCard>,
    pub races: Vec<String>,
    pub elements: Vec<String>,
    pub effects: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PooledCard {
    pub id: String,
    /// The share of a deck that it can fill, by [`Pool::parts`].
    pub part: usize,
}

impl Plan {
    pub fn new(subject: Subject, catalog: &Catalog, pool: &Pool, named: &[CardId], games: u64, tolerance: f64) -> Plan {
        let id = |card| catalog.cards.spelling(card).to_owned();
        let mut named: Vec<String> = named.iter().map(|&card| id(card)).collect();
        named.sort();
        named.dedup();
        Plan {
            subject,
            games,
            tolerance,
            named,
            cards: pooled(pool).map(|(part, card)| PooledCard { id: id(card), part }).collect(),
            races: catalog.races.spellings().map(str::to_owned).collect(),
            elements: catalog.elements.spellings().map(str::to_owned).collect(),
            effects: catalog.effects.spellings().map(str::to_owned).collect(),
        }
    }

    fn reports(&self, card: usize) -> bool {
        self.named.is_empty() || self.named.contains(&self.cards[card].id)
    }
}

/// The pool's cards in the order of a census, each with its share of a deck.
pub(super) fn pooled(pool: &Pool) -> impl Iterator<Item = (usize, CardId)> {
    pool.parts().iter().enumerate().flat_map(|(part, (_, cards))| cards.iter().map(move |&card| (part, card)))
}

/// Whether decks drawn from `pool` can differ in `card`.
pub fn can_measure(pool: &Pool, card: CardId) -> bool {
    pool.parts().iter().any(|(part, cards)| cards.contains(&card) && (1..cards.len()).contains(&part.count))
}

/// 100,000, or in a large set enough to see each card in about 2,000.
pub fn default_games(pool: &Pool) -> u64 {
    let needed = pool.parts().iter().filter_map(|(part, cards)| cards.len().checked_div(part.count)).max();
    1_000 * needed.unwrap_or(0).max(100) as u64
}

/// How many games it takes until even the rarest card has counted in about `each`.
pub(super) fn games_for_each(pool: &Pool, each: u64) -> u64 {
    let needed = |(part, cards): &(DeckPart, Vec<CardId>)| {
        let (held, all) = (part.count as u128, cards.len() as u128);
        (u128::from(each) * all * all).checked_div(2 * held * (all - held))
    };
    pool.parts().iter().filter_map(needed).max().map_or(each, |games| games as u64)
}

pub fn pairing(pool: &Pool, lineup: &super::Lineup, seed: u64) -> Pairing {
    let random = Arc::new(Entrant::drawn(pool.clone()));
    Pairing::new([Arc::clone(&random), random], lineup, seed)
}

/// A precision holds for the `named` cards, or with none for all that can be measured.
pub fn play(
    crew: &mut Crew,
    catalog: &Arc<Catalog>,
    (pool, named): (&Pool, &[CardId]),
    seed: u64,
    extent: &Extent,
) -> Measured<Census> {
    let survey = Survey::new(catalog, pool, pairing(pool, crew.lineup(), seed));
    let is_watched = |card| if named.is_empty() { can_measure(pool, card) } else { named.contains(&card) };
    let watched: Vec<bool> = pooled(pool).map(|(_, card)| is_watched(card)).collect();
    let widest = |census: &Census| {
        let entries = census.entries.iter().zip(&watched).filter(|(_, is_watched)| **is_watched);
        entries.map(|(entry, _)| Estimate::seats_alike(&entry.record).score().half_width()).fold(0.0, f64::max)
    };
    Ok(extent.play(crew, (survey, 1), widest)?.remove(0))
}

/// One card's record as [`play`] counts it, from only those of the games in which it counts.
pub(super) fn play_for_card(
    crew: &mut Crew,
    catalog: &Arc<Catalog>,
    (pool, card): (&Pool, CardId),
    seed: u64,
    games: Range<u64>,
) -> Measured<Record> {
    let spotlight = Spotlight { catalog: [Arc::clone(catalog)], pairing: pairing(pool, crew.lineup(), seed), card };
    Ok(crew.run(spotlight, &[games])?.remove(0))
}
