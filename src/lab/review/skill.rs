//! Skill against luck: what better play is worth on equal decks, and what a better deck is worth with equal play.

use std::sync::Arc;

use serde::Serialize;

use super::budget::Allowance;
use super::mean::{Mean, Moments};
use super::{EXPERT, Figure, Study};
use crate::catalog::Pool;
use crate::lab::crew::{Experiment, Measured};
use crate::lab::stats::Panel;
use crate::lab::{Crew, Entrant, Extent, Lineup, Pairing, Score, Station, Venue, sim};
use crate::outside::Player;
use crate::rng::{Rng, derive, derive_named};

const RUNG: Allowance = Allowance { percent: 2, fewest: 8, most: 4_000 };
const TOP_RUNG: Allowance = Allowance { percent: 9, ..RUNG };
const REMATCHES: Allowance = Allowance { percent: 5, fewest: 4, most: 4_000 };
/// A match has a game in each seat, and is played twice.
const GAMES_PER_PAIR: u64 = 4;

#[derive(Clone, Debug, Serialize)]
pub struct Rung {
    pub player: String,
    pub against: String,
    #[serde(flatten)]
    pub figure: Figure,
}

impl Rung {
    pub fn is(&self, player: &Player, against: &Player) -> bool {
        self.player == player.to_string() && self.against == against.to_string()
    }
}

/// Each player against the one below it, and last `learned` against `random`.
pub fn ladder(crew: &mut Crew, study: &Study) -> Measured<Vec<Rung>> {
    let decks = [(); 2].map(|()| Entrant::same_random(study.pool.clone()));
    let mut rungs = Vec::new();
    let mut climb = |players: [Player; 2], allowance: Allowance| {
        let [player, against] = players.each_ref().map(Player::to_string);
        study.seat(crew, players);
        let tallies = study.budget.spend(crew, allowance, |crew, games| {
            sim::play(crew, &study.venue, sim::pairings(crew, &decks, false, study.seed), &Extent::Games(games))
        })?;
        let (games, score) = (tallies[0].games(), sim::mean_scores(&[vec![(1.0, tallies[0].records_of(0))]])[0]);
        rungs.extend((games > 0).then_some(Rung { player, against, figure: Figure { score, games } }));
        Measured::Ok(games)
    };
    let games = climb([Player::Learned, Player::Random], RUNG)?;
    // These two count no work, and take less time than `learned`.
    climb([Player::Greedy, Player::Random], Allowance { fewest: games, most: 0, ..RUNG })?;
    climb([Player::Learned, Player::Greedy], RUNG)?;
    climb([EXPERT, Player::Learned], TOP_RUNG)?;
    let first = rungs.len().min(1);
    rungs.rotate_left(first);
    Ok(rungs)
}

/// What the better of two random decks scores: 50% and the root mean square of a deck's edge over another.
///
/// Two matches of one pair share nothing but the decks, so the product of their edges averages the square of the true
/// edge, whatever luck adds to each.
pub fn better_deck(crew: &mut Crew, study: &Study) -> Measured<Option<Figure>> {
    let (before, seed) = (crew.timing().games, derive_named(study.seed, "rematches"));
    let products = study.budget.spend(crew, REMATCHES, |crew, pairs| {
        let (venue, pool, lineup) = ([Arc::clone(&study.venue)], study.pool.clone(), crew.lineup().clone());
        Ok(crew.run(Rematches { venue, pool, lineup, seed }, &[pairs])?.remove(0))
    })?;
    Ok(Mean::of(&products, 4).map(|square| {
        let (Score { score, ci95, .. }, root) = (square.share(), |square: f64| 0.5 + square.sqrt() / 2.0);
        let score = Score { score: root(score), ci95: ci95.map(root), player_margin: None };
        Figure { score, games: crew.timing().games - before }
    }))
}

struct Rematches {
    venue: [Arc<Venue>; 1],
    pool: Pool,
    lineup: Lineup,
    seed: u64,
}

impl Experiment for Rematches {
    type Tally = Panel<Moments>;

    fn venues(&self) -> &[Arc<Venue>] {
        &self.venue
    }

    fn blank(&self) -> Panel<Moments> {
        Panel::default()
    }

    fn play(&self, stations: &mut [Station], _: usize, pair: u64, products: &mut Panel<Moments>) -> Measured<()> {
        let rng = &mut Rng::new(derive(self.seed, pair));
        let decks = [(); 2].map(|()| {
            let mut cards = Vec::new();
            self.pool.draw(rng, &mut cards);
            Arc::new(Entrant::fixed(&self.venue[0].catalog, String::new(), cards))
        });
        let (pairing, mut edges) = (Pairing::new(decks, &self.lineup, self.seed), [0; 2]);
        for game in 0..GAMES_PER_PAIR {
            let played = stations[0].play(&pairing, pair * GAMES_PER_PAIR + game)?;
            edges[game as usize / 2] += played.half_points as i64 - 1;
        }
        // The two matches have different models, so no one model's quirk counts as a deck's edge.
        products.of(0).add(edges[0] * edges[1]);
        Ok(())
    }
}
