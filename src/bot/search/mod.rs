//! Information-set Monte Carlo tree search.
//!
//! Each iteration imagines all that the player cannot see, makes one of its moves, follows the [`Tree`] as
//! far as it goes, and plays the rest out. Moves are compared on the same imagined battles, and the worse
//! half of them drops out after each stage.

mod rollout;
mod tree;

use rollout::Rollout;
use tree::Tree;

use super::Bot;
use crate::battle::{Fault, Move, Referee, Seat, Table, Unlogged};
use crate::catalog::Catalog;
use crate::mode::{Battle, View};
use crate::order::Order;
use crate::rng::{Rng, derive};

/// What each round takes from a result's distance to a draw, so that a won battle is also finished.
const DISCOUNT: f64 = 0.995;
/// Where picks are sealed, a move that scores this much less than another is chosen 1/e as often.
const TEMPERATURE: f64 = 0.002;

pub struct Search {
    iterations: u32,
    is_simultaneous: bool,
    imagined: Battle,
    tree: Tree,
    rollout: Rollout,
}

struct Candidate {
    made: Move,
    visits: u32,
    rewards: f64,
}

impl Candidate {
    fn score(&self) -> f64 {
        self.rewards / f64::from(self.visits)
    }
}

impl Search {
    pub fn new(catalog: &Catalog, iterations: u32) -> Search {
        let mode = catalog.mode();
        Search {
            iterations,
            is_simultaneous: mode.has_sealed_picks(),
            imagined: Battle::default(),
            tree: Tree::new(mode),
            rollout: Rollout::new(catalog),
        }
    }

    /// The reward of one line of play that starts with `first`. Its hidden facts and its luck come from `seed`.
    fn iterate(&mut self, view: View, referee: &mut Referee, first: Move, seed: u64) -> Result<f64, Fault> {
        let (viewer, battle, rng) = (view.seat(), &mut self.imagined, &mut Rng::new(seed));
        view.imagine(battle, rng);
        let luck = rng.word();
        self.tree.start(battle.table(), viewer, first);
        battle.play(referee, viewer, first, &mut Unlogged)?;
        while let Some(seat) = turn(battle, viewer)
            && let Some(made) = self.tree.select(battle.view(seat), rng)
        {
            battle.play(referee, seat, made, &mut Unlogged)?;
        }
        self.rollout.finish(battle, referee, viewer, luck)?;
        let reward = reward(battle.table(), viewer, view.table().rounds);
        self.tree.learn(reward);
        Ok(reward)
    }
}

impl Bot for Search {
    fn choose(&mut self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<Move, Fault> {
        let mut moves = Vec::new();
        view.legal(&mut moves);
        if let [only] = moves[..] {
            return Ok(only);
        }
        rng.shuffle(&mut moves);
        moves.truncate(self.iterations.max(1) as usize);
        let mut candidates: Vec<_> = moves.iter().map(|&made| Candidate { made, visits: 0, rewards: 0.0 }).collect();
        self.tree.clear();
        self.rollout.prepare(view, referee, rng)?;

        let (seed, mut left) = (rng.word(), self.iterations);
        for stages in (1..=moves.len().next_power_of_two().ilog2()).rev() {
            let count = candidates.len() as u32;
            for _ in 0..(left / stages / count).max(1).min(left / count) {
                for candidate in &mut candidates {
                    let seed = derive(seed, candidate.visits.into());
                    candidate.rewards += self.iterate(view, referee, candidate.made, seed)?;
                    candidate.visits += 1;
                }
                self.tree.settle();
                left -= count;
            }
            candidates.order_by(|x, y| y.score().total_cmp(&x.score()));
            candidates.truncate(candidates.len().div_ceil(2).max(2));
        }
        let [best, second, ..] = &candidates[..] else { return Ok(candidates[0].made) };
        let odds = ((best.score() - second.score()) / TEMPERATURE).exp();
        Ok(if self.is_simultaneous && rng.fraction() * (1.0 + odds) < 1.0 { second.made } else { best.made })
    }
}

/// The viewer picks first, so that the search does not depend on its seat.
fn turn(battle: &Battle, viewer: Seat) -> Option<Seat> {
    [viewer, viewer.other()].into_iter().find(|&seat| battle.awaits(seat))
}

/// From 0 to 1, for a finished battle that was imagined after `rounds`.
fn reward(table: &Table, viewer: Seat, rounds: u32) -> f64 {
    let margin = 0.5 * DISCOUNT.powi((table.rounds - rounds).min(200) as i32);
    match table.ending.and_then(|ending| ending.winner) {
        Some(winner) if winner == viewer => 0.5 + margin,
        Some(_) => 0.5 - margin,
        None => 0.5,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::BySeat;
    use crate::bot::{Random, duel};
    use crate::content::testing::{fixture, from_toml};
    use crate::mode::Hands;
    use crate::script;

    #[test]
    fn it_beats_a_random_player_with_the_same_deck() {
        for (set, deck, iterations, least) in [("ref-clash", "drakes", 60, 0.6), ("ref-field", "coast", 150, 0.85)] {
            let catalog = fixture(set);
            let cards = &catalog.decks[catalog.decks.require(deck).unwrap()].cards[..];
            let (mut referee, mut battle) = (script::referee(&catalog), Battle::default());
            let (mut search, mut rng, mut wins) = (Search::new(&catalog, iterations), Rng::new(1), 0);
            for seat in Seat::BOTH.repeat(50) {
                let seeds = BySeat::new(|_| rng.word());
                battle.start(&mut referee, BySeat([cards; 2]), seeds, Hands::Drawn, &mut Unlogged).unwrap();
                let mut random = Random;
                let bots = BySeat::<&mut dyn Bot>::facing(seat, &mut search, &mut random);
                duel(&mut battle, &mut referee, bots, &mut BySeat::new(|_| rng.fork()), &mut Unlogged).unwrap();
                wins += u32::from(battle.table().ending.unwrap().winner == Some(seat));
            }
            assert!(f64::from(wins) / 100.0 >= least, "{set}: {wins} wins");
        }
    }

    #[test]
    fn it_mixes_its_picks_in_rock_paper_scissors() {
        let catalog = from_toml(
            r#"set = { name = "Test", mode = "clash" }
            rules = { deck = 3, hand = 3 }
            element = { rock.strong = ["scissors"], paper.strong = ["rock"], scissors.strong = ["paper"] }
            card.rock = { kind = "magic", element = "rock", attack = 10 }
            card.paper = { kind = "magic", element = "paper", attack = 10 }
            card.scissors = { kind = "magic", element = "scissors", attack = 10 }"#,
        );
        let cards: Vec<_> = catalog.cards.iter().map(|(card, _)| card).collect();
        let (mut referee, mut battle) = (script::referee(&catalog), Battle::default());
        battle.start(&mut referee, BySeat([&cards[..]; 2]), BySeat([1, 2]), Hands::Drawn, &mut Unlogged).unwrap();
        let (mut search, view) = (Search::new(&catalog, 30), battle.view(Seat::A));
        let picks: Vec<_> =
            (0..90).map(|seed| search.choose(view, &mut referee, &mut Rng::new(seed)).unwrap()).collect();
        for made in view.listed_moves() {
            assert!((15..=45).contains(&picks.iter().filter(|&&pick| pick == made).count()), "{picks:?}");
        }
    }
}
