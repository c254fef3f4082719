//! What a change to a set does. Each game is played before and after with the same chance, so the two
//! results differ only where the change mattered, and the interval is that of those differences.

mod definition;
mod reach;
mod report;

use std::sync::Arc;

pub use definition::{Difference, Status};
pub use report::{Report, Shift};

use super::crew::{Experiment, Measured};
use super::sim::{self, MatchTally};
use super::stats::{Differences, Estimate, Panel, Tally};
use super::{Crew, Entrant, Extent, Pairing, Station, Venue};
use crate::catalog::Catalog;
use definition::Item;

/// The set before or after, with the decks as they are in it. Both sides have the same decks in the same order.
pub struct Side {
    pub catalog: Arc<Catalog>,
    pub decks: Vec<Entrant>,
}

pub struct Comparison {
    sides: [Side; 2],
    gauntlet: bool,
    differences: Vec<Difference>,
    /// For each matchup, whether nothing that its games can touch has changed.
    untouched: Vec<bool>,
}

impl Comparison {
    pub fn new(sides: [Side; 2], gauntlet: bool) -> Comparison {
        let mut differences = definition::differences(&sides[0].catalog, &sides[1].catalog);
        let reach_of = |deck: usize| sides.each_ref().map(|side| reach::reach(&side.catalog, &side.decks[deck]));
        let reaches: Vec<_> = (0..sides[0].decks.len()).map(reach_of).collect();
        let pairs = sim::pairs(reaches.len(), gauntlet);

        let lists = |deck: usize| sides.each_ref().map(|side| definition::listed(&side.catalog, &side.decks[deck]));
        let mut is_untouched: Vec<bool> =
            (0..reaches.len()).map(lists).map(|[old, new]| old.is_some() && old == new).collect();
        let reads_names = |deck: usize| reaches[deck].iter().any(|reach| reach.reads_names);
        let holds = |deck: usize, item: &Item| reaches[deck].iter().any(|reach| reach.items.contains(item));
        let mut sees_new_name = vec![false; reaches.len()];
        for difference in &mut differences {
            for deck in (0..reaches.len()).filter(|&deck| holds(deck, &difference.item)) {
                difference.reached = true;
                is_untouched[deck] &= !difference.affects_play;
                sees_new_name[deck] |= difference.renames_a_card();
            }
        }
        let untouched = |pair: [usize; 2]| {
            let notices_a_name = pair.iter().any(|&deck| sees_new_name[deck]) && pair.into_iter().any(reads_names);
            pair.iter().all(|&deck| is_untouched[deck]) && !notices_a_name
        };
        let untouched = pairs.into_iter().map(untouched).collect();
        Comparison { sides, gauntlet, differences, untouched }
    }

    /// Why the games may say nothing about a change, or about part of it.
    pub fn warnings(&self) -> Vec<String> {
        if self.differences.is_empty() {
            return vec!["the two sides have the same content, so nothing can differ".to_owned()];
        }
        if !self.differences.iter().any(|difference| difference.affects_play) && !self.untouched.contains(&false) {
            return vec!["nothing that changed has a part in a game".to_owned()];
        }
        let unplayed = self.differences.iter().filter(|it| it.affects_play && !it.reached && it.kind != "deck");
        let (cards, others): (Vec<_>, Vec<_>) = unplayed.partition(|difference| difference.kind == "card");
        let advice = "name a deck that does, or `random` for decks drawn from the collectible cards";
        let list = |items: &[&Difference]| {
            let names: Vec<String> = items.iter().take(10).map(|it| format!("{} `{}`", it.kind, it.id)).collect();
            let rest = items.len() - names.len();
            format!("{}{}", names.join(", "), if rest > 0 { format!(" and {rest} more") } else { String::new() })
        };
        let of_cards = (!cards.is_empty()).then(|| format!("no deck holds the changed {}; {advice}", list(&cards)));
        let of_others = (!others.is_empty()).then(|| format!("no deck uses the changed {}; {advice}", list(&others)));
        of_cards.into_iter().chain(of_others).collect()
    }

    pub fn matchups(&self) -> usize {
        self.untouched.len()
    }

    /// Matchups that reach no change are played on both sides too, since a bot may know more than its two
    /// decks. Trained players are the exception: all that would show there is the noise of their training.
    pub fn play(&self, crew: &mut Crew, extent: &Extent, seed: u64) -> Measured<Report> {
        let [before, after] = self.sides.each_ref().map(|side| &side.catalog);
        let is_replayed: Vec<bool> =
            self.untouched.iter().map(|&is_untouched| !is_untouched || crew.lineup().training.is_none()).collect();
        let (matchups, replayed) = (self.matchups(), is_replayed.iter().filter(|&&is_replayed| is_replayed).count());
        let mut venues = vec![crew.train(before)?];
        if replayed > 0 {
            venues.push(crew.adapt(before, after)?);
        }
        let pairings = self.sides.each_ref().map(|side| sim::pairings(crew, &side.decks, self.gauntlet, seed));
        let trial = Trial { venues, pairings, is_replayed };
        crew.announce("Playing before and after", extent.total(matchups + replayed));
        let half_width = |tally: &PairedTally| Estimate::of_differences(&tally.differences.all()).change().half_width();
        let tallies = extent.play(crew, (trial, matchups), half_width)?;
        Ok(Report::new(self, crew, seed, &tallies))
    }
}

#[derive(Clone, Debug, Default)]
struct PairedTally {
    /// Before and after.
    sides: [MatchTally; 2],
    differences: Panel<Differences>,
}

impl Tally for PairedTally {
    fn absorb(&mut self, other: &PairedTally) {
        self.sides.absorb(&other.sides);
        self.differences.absorb(&other.differences);
    }
}

struct Trial {
    venues: Vec<Arc<Venue>>,
    /// Each side's are those of `sim`, so that `sim` deals the same games.
    pairings: [Vec<Pairing>; 2],
    /// By matchup.
    is_replayed: Vec<bool>,
}

impl Experiment for Trial {
    type Tally = PairedTally;

    fn venues(&self) -> &[Arc<Venue>] {
        &self.venues
    }

    fn blank(&self) -> PairedTally {
        PairedTally::default()
    }

    fn play(&self, stations: &mut [Station], series: usize, game: u64, tally: &mut PairedTally) -> Measured<()> {
        let before = stations[0].play(&self.pairings[0][series], game)?;
        let after = if self.is_replayed[series] { stations[1].play(&self.pairings[1][series], game)? } else { before };
        tally.sides[0].count(before);
        tally.sides[1].count(after);
        tally.differences.of(before.model)[before.seat as usize][2 + after.half_points - before.half_points] += 1;
        Ok(())
    }
}
