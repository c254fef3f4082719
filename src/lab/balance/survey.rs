//! Plays random decks, and counts each result for everything that only one of the two sides held, or drew.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::blank::with_blanks;
use super::pairs::pair_index;
use super::{MOST_CARDS_FOR_PAIRS, Scale, pairing, pooled};
use crate::catalog::{CardId, Id, Pool};
use crate::lab::crew::{Experiment, Measured};
use crate::lab::margin::player_margins;
use crate::lab::pairing::each_once;
use crate::lab::sim::MatchTally;
use crate::lab::station::Played;
use crate::lab::stats::{Estimate, Panel, Record, Results, Tally, games_in, share};
use crate::lab::{Basis, Entrant, Lineup, Pairing, Score, Station, Venue};
use crate::outside::Player;
use crate::training::PANEL;

const FEWEST_OFFERS: u64 = 500;
/// With fewer games a blank's score is too rough to make a scale of.
const FEWEST_BLANK_GAMES: u64 = 100;

/// For this many games, each share of a deck has one more with a blank in it. One that is not drawn tells nothing.
pub fn games_per_blank(basis: Basis) -> u64 {
    match basis {
        Basis::Held => 8,
        Basis::Drawn => 4,
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Census {
    pub games: MatchTally,
    pub entries: Vec<Entry>,
    /// The sum of all cards' records, where draws count.
    pub usual: Entry,
    /// The results of every deck that held both cards, by [`pair_index`].
    pub pairs: Vec<Results>,
    /// The results of the deck that alone held the earlier card, where the other alone held the later one.
    pub meetings: Vec<Results>,
    /// For each share of a deck, those of the decks with a blank in it.
    pub blanks: Vec<Panel<Record>>,
}

impl Census {
    /// How far above 50% a side scores for having drawn any card that the other did not, since whoever draws more
    /// also wins more, or less. It is no merit of the card, so it comes off every score.
    pub fn lead(&self) -> f64 {
        Estimate::seats_alike(&self.usual.records.all()).score().edge()
    }

    /// A blank is never drawn by both sides, so no even games are left out of its score.
    fn lead_of_a_blank(&self) -> f64 {
        let games = games_in(&self.usual.records.all());
        self.lead() * share(games, games + 2 * self.usual.shared)
    }

    /// Of some entries that are of one kind.
    pub fn scores(&self, entries: Range<usize>) -> Vec<Score> {
        scores(self.entries[entries].iter().map(|entry| &entry.records), self.lead())
    }

    /// One for each share of a deck. `parts` gives each card's share.
    pub fn scales(
        &self,
        kinds: &[impl AsRef<str>],
        parts: impl Iterator<Item = usize> + Clone,
        tolerance: Option<f64>,
    ) -> Vec<Scale> {
        let scale = |(part, kind): (usize, &str)| {
            let blank = self.blanks.get(part).filter(|records| games_in(&records.all()) >= FEWEST_BLANK_GAMES);
            let peers = parts.clone().zip(&self.entries).filter(|&(own, _)| own == part);
            let play_rates = peers.filter_map(|(_, entry)| entry.play_rate()).collect();
            let blank = scores(blank.into_iter(), self.lead_of_a_blank()).pop();
            Scale::new(kind, blank, play_rates, tolerance).with_lead(self.lead())
        };
        kinds.iter().map(AsRef::as_ref).enumerate().map(scale).collect()
    }
}

fn scores<'a>(all: impl Iterator<Item = &'a Panel<Record>> + Clone, lead: f64) -> Vec<Score> {
    let score = |(records, margin): (&Panel<Record>, f64)| match records.all() {
        record if games_in(&record) == 0 => Score { score: 0.5, ci95: [0.0, 1.0], player_margin: Some(0.0) },
        record => Estimate::seats_alike(&record).score().less(lead).with_player_margin(margin),
    };
    all.clone().zip(player_margins(all.map(|records| records.each(Estimate::seats_alike)))).map(score).collect()
}

/// A card, or the cards of one race, element or effect.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// The holder's, in games with one holder. Where draws count, a holder is a side that drew the card, and a
    /// group has the sum of its cards' records.
    pub records: Panel<Record>,
    /// Games in which both decks held it.
    pub shared: u64,
    /// Turns on which a move with it was legal, and on which one was made.
    pub offered: u64,
    pub chosen: u64,
    /// A bit for each side that holds it in the game being counted.
    #[serde(skip)]
    holders: u8,
}

impl Entry {
    pub fn play_rate(&self) -> Option<f64> {
        (self.offered > 0).then(|| share(self.chosen, self.offered))
    }

    /// Once there were enough turns to judge by.
    pub fn settled_play_rate(&self) -> Option<f64> {
        self.play_rate().filter(|_| self.offered >= FEWEST_OFFERS && games_in(&self.records.all()) > 0)
    }
}

impl Tally for Entry {
    fn absorb(&mut self, other: &Entry) {
        self.records.absorb(&other.records);
        self.shared += other.shared;
        self.offered += other.offered;
        self.chosen += other.chosen;
    }
}

impl Tally for Census {
    fn absorb(&mut self, other: &Census) {
        self.games.absorb(&other.games);
        self.entries.absorb(&other.entries);
        self.usual.absorb(&other.usual);
        self.pairs.absorb(&other.pairs);
        self.meetings.absorb(&other.meetings);
        self.blanks.absorb(&other.blanks);
    }
}

pub struct Survey {
    venue: [Arc<Venue>; 1],
    basis: Basis,
    pairing: Pairing,
    /// Each with its share of a deck, and a deck that holds it against a random one.
    blanks: Vec<(CardId, usize, Pairing)>,
    /// For each card of the set, the entries that it counts for: its own first.
    entries_of: Vec<Vec<usize>>,
    entries: usize,
    pairs: usize,
}

impl Survey {
    pub fn new(venue: &Arc<Venue>, pool: &Pool, lineup: &Lineup, seed: u64) -> Survey {
        let (catalog, pairing) = (&venue.catalog, pairing(pool, lineup, seed));
        // Another program may know the set's cards by heart, and fail on one more.
        let is_shown_blanks = !lineup.players.iter().any(|player| matches!(player, Player::Exec { .. }));
        let (venue, blanks) = if is_shown_blanks { with_blanks(venue, pool) } else { (Arc::clone(venue), Vec::new()) };
        let against_random = |(part, blank)| {
            let decks = [Arc::new(Entrant::planted(pool, part, blank)), Arc::clone(&pairing.decks[1])];
            (blank, part, Pairing::new(decks, lineup, seed))
        };
        let blanks = blanks.into_iter().enumerate().filter(|&(part, _)| pool.parts()[part].0.count > 0);
        let blanks = blanks.map(against_random).collect();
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
        let (basis, entries) = (Basis::of(catalog.mode()), effects + catalog.effects.len());
        Survey { venue: [venue], basis, pairing, blanks, entries_of, entries, pairs }
    }

    /// Those that get their own holders. Nearly every side draws some card of a large group, and the few that
    /// do not are those of short games, so there only cards do.
    fn entries_in(&self, deck: &[CardId]) -> impl Iterator<Item = usize> {
        let most = if self.basis == Basis::Drawn { 1 } else { usize::MAX };
        deck.iter().flat_map(move |card| self.entries_of[card.index()].iter().copied().take(most))
    }

    /// The entries must know their holders, and forget them.
    fn count_entries(&self, decks: &[Vec<CardId>; 2], played: Played, census: &mut Census) {
        for (deck, (seat, half_points)) in decks.iter().zip(played.by_side()) {
            let count = |entry: &mut Entry, holders: u8| {
                entry.records.of(played.model)[seat as usize][half_points] += u64::from(holders == 1 || holders == 2);
                entry.shared += u64::from(holders == 3);
            };
            for card in deck {
                for own in self.entries_in(std::slice::from_ref(card)) {
                    let holders = std::mem::take(&mut census.entries[own].holders);
                    count(&mut census.entries[own], holders);
                    if self.basis == Basis::Drawn {
                        let groups = &self.entries_of[card.index()][1..];
                        groups.iter().for_each(|&group| count(&mut census.entries[group], holders));
                        count(&mut census.usual, holders);
                    }
                }
            }
        }
    }

    fn count_pairs(&self, deck: &[CardId], half_points: usize, pairs: &mut [Results]) {
        let own = |card: CardId| self.entries_of[card.index()][0];
        for (at, first) in each_once(deck).enumerate() {
            each_once(deck).take(at).for_each(|second| pairs[pair_index(own(first), own(second))][half_points] += 1);
        }
    }

    /// The entries must know their holders. `half_points` are the first deck's.
    fn count_meetings(&self, decks: &[Vec<CardId>; 2], half_points: usize, census: &mut Census) {
        let Census { entries, meetings, .. } = census;
        let only_in = |side: usize| {
            each_once(&decks[side])
                .map(|card| self.entries_of[card.index()][0])
                .filter(|&own| entries[own].holders != 3)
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

    fn venues(&self) -> &[Arc<Venue>] {
        &self.venue
    }

    fn blank(&self) -> Census {
        let (entries, pairs) = (vec![Entry::default(); self.entries], vec![Results::default(); self.pairs]);
        let blanks = vec![Panel::default(); self.blanks.last().map_or(0, |(_, part, _)| part + 1)];
        Census { entries, meetings: pairs.clone(), pairs, blanks, ..Census::default() }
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

        let (results, decks) = (played.by_side(), station.counted(played));
        for (side, deck) in decks.iter().enumerate() {
            self.entries_in(deck).for_each(|entry| census.entries[entry].holders |= 1 << side);
            if self.pairs > 0 {
                self.count_pairs(deck, results[side].1, &mut census.pairs);
            }
        }
        if self.pairs > 0 {
            self.count_meetings(decks, played.half_points, census);
        }
        self.count_entries(decks, played, census);

        if (game / (2 * PANEL as u64)).is_multiple_of(games_per_blank(self.basis)) {
            for (blank, part, pairing) in &self.blanks {
                // A script may rightly count on what every real card has, such as an attack to divide by.
                if let Ok(played) = station.play(pairing, game)
                    && station.counted(played)[0].contains(blank)
                {
                    census.blanks[*part].of(played.model)[played.seat as usize][played.half_points] += 1;
                }
            }
        }
        Ok(())
    }
}
