//! Information-set Monte Carlo tree search.

use super::Bot;
use crate::battle::{BySeat, Fault, Move, Referee, Unlogged};
use crate::catalog::Catalog;
use crate::mode::{Battle, View};
use crate::rng::Rng;

pub struct Search {
    iterations: u32,
    imagined: Battle,
}

impl Search {
    pub fn new(catalog: &Catalog, iterations: u32) -> Search {
        Search { iterations, imagined: Battle::new(catalog.mode()) }
    }
}

impl Bot for Search {
    fn choose(&mut self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<Move, Fault> {
        let moves = view.listed_moves();
        let mut scores = vec![0; moves.len()];
        for iteration in 0..self.iterations as usize {
            view.imagine(&mut self.imagined, rng);
            self.imagined.play(referee, view.seat(), moves[iteration % moves.len()], &mut Unlogged)?;
            self.imagined.play_out(referee, &mut BySeat::new(|_| rng.fork()), &mut Unlogged)?;
            let winner = self.imagined.table().ending.and_then(|ending| ending.winner);
            scores[iteration % moves.len()] += winner.map_or(1, |seat| if seat == view.seat() { 2 } else { 0 });
        }
        Ok(moves[(0..moves.len()).max_by_key(|&index| scores[index]).unwrap_or(0)])
    }
}
