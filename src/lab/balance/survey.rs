//! Plays random decks, and counts each result for everything that only one of the two decks held.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::pairs::pair_index;
use super::{MOST_CARDS_FOR_PAIRS, pooled};
use crate::catalog::{CardId, Catalog, Id, Pool};
use crate::lab::crew::{Experiment, Measured};
use crate::lab::sim::MatchTally;
use crate::lab::stats::{Record, Results, Tally};
use crate::lab::{Pairing, Station};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Census {
    pub games: MatchTally,
    pub entries: Vec<Entry>,
    /// The results of every deck that held both cards, by [`pair_index`].
    pub pairs: Vec<Results>,
    /// The results of the deck that alone held the earlier card, where the other alone held the later one.
    pub meetings: Vec<Results>,
}

/// A card, or the cards of one race, element or effect.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// The holder's, in games with one holder.
    pub record: Record,
    /// Games in which both decks held it.
    pub shared: u64,
    /// Turns on which a move with it was legal, and on which one was made.
    pub offered: u64,
    pub chosen: u64,
    /// A bit for each side that holds it in the game being counted.
    #[serde(skip)]
    holders: u8,
}

impl Tally for Entry {
    fn absorb(&mut self, other: &Entry) {
        self.record.absorb(&other.record);
        self.shared += other.shared;
        self.offered += other.offered;
        self.chosen += other.chosen;
    }
}

impl Tally for Census {
    fn absorb(&mut self, other: &Census) {
        self.games.absorb(&other.games);
        self.entries.absorb(&other.entries);
        self.pairs.absorb(&other.pairs);
        self.meetings.absorb(&other.meetings);
    }
}

pub struct Survey {
    catalog: [Arc<Catalog>; 1],
    pairing: Pairing,
    /// For each card of the set, the entries that it counts for: its own first.
    entries_of: Vec<Vec<usize>>,
    entries: usize,
    pairs: usize,
}

impl Survey {
    pub fn new(catalog: &Arc<Catalog>, pool: &Pool, pairing: Pairing) -> Survey {
        let cards = pooled(pool).count();
        let (races, elements) = (cards, cards + catalog.races.len());
        let effects = elements + catalog.elements.len();
        let mut entries_of = vec![Vec::new(); catalog.cards.len()];
        for (own, (_, id)) in pooled(pool).enumerate() {
            let (card, entries) = (&catalog.cards[id], &mut entries_of[id.index()]);
            entries.push(own);
            entries.extend(card.race.map(|race| races + race.index()));
            entries.extend(card.element.map(|element| elements + element.index()));
            entries.extend(card.effects.iter().map(|effect| effects + effect.id.index()));
        }
        let pairs = if cards <= MOST_CARDS_FOR_PAIRS { pair_index(cards, 0) } else { 0 };
        Survey { catalog: [Arc::clone(catalog)], pairing, entries_of, entries: effects + catalog.effects.len(), pairs }
    }

    fn entries_in(&self, deck: &[CardId]) -> impl Iterator<Item = usize> {
        deck.iter().flat_map(|card| self.entries_of[card.index()].iter().copied())
    }

    fn count_pairs(&self, deck: &[CardId], half_points: usize, pairs: &mut [Results]) {
        let own = |card: &CardId| self.entries_of[card.index()][0];
        for (at, first) in deck.iter().enumerate() {
            deck[..at].iter().for_each(|second| pairs[pair_index(own(first), own(second))][half_points] += 1);
        }
    }

    /// The entries must know their holders. `half_points` are the first deck's.
    fn count_meetings(&self, decks: &[Vec<CardId>; 2], half_points: usize, census: &mut Census) {
        let Census { entries, meetings, .. } = census;
        let only_in = |side: usize| {
            decks[side].iter().map(|card| self.entries_of[card.index()][0]).filter(|&own| entries[own].holders != 3)
        };
        for first in only_in(0) {
            for second in only_in(1) {
                meetings[pair_index(first, second)][if first < second { half_points } else { 2 - half_points }] += 1;
            }
        }
    }
}

impl Experiment for Survey {
    type Tally = Census;

    const MOST_TALLIES_AHEAD: u64 = 8;

    fn catalogs(&self) -> &[Arc<Catalog>] {
        &self.catalog
    }

    fn blank(&self) -> Census {
        let (entries, pairs) = (vec![Entry::default(); self.entries], vec![Results::default(); self.pairs]);
        Census { games: MatchTally::default(), entries, meetings: pairs.clone(), pairs }
    }

    fn play(&self, stations: &mut [Station], _: usize, game: u64, census: &mut Census) -> Measured<()> {
        let station = &mut stations[0];
        let played = station.play_watched(&self.pairing, game)?;
        census.games.count(played);
        for (card, was_chosen) in station.options() {
            for &entry in &self.entries_of[card.index()] {
                census.entries[entry].offered += 1;
                census.entries[entry].chosen += u64::from(was_chosen);
            }
        }

        let results = played.by_side();
        for (side, deck) in station.drawn().iter().enumerate() {
            self.entries_in(deck).for_each(|entry| census.entries[entry].holders |= 1 << side);
            if self.pairs > 0 {
                self.count_pairs(deck, results[side].1, &mut census.pairs);
            }
        }
        if self.pairs > 0 {
            self.count_meetings(station.drawn(), played.half_points, census);
        }
        for (deck, (seat, half_points)) in station.drawn().iter().zip(results) {
            for entry in self.entries_in(deck) {
                let entry = &mut census.entries[entry];
                let holders = std::mem::take(&mut entry.holders);
                entry.record[seat as usize][half_points] += u64::from(holders == 1 || holders == 2);
                entry.shared += u64::from(holders == 3);
            }
        }
        Ok(())
    }
}
