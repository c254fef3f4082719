//! Advice for people: each move's win chance by `expert`'s search, and before all others the moves that force a win.

use std::collections::HashMap;

use super::chances::{WHOLE_TURN, chance};
use super::expert::Tree;
use super::forced::Prover;
use super::net::squashed;
use super::planner::{Effort, Planner, make, position_key};
use super::value::{Valuer, sign};
use super::{ADVISING, Mind};
use crate::battle::{Battle, Fault, Hands, Move, Referee, Unlogged};
use crate::mode::View;
use crate::order::Order;
use crate::rng::{Rng, derive};

/// Only a forced win is certain.
const MOST_UNPROVEN: f32 = 0.999;
/// Where a turn has several moves: in how many imagined battles each is tried, and how the opponent then thinks.
const WORLDS: u64 = 12;
const REPLY: Effort = Effort { level: 1, moves: 100, lines: 1 };
/// There, and with sealed picks, what the opponent will play is a guess, and the best of many lines is partly the
/// luckiest. So the odds are taken to this power.
const CONFIDENCE: f32 = 0.85;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Advice {
    pub made: Move,
    pub win_chance: f32,
    /// For a forced win, the viewer's own moves that it takes, this one included.
    pub wins_in: Option<u32>,
}

/// A move, and how the turn is best finished with it.
struct Candidate {
    value: f32,
    /// It begins with the move.
    line: Vec<Move>,
}

impl Mind {
    /// Each legal move, best first. It depends on nothing but the view, so the same question gets the same answer.
    pub fn advise(&self, view: View, referee: &mut Referee) -> Result<Vec<Advice>, Fault> {
        let (seat, legal, rng) = (view.seat(), view.listed_moves(), &mut Rng::new(0));
        if legal.is_empty() {
            return Ok(Vec::new());
        }
        // No player knows that the decks are stacked.
        let mut root = Box::<Battle>::default();
        view.imagine(&mut root, rng);
        if root.hands == Hands::InOrder {
            root.hands = Hands::Drawn;
        }
        let (view, lookahead) = (root.view(seat), &mut *self.0.borrow_mut());
        let mut candidates = Vec::new();
        if root.has_mana {
            let mut turns = Turns::new(view, &mut lookahead.valuer, referee, rng.word());
            for &made in &legal {
                candidates.push(turns.beginning_with(made)?);
            }
        } else {
            lookahead.forget();
            let outlook = Tree::new(root.mode, None).weigh(lookahead, (view, &legal), referee, rng)?;
            let values = outlook.judged(seat, view.hand(), ADVISING);
            candidates.extend(values.map(|(made, value)| Candidate { value, line: vec![made] }));
        }
        candidates.order_by(|a, b| b.value.total_cmp(&a.value).then(a.line.len().cmp(&b.line.len())));

        let mut prover = Prover::new(seat, referee, rng);
        let found = prover.wins_in(view, &Vec::from_iter(candidates.iter().map(|it| it.line[0])))?;
        let (mut advice, is_guessing) = (Vec::new(), root.has_mana || root.mode.has_sealed_picks());
        for (Candidate { value, line }, mut wins_in) in candidates.into_iter().zip(found) {
            if wins_in.is_none() && root.has_mana && value >= 1.0 && prover.confirms(view, &line)? {
                wins_in = Some(line.len() as u32);
            }
            let likely = if is_guessing { tempered(chance(value)) } else { chance(value) };
            let win_chance = if wins_in.is_some() { 1.0 } else { likely.min(MOST_UNPROVEN) };
            advice.push(Advice { made: line[0], win_chance, wins_in });
        }
        advice.order_by_key(|advice| advice.wins_in.unwrap_or(u32::MAX));
        Ok(advice)
    }
}

fn tempered(chance: f32) -> f32 {
    let [won, lost] = [chance, 1.0 - chance].map(|it| it.powf(CONFIDENCE));
    won / (won + lost)
}

/// Plays the rest of a turn of several moves, and the opponent's next. All moves meet the same hands and dice.
struct Turns<'a> {
    view: View<'a>,
    valuer: &'a mut Valuer,
    referee: &'a mut Referee,
    seed: u64,
    planner: Planner,
    world: Box<Battle>,
    /// By world and position at the end of the turn, since many first moves lead to the same.
    values: HashMap<(u64, u64), f32>,
}

impl<'a> Turns<'a> {
    fn new(view: View<'a>, valuer: &'a mut Valuer, referee: &'a mut Referee, seed: u64) -> Turns<'a> {
        let (planner, world, values) = Default::default();
        Turns { view, valuer, referee, seed, planner, world, values }
    }

    fn beginning_with(&mut self, first: Move) -> Result<Candidate, Fault> {
        let (mut sum, mut usual) = (0.0, Vec::new());
        for world in 0..WORLDS {
            self.view.imagine(&mut self.world, &mut Rng::new(derive(self.seed, world)));
            if first != Move::END {
                make(&mut self.world, self.referee, first)?;
                let steps = self.finish_turn(&usual)?;
                usual = if world == 0 { steps } else { usual };
            }
            let key = (world, self.key());
            let value = self.values.get(&key).copied().map_or_else(|| self.after_reply(), Ok)?;
            self.values.insert(key, value);
            sum += value;
        }
        let rest = usual.into_iter().map(|(_, made)| made);
        Ok(Candidate { value: sum / WORLDS as f32, line: [first].into_iter().chain(rest).collect() })
    }

    fn key(&self) -> u64 {
        position_key(self.world.view(self.view.seat()))
    }

    /// Keeps to the `usual` steps, each a position and its move, until luck leads elsewhere, and plans from there.
    /// Returns the steps that it planned. The last is `end`, which is not made, unless the battle is over.
    fn finish_turn(&mut self, usual: &[(u64, Move)]) -> Result<Vec<(u64, Move)>, Fault> {
        let (mut steps, mut legal) = (Vec::new(), Vec::new());
        for &(key, made) in usual {
            self.world.legal(self.view.seat(), &mut legal);
            if key != self.key() || !legal.contains(&made) {
                break;
            } else if made == Move::END {
                return Ok(steps);
            }
            make(&mut self.world, self.referee, made)?;
        }
        if self.world.ending.is_none() {
            for made in self.planner.plan(&self.world, WHOLE_TURN, self.valuer, self.referee)?[0].moves.clone() {
                steps.push((self.key(), made));
                make(&mut self.world, self.referee, made)?;
            }
        }
        steps.extend(self.world.ending.is_none().then(|| (self.key(), Move::END)));
        Ok(steps)
    }

    fn after_reply(&mut self) -> Result<f32, Fault> {
        let (seat, world) = (self.view.seat(), &mut *self.world);
        if world.ending.is_none() {
            world.play(self.referee, seat, Move::END, &mut Unlogged)?;
        }
        let value = match world.turn() {
            Some(mover) => sign(mover) * squashed(self.planner.plan(world, REPLY, self.valuer, self.referee)?[0].worth),
            None => self.valuer.value(world, self.referee),
        };
        Ok(sign(seat) * value)
    }
}
