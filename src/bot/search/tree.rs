//! What a search has learnt of each move, by the public moves that led to it.
//!
//! Each player chooses by UCB1, counting only the times when a move could be made. Moves join the history
//! when their round is over, so neither of two sealed picks knows the other.

use std::collections::HashMap;

use crate::battle::{Move, Seat, Slot, Table};
use crate::catalog::ModeKind;
use crate::mode::View;
use crate::rng::{Mixing, Rng, mix};

/// Beyond this many the tree stops growing, however long the search.
const MOST_ARMS: usize = 1 << 19;
const EXPLORATION: f32 = 0.7;
const ROOT: u64 = 0x2545_F491_4F6C_DD1D;

#[derive(Clone, Copy, Default)]
struct Arm {
    visits: f32,
    chances: f32,
    rewards: f32,
}

pub struct Tree {
    /// The opponent's. It is wider than the viewer's, so that a search with a poor position still plays for a slip.
    exploration: f32,
    /// How often a history is played out before moves are tried from it.
    rollouts_first: u32,
    /// Where a turn has several moves, the tree is of those alone: the opponent's are with cards that differ from
    /// one iteration to the next.
    is_one_turn: bool,
    arms: HashMap<u64, Arm, Mixing>,
    arrivals: HashMap<u64, u32, Mixing>,
    descent: Descent,
    /// The arms of this iteration, and whether each is the viewer's.
    pulled: Vec<(u64, bool)>,
    /// What [`Tree::settle`] will add to each arm.
    unsettled: Vec<(u64, Arm)>,
    moves: Vec<Move>,
}

/// Where an iteration stands.
#[derive(Clone, Copy)]
struct Descent {
    viewer: Seat,
    rounds: u32,
    history: u64,
    /// The history with this round's moves so far.
    next: u64,
}

impl Descent {
    fn extended(&self, history: u64, seat: Seat, made: Move) -> u64 {
        let code = |slot: Slot| slot.present().map_or(0, |slot| slot.relative_to(self.viewer).index() as u64 ^ 0xFC);
        let cards = made.targets.into_iter().fold(code(made.card), |cards, target| cards << 8 | code(target));
        let manner = u64::from(made.lane) << 24 | u64::from(seat == self.viewer) << 16 | (made.kind as u64) << 8;
        mix(history, (manner | u64::from(made.choice)) << 32 | cards)
    }
}

impl Tree {
    pub fn new(mode: ModeKind) -> Tree {
        // A clash pick matters little beside the luck that follows, so early results must not be trusted.
        // And the opponent's arms learn from the viewer's true hand, which a real opponent cannot see.
        let (exploration, rollouts_first) = if mode.has_sealed_picks() { (10.0, 500) } else { (3.0, 4) };
        Tree {
            exploration,
            rollouts_first,
            is_one_turn: mode.has_mana(),
            arms: HashMap::default(),
            arrivals: HashMap::default(),
            descent: Descent { viewer: Seat::A, rounds: 0, history: ROOT, next: ROOT },
            pulled: Vec::new(),
            unsettled: Vec::new(),
            moves: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.arms.clear();
        self.arrivals.clear();
        self.unsettled.clear();
    }

    /// Begins an iteration in which `viewer` makes the move `first` at `table`.
    pub fn start(&mut self, table: &Table, viewer: Seat, first: Move) {
        self.descent = Descent { viewer, rounds: table.rounds, history: ROOT, next: ROOT };
        self.descent.next = self.descent.extended(ROOT, viewer, first);
        self.pulled.clear();
    }

    /// The next move of the iteration, or `None` where it leaves the tree.
    pub fn select(&mut self, view: View, rng: &mut Rng) -> Option<Move> {
        let (rounds, is_new_round) = (view.table().rounds, view.table().rounds != self.descent.rounds);
        if self.is_one_turn && is_new_round || (self.is_one_turn || is_new_round) && !self.arrive(rounds) {
            return None;
        }
        view.legal(&mut self.moves);
        let (descent, seat) = (self.descent, view.seat());
        // Of moves that promise the same, the first is taken; so start anywhere.
        let start = rng.below(self.moves.len());
        self.moves.rotate_left(start);
        let exploration = if seat == descent.viewer { EXPLORATION } else { self.exploration };
        let mut best = (f32::MIN, self.moves[0]);
        for &made in &self.moves {
            let key = descent.extended(descent.history, seat, made);
            let arm = self.arms.get(&key).copied().unwrap_or_default();
            self.unsettled.push((key, Arm { chances: 1.0, ..Arm::default() }));
            let doubt = exploration * (arm.chances.ln() / arm.visits).sqrt();
            let promise = if arm.visits == 0.0 { f32::MAX } else { arm.rewards / arm.visits + doubt };
            if promise > best.0 {
                best = (promise, made);
            }
        }
        self.pulled.push((descent.extended(descent.history, seat, best.1), seat == descent.viewer));
        self.descent.next = descent.extended(descent.next, seat, best.1);
        Some(best.1)
    }

    /// Moves on to a new round or move, and says whether the tree goes on there.
    fn arrive(&mut self, rounds: u32) -> bool {
        self.descent = Descent { rounds, history: self.descent.next, ..self.descent };
        if self.arms.len() >= MOST_ARMS {
            return self.arrivals.get(&self.descent.history).is_some_and(|&count| count > self.rollouts_first);
        }
        let count = self.arrivals.entry(self.descent.history).or_default();
        *count += 1;
        *count > self.rollouts_first
    }

    /// Ends an iteration with the viewer's reward.
    pub fn learn(&mut self, reward: f64) {
        for &(key, is_viewers) in &self.pulled {
            let rewards = if is_viewers { reward } else { 1.0 - reward } as f32;
            self.unsettled.push((key, Arm { visits: 1.0, chances: 0.0, rewards }));
        }
    }

    /// Lets the latest iterations count. Until then, those that are being compared meet the same sealed pick.
    pub fn settle(&mut self) {
        for (key, more) in self.unsettled.drain(..) {
            let arm = self.arms.entry(key).or_default();
            arm.visits += more.visits;
            arm.chances += more.chances;
            arm.rewards += more.rewards;
        }
    }
}
