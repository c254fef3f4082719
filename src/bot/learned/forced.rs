//! Looks for wins that nothing can stop. It owes nothing to the model.
//!
//! Every move is made on a battle that is imagined afresh, so no choice can lean on a hidden card or a die to come.
//! A move that meets chance has to win in each of many such battles.

use std::collections::HashMap;

use super::planner::position_key;
use crate::battle::{Battle, BySeat, Fault, Hands, Move, Referee, Seat, Unlogged};
use crate::mode::View;
use crate::rng::{Mixing, Rng};

const SAMPLES: usize = 128;
/// For a winning move that meets none, since it may still have read a hidden card.
const LEAST_SAMPLES: usize = 8;
/// The winner's own moves: where the opponent answers each, and within one turn of several.
const DEPTH: u32 = 3;
const TURN_DEPTH: u32 = 8;
/// The moves that one search may try beyond those that win at once. So many operations of scripts count as another.
const BUDGET: u64 = 20_000;
const OPERATIONS_PER_MOVE: u32 = 200;

pub struct Prover<'a> {
    seat: Seat,
    referee: &'a mut Referee,
    rng: &'a mut Rng,
    left: u64,
    /// Within a turn of several moves: in how many moves each position is known not to be won.
    failures: HashMap<u64, u32, Mixing>,
}

impl<'a> Prover<'a> {
    pub fn new(seat: Seat, referee: &'a mut Referee, rng: &'a mut Rng) -> Prover<'a> {
        Prover { seat, referee, rng, left: u64::MAX, failures: HashMap::default() }
    }

    /// For each of the viewer's moves, the fewest of their own, this one included, in which it was found to win.
    pub fn wins_in(&mut self, view: View, moves: &[Move]) -> Result<Vec<Option<u32>>, Fault> {
        let mut found = vec![None; moves.len()];
        for depth in 1..=if view.table().has_mana { TURN_DEPTH } else { DEPTH } {
            for (&made, found) in moves.iter().zip(&mut found).filter(|(_, found)| found.is_none()) {
                *found = self.wins_with(view, made, depth)?.then_some(depth);
            }
            self.left = self.left.min(BUDGET);
        }
        Ok(found)
    }

    /// Whether these moves of one turn win whatever happens. It is for a line that is too long to be searched for.
    pub fn confirms(&mut self, view: View, line: &[Move]) -> Result<bool, Fault> {
        let (mut world, mut legal) = (Box::<Battle>::default(), Vec::new());
        for _ in 0..SAMPLES {
            view.imagine(&mut world, self.rng);
            for &made in line {
                world.legal(self.seat, &mut legal);
                if !legal.contains(&made) {
                    break;
                }
                world.play(self.referee, self.seat, made, &mut Unlogged)?;
            }
            if world.ending.is_none_or(|ending| ending.winner != Some(self.seat)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// With no more than `depth` moves of the winner's.
    fn is_won(&mut self, battle: &Battle, depth: u32) -> Result<bool, Fault> {
        let view = battle.view(self.seat);
        match battle.ending {
            Some(ending) => Ok(ending.winner == Some(self.seat)),
            None if depth == 0 => Ok(false),
            None if !battle.has_lines => self.wins_with_any_hand(battle, depth),
            // A whole turn of the opponent's has too many lines.
            None if battle.mover != self.seat => Ok(!battle.has_mana && self.survives_every_reply(view, depth)?),
            None => {
                let key = battle.has_mana.then(|| position_key(view));
                if key.and_then(|key| self.failures.get(&key)).is_some_and(|&tried| tried >= depth) {
                    return Ok(false);
                }
                for made in view.listed_moves() {
                    if self.wins_with(view, made, depth)? {
                        return Ok(true);
                    }
                }
                self.failures.extend(key.map(|key| (key, depth)));
                Ok(false)
            }
        }
    }

    fn wins_with(&mut self, view: View, made: Move, depth: u32) -> Result<bool, Fault> {
        let (seat, mut world) = (self.seat, Box::<Battle>::default());
        let picks = view.held_by_opponent().iter().map(|&card| Some(Move::play(card)));
        for pick in picks.chain(view.table().has_lines.then_some(None)) {
            for sample in 1..=SAMPLES {
                if self.left == 0 {
                    return Ok(false);
                }
                view.imagine(&mut world, self.rng);
                let (luck, has_traps) = (self.luck(&world), !world.stocks[seat.other()].traps.is_empty());
                match pick {
                    Some(pick) => world.play_round(self.referee, BySeat::facing(seat, made, pick))?,
                    None => world.play(self.referee, seat, made, &mut Unlogged)?,
                }
                self.spend(&world);
                if !self.is_won(&world, depth - 1)? {
                    return Ok(false);
                }
                let is_enough = world.ending.is_none() || pick.is_some() || sample >= LEAST_SAMPLES;
                if is_enough && !has_traps && world.choosing.is_none() && self.luck(&world) == luck {
                    break;
                }
            }
        }
        Ok(true)
    }

    /// Where picks are sealed: whether so many cards win that every hand holds one.
    fn wins_with_any_hand(&mut self, battle: &Battle, depth: u32) -> Result<bool, Fault> {
        let view = battle.view(self.seat);
        let held = view.held_by(self.seat);
        let hand = if battle.hands == Hands::Open { held.len() } else { battle.rulebook().rules.hand.min(held.len()) };
        let (mut wins, mut failures) = (0, 0);
        for &card in held {
            *if self.wins_with(view, Move::play(card), depth)? { &mut wins } else { &mut failures } += 1;
            if failures == hand || wins + hand > held.len() {
                break;
            }
        }
        Ok(failures < hand)
    }

    fn survives_every_reply(&mut self, view: View, depth: u32) -> Result<bool, Fault> {
        let (other, mut settled) = (self.seat.other(), Vec::new());
        let [mut world, mut trial] = <[Box<Battle>; 2]>::default();
        for _ in 0..SAMPLES {
            view.imagine(&mut world, self.rng);
            for reply in world.view(other).listed_moves() {
                if settled.contains(&reply) {
                    continue;
                }
                (*trial).clone_from(&world);
                trial.play(self.referee, other, reply, &mut Unlogged)?;
                self.spend(&trial);
                if self.left == 0 || !self.is_won(&trial, depth)? {
                    return Ok(false);
                }
                if self.luck(&trial) == self.luck(&world) && world.stocks[other].traps.is_empty() {
                    settled.push(reply);
                }
            }
        }
        Ok(true)
    }

    /// It changes with any die, and with the winner's draws. The opponent's are imagined afresh anyway.
    fn luck(&self, battle: &Battle) -> (BySeat<Rng>, Rng) {
        (battle.dice.clone(), battle.draws[self.seat].clone())
    }

    fn spend(&mut self, after: &Battle) {
        self.left = self.left.saturating_sub(u64::from(1 + after.operations / OPERATIONS_PER_MOVE));
    }
}
