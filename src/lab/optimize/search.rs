//! The best deck of a space, for a budget of games. It knows nothing of battles but their points.
//!
//! Decks are raced: all play a few games, the worse half drops out, and the rest play twice as many
//! (successive halving). A small space is raced whole. In a large one a genetic search finds a leader,
//! which then races every deck that is one change away.

use std::ops::Range;

use super::space::{Deck, Space};
use crate::rng::Rng;

const POPULATION: usize = 48;
const SURVIVORS: usize = 16;
/// With fewer games than this in a race's first heat, luck would drop the best deck too often.
const FIRST_HEAT: u64 = 24;

#[derive(Clone, Debug)]
pub struct Contender {
    pub deck: Deck,
    pub points: f64,
    pub games: u64,
}

/// Gives each deck's points, from 0 to 1 a game, over the games with these numbers. A game's number
/// should decide its opponent and seat, so that decks which are compared have the same task.
pub trait Judge<E>: FnMut(&[&Deck], Range<u64>) -> Result<Vec<f64>, E> {}

impl<E, F: FnMut(&[&Deck], Range<u64>) -> Result<Vec<f64>, E>> Judge<E> for F {}

pub struct Search<'a> {
    space: &'a Space,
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

impl<'a> Search<'a> {
    pub fn new(space: &'a Space, games: u64, cycle: u64, seed: u64) -> Search<'a> {
        let (field, beaten, tried) = Default::default();
        Search { space, rng: Rng::new(seed), cycle, games_left: games, next_game: 0, field, beaten, tried }
    }

    /// After an error the ranking is as the last full heat left it.
    pub fn run<E>(&mut self, mut judge: impl Judge<E>) -> Result<(), E> {
        if can_race(self.space.size(), self.games_left) {
            self.enter(self.space.all());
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

    /// The winner, and then the decks that lasted longest. It is empty only before [`Search::run`].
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
        let points = judge(&decks, self.next_game..self.next_game + each)?;
        self.next_game += each;
        self.games_left = self.games_left.saturating_sub(each * self.field.len() as u64);
        for (contender, points) in self.field.iter_mut().zip(points) {
            contender.points += points;
            contender.games += each;
        }
        // Each deck counts as having played one more heat at the field's average, so that one lucky
        // streak does not put a newcomer above a proven deck.
        let average = self.field.iter().map(|one| one.points / one.games as f64).sum::<f64>() / self.field.len() as f64;
        let merit = |one: &Contender| (one.points + average * each as f64) / (one.games + each) as f64;
        self.field.sort_by(|one, other| merit(other).total_cmp(&merit(one)));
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
    use crate::catalog::Pool;
    use crate::content::testing::fixture;
    use crate::rng::derive;

    /// A deck's chance to win grows with how many of `wanted` it holds.
    fn search(set: &str, owned: usize, budget: u64, wanted: &[u16]) -> Vec<u16> {
        let catalog = fixture(set);
        let space = Space::of(&Pool::new(&catalog, catalog.collectible().take(owned)).unwrap());
        let points = |deck: &Deck, game| {
            let held = deck.iter().filter(|card| wanted.contains(&card.0)).count();
            let mut luck = Rng::new(deck.iter().fold(game, |seed, card| derive(seed, card.0.into())));
            f64::from(luck.fraction() < 0.2 + 0.6 * held as f64 / wanted.len() as f64)
        };
        let (mut search, mut spent) = (Search::new(&space, budget, 2, 1), 0);
        let outcome = search.run(|decks: &[&Deck], games: Range<u64>| {
            spent += decks.len() as u64 * (games.end - games.start);
            Ok::<_, ()>(decks.iter().map(|deck| games.clone().map(|game| points(deck, game)).sum()).collect())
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

    #[test]
    fn any_budget_gives_a_deck_and_is_kept() {
        for budget in [300, 777, 1_000, 5_000] {
            assert_eq!(search("ref-clash", 4, budget, &[9]), [0, 1, 2, 3]);
            assert_eq!(search("ref-clash", 5, budget, &[0]).len(), 4);
            assert_eq!(search("ref-field", 19, budget, &[0]).len(), 8);
        }
    }
}
