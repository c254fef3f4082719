//! What each card is worth: random decks play each other, so a deck's other cards and its opponent
//! average out, and what is left of its score is the card's doing.

mod blank;
mod meetings;
mod pairs;
mod report;
mod scale;
mod survey;

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use report::{Report, Row};
pub use scale::{Reason, Scale, Verdict};
pub use survey::Census;

use super::crew::Measured;
use super::stats::Estimate;
use super::{Basis, Crew, Entrant, Extent, Lineup, Pairing, Subject, Venue};
use crate::catalog::{CardId, Catalog, DeckPart, Pool};
use crate::order::{Inserted, Order};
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
    /// `None` takes it from the set.
    pub tolerance: Option<f64>,
    /// What each share of a deck holds.
    pub kinds: Vec<String>,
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
    pub fn new(
        subject: Subject,
        catalog: &Catalog,
        pool: &Pool,
        named: &[CardId],
        games: u64,
        tolerance: Option<f64>,
    ) -> Plan {
        let id = |card| catalog.cards.spelling(card).to_owned();
        let mut named: Vec<String> = named.iter().map(|&card| id(card)).collect();
        named.order();
        named.dedup();
        Plan {
            subject,
            games,
            tolerance,
            kinds: pool.parts().iter().map(|(part, _)| part.noun.to_owned()).collect(),
            named,
            cards: pooled(pool).map(|(part, card)| PooledCard { id: id(card), part }).collect(),
            races: catalog.races.spellings().map(str::to_owned).collect(),
            elements: catalog.elements.spellings().map(str::to_owned).collect(),
            effects: catalog.effects.spellings().map(str::to_owned).collect(),
        }
    }

    pub fn basis(&self) -> Basis {
        Basis::of(self.subject.mode)
    }

    fn reports(&self, card: usize) -> bool {
        self.named.is_empty() || self.named.contains(&self.cards[card].id)
    }
}

/// The pool's cards in the order of a census, each with its share of a deck.
pub(super) fn pooled(pool: &Pool) -> impl Iterator<Item = (usize, CardId)> {
    pool.parts().iter().enumerate().flat_map(|(part, (_, cards))| cards.iter().map(move |&card| (part, card)))
}

/// The cards in which decks drawn from `pool` can differ.
pub fn measurable(pool: &Pool) -> impl Iterator<Item = CardId> {
    let parts = pool.parts().iter().filter(|part| varies(pool, part));
    parts.flat_map(|(_, cards)| cards.iter().copied())
}

/// Whether a share of a deck can both hold and lack each of its cards.
fn varies(pool: &Pool, (part, cards): &(DeckPart, Vec<CardId>)) -> bool {
    (1..=cards.len().saturating_sub(1) * pool.copies()).contains(&part.count)
}

/// 100,000, or in a large set enough to see each card in about 2,000. Trained players get 60% of that, as
/// more would narrow little but the smaller part of the margin.
pub fn default_games(lineup: &Lineup, pool: &Pool, basis: Basis) -> u64 {
    let needed =
        pool.parts().iter().filter_map(|(part, cards)| cards.len().checked_div(basis.counting(part.count))).max();
    needed.unwrap_or(0).max(100) as u64 * if lineup.training.is_some() { 600 } else { 1_000 }
}

/// The games of a survey, those with blanks included.
pub fn games_in_all(pool: &Pool, basis: Basis, games: u64) -> u64 {
    games.saturating_add(games / survey::games_per_blank(basis) * pool.parts().len() as u64)
}

/// How many games it takes until even the rarest card has counted in about `each`.
pub(super) fn games_for_each(pool: &Pool, basis: Basis, each: u64) -> u64 {
    let needed = |(part, cards): &(DeckPart, Vec<CardId>)| {
        let (held, all) = holders(basis.counting(part.count), cards.len(), pool.copies());
        u128::from(each) * all * all / (2 * held * (all - held))
    };
    pool.parts().iter().filter(|part| varies(pool, part)).map(needed).max().map_or(each, |games| games as u64)
}

/// The share of random decks that hold a given card, as a fraction.
fn holders(places: usize, cards: usize, copies: usize) -> (u128, u128) {
    const WHOLE: u128 = 1 << 32;
    if copies == 1 {
        return (places as u128, cards as u128);
    }
    let pile = (cards * copies) as u128;
    let lacking = (0..copies as u128).fold(WHOLE, |share, copy| share * (pile - places as u128 - copy) / (pile - copy));
    // A card that nearly every deck holds would take games without end.
    (WHOLE - lacking.max(WHOLE / 64), WHOLE)
}

pub fn pairing(pool: &Pool, lineup: &Lineup, seed: u64) -> Pairing {
    let random = Arc::new(Entrant::drawn(pool.clone()));
    Pairing::new([Arc::clone(&random), random], lineup, seed)
}

/// A precision holds for the `named` cards, or with none for all that can be measured.
pub fn play(
    crew: &mut Crew,
    venue: &Arc<Venue>,
    (pool, named): (&Pool, &[CardId]),
    seed: u64,
    extent: &Extent,
) -> Measured<Census> {
    let survey = Survey::new(venue, pool, crew.lineup(), seed);
    let watched: BTreeSet<CardId> =
        if named.is_empty() { measurable(pool).inserted() } else { named.iter().copied().inserted() };
    let widest = |census: &Census| {
        let entries = census.entries.iter().zip(pooled(pool)).filter(|(_, (_, card))| watched.contains(card));
        entries.map(|(entry, _)| Estimate::seats_alike(&entry.records.all()).score().half_width()).fold(0.0, f64::max)
    };
    Ok(extent.play(crew, (survey, 1), widest)?.remove(0))
}
