//! The best deck of a space, for a budget of games. It knows nothing of battles but their points and draws.
//!
//! Decks are raced: all play a few games, the worse half drops out, and the rest play twice as many
//! (successive halving). A small space is raced whole. In a large one a genetic search finds a leader,
//! which then races every deck that is one change away; or, where draws count, a [`Draft`] finds the finalists.

use std::ops::Range;

use super::draft::Draft;
use super::space::{Deck, Space};
use crate::lab::Basis;
use crate::lab::stats::Tally;
use crate::order::Order;
use crate::rng::Rng;

const POPULATION: usize = 48;
const SURVIVORS: usize = 16;
/// With fewer games than this in a race's first heat, luck would drop the best deck too often.
const FIRST_HEAT: u64 = 24;
/// A draft's favourites of its last rounds, at most this many, race for the last part of the games.
const FAVOURITES: usize = 4;
const FINAL_SHARE: u64 = 8;

/// How a deck did.
#[derive(Clone, Debug, Default)]
pub struct Showing {
    pub half_points: u64,
    /// For each place in the deck: the games in which that card was drawn, and their half points.
    pub draws: Vec<[u64; 2]>,
}

impl Showing {
    pub fn count(&mut self, half_points: u64, drawn_places: impl Iterator<Item = usize>) {
        self.half_points += half_points;
        for place in drawn_places {
            self.draws.resize(self.draws.len().max(place + 1), [0; 2]);
            self.draws[place].absorb(&[1, half_points]);
        }
    }
}

impl Tally for Showing {
    fn absorb(&mut self, other: &Showing) {
        self.half_points += other.half_points;
        self.draws.absorb(&other.draws);
    }
}

#[derive(Clone, Debug)]
pub struct Contender {
    pub deck: Deck,
    pub points: f64,
    pub games: u64,
}

/// Gives each deck's showing over the games with these numbers. A game's number
/// should decide its opponent and seat, so that decks which are compared have the same task.
pub trait Judge<E>: FnMut(&[&Deck], Range<u64>) -> Result<Vec<Showing>, E> {}

impl<E, F: FnMut(&[&Deck], Range<u64>) -> Result<Vec<Showing>, E>> Judge<E> for F {}

pub struct DeckSearch<'a> {
    space: &'a Space,
    basis: Basis,
    rng: Rng,
    /// After this many games every opponent and seat has had its turn.
    cycle: u64,
    games_left: u64,
    next_game: u64,
    /// Best first.
    field: Vec<Contender>,
    /// Those that dropped out of the latest race, best first.
    beaten: Vec<Contender>,
    tried: std::collections::BTreeSet<Deck>,
}

impl<'a> DeckSearch<'a> {
    pub fn new(space: &'a Space, basis: Basis, games: u64, cycle: u64, seed: u64) -> DeckSearch<'a> {
        let (field, beaten, tried) = Default::default();
        DeckSearch { space, basis, rng: Rng::new(seed), cycle, games_left: games, next_game: 0, field, beaten, tried }
    }

    /// After an error the ranking is as the last full heat left it.
    pub fn run<E>(&mut self, mut judge: impl Judge<E>) -> Result<(), E> {
        if can_race(self.space.size(), self.games_left) {
            self.enter(self.space.all());
            return self.race(self.games_left, &mut judge);
        }
        if self.basis == Basis::Drawn {
            self.draft(self.games_left - self.games_left / FINAL_SHARE, &mut judge)?;
            return self.race(self.games_left, &mut judge);
        }
        let sample = self.space.draw(&mut self.rng);
        let polish = self.games_left * 2 / 5;
        let polish = if can_race(self.space.neighbours(&sample).len() as f64, polish) { polish } else { 0 };
        let breeding = (self.games_left - polish) / 4 * 3;
        let generations = (breeding.isqrt() / 6).clamp(1, 200);
        for _ in 0..generations {
            self.replenish();
            self.heat(breeding / generations, &mut judge)?;
            self.field.truncate(SURVIVORS);
        }
        self.race(self.games_left.saturating_sub(polish), &mut judge)?;
        if polish > 0 {
            self.enter(self.space.neighbours(&self.field[0].deck));
            self.race(self.games_left, &mut judge)?;
        }
        Ok(())
    }

    /// The winner, and then the decks that lasted longest. It is empty only before [`DeckSearch::run`].
    pub fn ranking(&self) -> impl Iterator<Item = &Contender> {
        self.field.iter().chain(&self.beaten)
    }

    pub fn decks_tried(&self) -> usize {
        self.tried.len()
    }

    fn enter(&mut self, decks: impl IntoIterator<Item = Deck>) {
        self.beaten.clear();
        for deck in decks {
            self.tried.insert(deck.clone());
            self.field.push(Contender { deck, points: 0.0, games: 0 });
        }
    }

    /// Leaves the latest favourites in the field, the last one first.
    fn draft<E>(&mut self, games: u64, judge: &mut impl Judge<E>) -> Result<(), E> {
        let (mut draft, rounds) = (Draft::new(self.space), (games.isqrt() / 7).clamp(1, 200));
        let each = self.cycle.min(games / rounds / POPULATION as u64).max(1);
        self.enter([draft.likeliest()]);
        for _ in 0..rounds {
            let decks: Vec<Deck> = (0..games / rounds / each).map(|_| draft.deal(&mut self.rng)).collect();
            let showings = judge(&Vec::from_iter(&decks), self.next_game..self.next_game + each)?;
            self.next_game += each;
            self.games_left -= each * decks.len() as u64;
            draft.learn(&decks, &showings);
            self.tried.extend(decks.into_iter().map(|deck| self.space.tidied(deck)));

            let favourite = draft.likeliest();
            self.field.retain(|known| known.deck != favourite);
            self.field.truncate(FAVOURITES - 1);
            self.enter([favourite]);
            self.field.rotate_right(1);
        }
        Ok(())
    }

    /// Fills the field with new decks: random ones at first, then children of the survivors.
    fn replenish(&mut self) {
        let parents = self.field.len();
        // A small space runs out of different decks.
        for _ in 0..4 * POPULATION {
            let deck = if parents == 0 {
                self.space.draw(&mut self.rng)
            } else {
                let [one, other] = [(); 2].map(|()| self.rng.below(parents).min(self.rng.below(parents)));
                self.space.child(&self.field[one].deck, &self.field[other].deck, &mut self.rng)
            };
            if self.field.len() < POPULATION && self.field.iter().all(|known| known.deck != deck) {
                self.enter([deck]);
            }
        }
    }

    /// Halves the field until one deck is left, with the same number of games for each heat.
    fn race<E>(&mut self, games: u64, judge: &mut impl Judge<E>) -> Result<(), E> {
        let reserve = self.games_left.saturating_sub(games);
        while self.field.len() > 1 {
            self.heat(self.games_left.saturating_sub(reserve) / heats(self.field.len() as f64) as u64, judge)?;
            let out = self.field.split_off(self.field.len().div_ceil(2));
            self.beaten.splice(0..0, out);
        }
        Ok(())
    }

    /// Shares about `games` among the field, and ranks it.
    fn heat<E>(&mut self, games: u64, judge: &mut impl Judge<E>) -> Result<(), E> {
        let each = (games / self.field.len() as u64).max(1);
        let each = if each > self.cycle { each - each % self.cycle } else { each };
        let decks: Vec<&Deck> = self.field.iter().map(|contender| &contender.deck).collect();
        let showings = judge(&decks, self.next_game..self.next_game + each)?;
        self.next_game += each;
        self.games_left = self.games_left.saturating_sub(each * self.field.len() as u64);
        for (contender, showing) in self.field.iter_mut().zip(showings) {
            contender.points += showing.half_points as f64 / 2.0;
            contender.games += each;
        }
        // Each deck counts as having played one more heat at the field's average, so that one lucky
        // streak does not put a newcomer above a proven deck.
        let average = self.field.iter().map(|one| one.points / one.games as f64).sum::<f64>() / self.field.len() as f64;
        let merit = |one: &Contender| (one.points + average * each as f64) / (one.games + each) as f64;
        self.field.order_by(|one, other| merit(other).total_cmp(&merit(one)));
        Ok(())
    }
}

/// How often a field must be halved to leave one.
fn heats(decks: f64) -> f64 {
    (decks as u64).checked_next_power_of_two().map_or(u64::BITS, u64::ilog2).into()
}

fn can_race(decks: f64, games: u64) -> bool {
    /// Each has a tally on every thread.
    const MOST_DECKS: f64 = 50_000.0;
    decks <= MOST_DECKS && decks * heats(decks) * FIRST_HEAT as f64 <= games as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::{CardId, Pool};
    use crate::content::testing::fixture;
    use crate::rng::derive;

    /// A deck's chance to win grows with how many of `wanted` it holds.
    fn search(set: &str, owned: usize, budget: u64, wanted: &[u16]) -> Vec<u16> {
        let catalog = fixture(set);
        let space = Space::of(&Pool::new(&catalog, catalog.collectible().take(owned)).unwrap());
        let points = |deck: &Deck, game| {
            let held = deck.iter().filter(|card| wanted.contains(&card.0)).count();
            let mut luck = Rng::new(deck.iter().fold(game, |seed, card| derive(seed, card.0.into())));
            2 * u64::from(luck.fraction() < 0.2 + 0.6 * held as f64 / wanted.len() as f64)
        };
        let (mut search, mut spent) = (DeckSearch::new(&space, Basis::Held, budget, 2, 1), 0);
        let outcome = search.run(|decks: &[&Deck], games: Range<u64>| {
            spent += decks.len() as u64 * (games.end - games.start);
            let half_points = |deck| games.clone().map(|game| points(deck, game)).sum();
            Ok::<_, ()>(
                decks.iter().map(|deck| Showing { half_points: half_points(deck), draws: Vec::new() }).collect(),
            )
        });
        assert!(outcome.is_ok() && spent <= budget, "{spent} games");
        let mut found: Vec<u16> = search.ranking().next().unwrap().deck.iter().map(|card| card.0).collect();
        found.sort_unstable();
        found
    }

    #[test]
    fn it_finds_a_planted_deck_through_the_noise() {
        let catalog = fixture("ref-field");
        let mut coast: Vec<u16> =
            catalog.decks[catalog.decks.find("coast").unwrap()].cards.iter().map(|card| card.0).collect();
        coast.sort_unstable();
        for budget in [20_000, 200_000] {
            assert_eq!(search("ref-clash", 12, budget, &[2, 7, 10, 11]), [2, 7, 10, 11]);
            assert_eq!(search("ref-clash", 24, budget, &[2, 7, 11, 23]), [2, 7, 11, 23]);
            assert_eq!(search("ref-field", 19, budget, &coast), coast);
        }
    }

    /// A side draws twelve cards of thirty. Each of the first twelve cards of the pool adds to its chance, and each of
    /// the next three only with another of those three.
    fn drafted(budget: u64, kept: &[u16]) -> Vec<u16> {
        let catalog = fixture("ref-siege");
        let (pool, kept) = (Pool::new(&catalog, catalog.collectible()).unwrap(), kept.iter().map(|&card| CardId(card)));
        let space = Space::keeping(&catalog, &pool, &Vec::from_iter(kept)).unwrap();
        let rank = |card: CardId| pool.parts()[0].1.binary_search(&card).unwrap() as u16;
        let (mut search, mut spent, mut luck) = (DeckSearch::new(&space, Basis::Drawn, budget, 6, 1), 0, Rng::new(1));
        let mut showing = |deck: &Deck, games: Range<u64>| {
            assert_eq!(catalog.check_deck(deck), Ok(()));
            let (mut showing, mut places) = (Showing::default(), Vec::from_iter(0..deck.len()));
            for _ in games {
                luck.shuffle(&mut places);
                let among =
                    |ranks: Range<u16>| places[..12].iter().filter(|&&at| ranks.contains(&rank(deck[at]))).count();
                let chance = 0.05 * among(0..12) as f64 + 0.06 * among(12..15).saturating_sub(1) as f64;
                showing.count(2 * u64::from(luck.fraction() < chance), places[..12].iter().copied());
                spent += 1;
            }
            showing
        };
        let judge = |decks: &[&Deck], games: Range<u64>| {
            Ok::<_, ()>(decks.iter().map(|deck| showing(deck, games.clone())).collect())
        };
        assert!(search.run(judge).is_ok() && spent <= budget, "{spent} games");
        search.ranking().next().unwrap().deck.iter().map(|&card| rank(card)).collect()
    }

    #[test]
    fn a_draft_finds_the_good_cards_and_those_that_need_each_other() {
        assert_eq!(drafted(30_000, &[]), Vec::from_iter((0..15).flat_map(|rank| [rank; 2])));
    }

    #[test]
    fn a_draft_keeps_cards_and_any_budget() {
        for budget in [95, 300, 1_000] {
            assert!(drafted(budget, &[24, 24, 23]).ends_with(&[22, 23, 23]));
        }
    }

    #[test]
    fn any_budget_gives_a_deck_and_is_kept() {
        for budget in [300, 777, 1_000, 5_000] {
            assert_eq!(search("ref-clash", 4, budget, &[9]), [0, 1, 2, 3]);
            assert_eq!(search("ref-clash", 5, budget, &[0]).len(), 4);
            assert_eq!(search("ref-field", 19, budget, &[0]).len(), 8);
        }
    }
}
