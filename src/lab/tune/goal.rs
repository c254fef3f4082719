//! What is to be brought near 50%, and how it is scored: cards as by `balance`, or decks as by `sim`.

use std::sync::Arc;

use super::probe::{Probe, Reading};
use crate::catalog::{CardId, Catalog, Pool};
use crate::lab::balance::{self, Scale};
use crate::lab::crew::Measured;
use crate::lab::pairing::each_once;
use crate::lab::{Basis, Crew, Entrant, Extent, Venue, sim};
use crate::order::Order;

/// Enough for the blanks and the play rates, where only some cards are measured.
const GAMES_FOR_SCALES: u64 = 20_000;
/// For each card, to tell which way it leans; and in all.
const GAMES_FOR_LEANINGS: u64 = 3_000;
const MOST_GAMES_FOR_LEANINGS: u64 = 60_000;

/// The cards or decks of a goal are its targets, and go by their index.
pub enum Goal {
    /// With `are_named` false, `cards` are all that can be measured.
    Cards { pool: Pool, basis: Basis, cards: Vec<CardId>, are_named: bool },
    /// Only the cards of `movable` may change. With a `pool`, their own scores in its random decks are minded.
    Decks { decks: Vec<Entrant>, movable: Vec<CardId>, pool: Option<Pool> },
    /// Its score between random decks. Only numbers of the `players` may change.
    FirstSeat { pool: Pool, players: [CardId; 2] },
}

/// The games behind a score.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub seed: u64,
    /// As the `--games` of `balance` or `sim`.
    pub games: u64,
}

impl Goal {
    /// The `named` cards, or with none every card.
    pub fn cards(pool: Pool, basis: Basis, mut named: Vec<CardId>) -> Goal {
        let are_named = !named.is_empty();
        if !are_named {
            named.extend(balance::measurable(&pool));
        }
        named.order();
        named.dedup();
        Goal::Cards { pool, basis, cards: named, are_named }
    }

    pub(super) fn is_open_ended(&self) -> bool {
        matches!(self, Goal::Cards { are_named: false, .. })
    }

    /// Where draws count, a sample of the usual size has far fewer games than `balance` plays, and a card that was
    /// named for being flagged there might pass as fair.
    pub(super) fn takes_a_second_look(&self) -> bool {
        matches!(self, Goal::Cards { basis: Basis::Drawn, are_named: true, .. })
    }

    pub(super) fn name<'a>(&'a self, catalog: &'a Catalog, target: usize) -> &'a str {
        match self {
            Goal::Cards { cards, .. } => catalog.cards.spelling(cards[target]),
            Goal::Decks { decks, .. } => &decks[target].label,
            Goal::FirstSeat { .. } => "first-seat",
        }
    }

    /// The size of a sample in which each target counts in about `each` games.
    pub(super) fn games_for_each(&self, each: u64) -> u64 {
        match self {
            Goal::Cards { pool, basis, .. } => balance::games_for_each(pool, *basis, each),
            Goal::Decks { decks, .. } => each.div_ceil(decks.len() as u64 - 1).next_multiple_of(2),
            Goal::FirstSeat { .. } => each,
        }
    }

    /// The cards whose numbers may change for a target's sake.
    pub(super) fn movable(&self, target: usize) -> Vec<CardId> {
        match self {
            Goal::Cards { cards, .. } => vec![cards[target]],
            Goal::Decks { decks, movable, .. } => each_once(decks[target].fixed_cards().unwrap_or_default())
                .filter(|card| movable.contains(card))
                .collect(),
            Goal::FirstSeat { players, .. } => players.to_vec(),
        }
    }

    /// Where decks are tuned: the cards that are more than halfway to being weak or strong, each with its edge.
    pub(super) fn leaning_cards(&self, crew: &mut Crew, venue: &Arc<Venue>, seed: u64) -> Measured<Vec<(CardId, f64)>> {
        let Goal::Decks { pool: Some(pool), .. } = self else { return Ok(Vec::new()) };
        let goal = Goal::cards(pool.clone(), Basis::of(venue.catalog.mode()), Vec::new());
        let sample = Sample { seed, games: goal.games_for_each(GAMES_FOR_LEANINGS).min(MOST_GAMES_FOR_LEANINGS) };
        let readings = goal.measure(crew, venue, sample, None)?.into_iter().enumerate();
        let leaning = readings.filter(|(_, (reading, scale))| reading.score.edge().abs() > scale.tolerance / 2.0);
        Ok(leaning.map(|(target, (reading, _))| (goal.movable(target)[0], reading.score.edge())).collect())
    }

    /// The games of a sample in which one target counts.
    pub(super) fn probe(&self, crew: &Crew, (target, scale): (usize, &Scale), Sample { seed, games }: Sample) -> Probe {
        match self {
            Goal::Cards { pool, basis, cards, .. } => {
                Probe::of_card(balance::pairing(pool, crew.lineup(), seed), cards[target], (*basis, scale.lead), games)
            }
            Goal::Decks { decks, .. } => {
                let mut gauntlet = decks.clone();
                gauntlet.swap(0, target);
                Probe::of_deck(sim::pairings(crew, &gauntlet, true, seed), self.movable(target), games)
            }
            Goal::FirstSeat { pool, .. } => Probe::of_first_seat(balance::pairing(pool, crew.lineup(), seed), games),
        }
    }

    /// Every target's reading, and the scale that it is judged on.
    pub(super) fn measure(
        &self,
        crew: &mut Crew,
        venue: &Arc<Venue>,
        sample @ Sample { seed, games }: Sample,
        tolerance: Option<f64>,
    ) -> Measured<Vec<(Reading, Scale)>> {
        let (pool, basis, cards, are_named) = match self {
            Goal::Cards { pool, basis, cards, are_named } => (pool, *basis, cards, *are_named),
            Goal::Decks { decks, .. } => {
                let pairings = sim::pairings(crew, decks, false, seed);
                let tallies = sim::play(crew, venue, pairings, &Extent::Games(0..games))?;
                let mut records = vec![Vec::new(); decks.len()];
                for (pair, tally) in sim::pairs(decks.len(), false).into_iter().zip(tallies) {
                    (0..2).for_each(|side| records[pair[side]].push((1.0, tally.records_of(side))));
                }
                let judged = |score| (Reading { score, play_rates: Vec::new() }, Scale::band(tolerance));
                return Ok(sim::mean_scores(&records).into_iter().map(judged).collect());
            }
            Goal::FirstSeat { .. } => {
                let scale = Scale::band(tolerance);
                return Ok(vec![(self.probe(crew, (0, &scale), sample).read(crew, venue, None)?, scale)]);
            }
        };
        // Most games of a large set hold none of a few named cards, so those are only played for the scales.
        // Fewer are saved where a card has to be drawn, which only playing shows.
        let is_sparse = are_named && games > GAMES_FOR_SCALES * if basis == Basis::Drawn { 3 } else { 1 };
        let surveyed = Extent::Games(0..if is_sparse { GAMES_FOR_SCALES } else { games });
        let census = balance::play(crew, venue, (pool, cards), seed, &surveyed)?;
        let pooled: Vec<(usize, CardId)> = balance::pooled(pool).collect();
        let kinds: Vec<&str> = pool.parts().iter().map(|(part, _)| part.noun).collect();
        let scales = census.scales(&kinds, pooled.iter().map(|&(part, _)| part), tolerance);
        let mut all: Vec<_> = pooled.iter().zip(census.scores(0..pooled.len())).zip(&census.entries).collect();
        all.retain(|(((_, card), _), _)| cards.binary_search(card).is_ok());
        all.order_by_key(|(((_, card), _), _)| *card);
        let judged = all.into_iter().enumerate().map(|(target, ((&(part, _), score), entry))| {
            let surveyed = Reading { score, play_rates: vec![entry.settled_play_rate()] };
            let reading = if is_sparse && !crew.is_stopped() {
                self.probe(crew, (target, &scales[part]), sample).read(crew, venue, None)?
            } else {
                surveyed
            };
            Ok((reading, scales[part].clone()))
        });
        judged.collect()
    }
}
