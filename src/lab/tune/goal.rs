//! What is to be brought near 50%, and how it is scored: cards as by `balance`, or decks as by `sim`.

use std::ops::Range;
use std::sync::Arc;

use super::knob::Knob;
use crate::catalog::{CardId, Catalog, Pool};
use crate::lab::crew::Measured;
use crate::lab::stats::{Estimate, Record, Tally};
use crate::lab::{Crew, Entrant, Extent, Score, balance, sim};

/// The cards or decks of a goal are its targets, and go by their index.
pub enum Goal {
    /// With `are_named` false, `cards` are all that can be measured, and only outliers are tuned.
    Cards { pool: Pool, cards: Vec<CardId>, are_named: bool },
    /// Only the cards of `movable` may change.
    Decks { decks: Vec<Entrant>, movable: Vec<CardId> },
}

/// The games behind a score.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub seed: u64,
    /// As the `--games` of `balance` or `sim`.
    pub games: u64,
}

impl Goal {
    /// The `named` cards, or with none every outlier.
    pub fn cards(pool: Pool, mut named: Vec<CardId>) -> Goal {
        let are_named = !named.is_empty();
        if !are_named {
            named
                .extend(balance::pooled(&pool).map(|(_, card)| card).filter(|&card| balance::can_measure(&pool, card)));
        }
        named.sort_unstable();
        named.dedup();
        Goal::Cards { pool, cards: named, are_named }
    }

    pub(super) fn is_open_ended(&self) -> bool {
        matches!(self, Goal::Cards { are_named: false, .. })
    }

    pub(super) fn name<'a>(&'a self, catalog: &'a Catalog, target: usize) -> &'a str {
        match self {
            Goal::Cards { cards, .. } => catalog.cards.spelling(cards[target]),
            Goal::Decks { decks, .. } => &decks[target].label,
        }
    }

    /// The size of a sample in which each target counts in about `each` games.
    pub(super) fn games_for_each(&self, each: u64) -> u64 {
        match self {
            Goal::Cards { pool, .. } => balance::games_for_each(pool, each),
            Goal::Decks { decks, .. } => each.div_ceil(decks.len() as u64 - 1).next_multiple_of(2),
        }
    }

    pub(super) fn knobs(&self, catalog: &Catalog, target: usize) -> Vec<Knob> {
        match self {
            Goal::Cards { cards, .. } => Knob::all_of(catalog, cards[target]),
            Goal::Decks { decks, movable } => {
                let held = decks[target].fixed_cards().into_iter().flatten().filter(|card| movable.contains(card));
                held.flat_map(|&card| Knob::all_of(catalog, card)).collect()
            }
        }
    }

    /// Every target's score.
    pub(super) fn scores(&self, crew: &mut Crew, catalog: &Arc<Catalog>, sample: Sample) -> Measured<Vec<Score>> {
        let Sample { seed, games } = sample;
        match self {
            Goal::Cards { cards, are_named: true, .. } => {
                (0..cards.len()).map(|card| Ok(self.score(&self.play(crew, catalog, card, seed, 0..games)?))).collect()
            }
            Goal::Cards { pool, cards, .. } => {
                let census = balance::play(crew, catalog, (pool, cards), seed, &Extent::Games(0..games))?;
                let mut records: Vec<_> = balance::pooled(pool).map(|(_, card)| card).zip(&census.entries).collect();
                records.retain(|(card, _)| cards.binary_search(card).is_ok());
                records.sort_by_key(|(card, _)| *card);
                Ok(records.iter().map(|(_, entry)| self.score(&[entry.record])).collect())
            }
            Goal::Decks { decks, .. } => {
                let pairings = sim::pairings(crew, decks, false, seed);
                let tallies = sim::play(crew, catalog, pairings, &Extent::Games(0..games))?;
                let mut records = vec![Vec::new(); decks.len()];
                for ([a, b], tally) in sim::pairs(decks.len(), false).into_iter().zip(tallies) {
                    records[a].push(tally.record);
                    records[b].push(tally.opposite());
                }
                Ok(records.iter().map(|records| self.score(records)).collect())
            }
        }
    }

    /// One target's score, from only as much of the sample as it takes to tell whether that is within
    /// `aim` of 50%.
    pub(super) fn probe(
        &self,
        crew: &mut Crew,
        catalog: &Arc<Catalog>,
        (target, aim): (usize, f64),
        sample: Sample,
    ) -> Measured<Score> {
        /// In half-widths: about three standard errors, since it is looked at several times.
        const CLEAR: f64 = 1.5;
        let (mut records, mut played) = (Vec::new(), 0);
        for end in [8, 4, 2, 1].map(|part| sample.games / part) {
            records.absorb(&self.play(crew, catalog, target, sample.seed, played..end)?);
            played = end;
            let score = self.score(&records);
            if (score.edge().abs() - aim).abs() > CLEAR * score.half_width() {
                break;
            }
        }
        Ok(self.score(&records))
    }

    fn play(
        &self,
        crew: &mut Crew,
        catalog: &Arc<Catalog>,
        target: usize,
        seed: u64,
        games: Range<u64>,
    ) -> Measured<Vec<Record>> {
        match self {
            Goal::Cards { pool, cards, .. } => {
                Ok(vec![balance::play_for_card(crew, catalog, (pool, cards[target]), seed, games)?])
            }
            Goal::Decks { decks, .. } => {
                let mut gauntlet = decks.clone();
                gauntlet.swap(0, target);
                let pairings = sim::pairings(crew, &gauntlet, true, seed);
                Ok(sim::play(crew, catalog, pairings, &Extent::Games(games))?
                    .iter()
                    .map(|tally| tally.record)
                    .collect())
            }
        }
    }

    fn score(&self, records: &[Record]) -> Score {
        match self {
            Goal::Cards { .. } => Estimate::seats_alike(&records[0]).score(),
            Goal::Decks { .. } => Estimate::of_matchups(records).score(),
        }
    }
}
