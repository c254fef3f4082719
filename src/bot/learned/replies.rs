//! `expert` where a turn has several moves: plans more widely, and then lets the opponent reply to the best lines.
//!
//! All lines meet the same imagined hands and dice, and the worse half of them drops out after each stage.

use super::net::squashed;
use super::planner::{Effort, Line, Planner, make};
use super::value::{Valuer, sign};
use crate::battle::{Battle, Fault, Move, Referee, Unlogged};
use crate::mode::View;
use crate::order::Order;
use crate::rng::{Rng, derive};

const ITERATIONS: u32 = 200;
/// The moves that are tried in looking for lines.
const LEAST_MOVES: u64 = 300;
const MOVES_PER_ITERATION: u64 = 20;
const REPLY: Effort = Effort { level: 1, moves: 100, lines: 1 };

pub struct Replies {
    /// Each is one line played on in one imagined battle.
    iterations: u32,
    world: Box<Battle>,
    legal: Vec<Move>,
}

impl Replies {
    pub fn new(iterations: Option<u32>) -> Replies {
        Replies { iterations: iterations.unwrap_or(ITERATIONS), world: Box::default(), legal: Vec::new() }
    }

    /// The lines are planned on `imagined`.
    pub fn best_line(
        &mut self,
        view: View,
        imagined: &Battle,
        planner: &mut Planner,
        valuer: &mut Valuer,
        referee: &mut Referee,
        rng: &mut Rng,
    ) -> Result<Vec<Move>, Fault> {
        let moves = LEAST_MOVES + MOVES_PER_ITERATION * u64::from(self.iterations);
        let effort = Effort { level: 2, moves, lines: self.iterations.isqrt() as usize };
        let lines = planner.plan(imagined, effort, valuer, referee)?;
        let mut lines: Vec<(f32, Line)> = lines.iter().map(|line| (0.0, line.clone())).collect();
        let (seed, mut worlds, mut left) = (rng.word(), 0, self.iterations);
        for stages in (1..=lines.len().next_power_of_two().ilog2()).rev() {
            let count = lines.len() as u32;
            for _ in 0..(left / stages / count).max(1) {
                for (sum, line) in &mut lines {
                    view.imagine(&mut self.world, &mut Rng::new(derive(seed, worlds)));
                    *sum += self.play_on(&line.moves, planner, valuer, referee)?;
                }
                (worlds, left) = (worlds + 1, left.saturating_sub(count));
            }
            lines.order_by(|a, b| b.0.total_cmp(&a.0));
            lines.truncate(lines.len().div_ceil(2));
        }
        Ok(lines.swap_remove(0).1.moves)
    }

    /// What a line is worth to its player in the world at hand, once the next turn has been played too.
    fn play_on(
        &mut self,
        moves: &[Move],
        planner: &mut Planner,
        valuer: &mut Valuer,
        referee: &mut Referee,
    ) -> Result<f32, Fault> {
        let (seat, world) = (self.world.mover, &mut *self.world);
        for &made in moves {
            world.legal(seat, &mut self.legal);
            if self.legal.contains(&made) {
                make(world, referee, made)?;
                continue;
            }
            // Its luck is not that which the line was planned with.
            if world.ending.is_none() {
                for &made in &planner.plan(world, REPLY, valuer, referee)?[0].moves {
                    make(world, referee, made)?;
                }
            }
            break;
        }
        if world.ending.is_none() {
            world.play(referee, seat, Move::END, &mut Unlogged)?;
        }
        let value = match world.turn() {
            Some(mover) => sign(mover) * squashed(planner.plan(world, REPLY, valuer, referee)?[0].worth),
            None => valuer.value(world, referee),
        };
        Ok(sign(seat) * value)
    }
}
