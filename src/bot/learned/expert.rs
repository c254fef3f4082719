//! Best-first search on top of the learned value.
//!
//! A node is a position's [`Outlook`]. Each iteration follows the likeliest line that has been looked at least,
//! surveys the position at its end, and solves the outlooks on the way back again. Where players take turns,
//! hidden cards and dice are imagined in several worlds, with a tree each.

use super::DECISIVE;
use super::lookahead::{Lookahead, play};
use super::net::decay;
use super::outlook::Outlook;
use super::value::{DISCOUNT, sign};
use crate::battle::{Fault, Move, Referee};
use crate::catalog::ModeKind;
use crate::mode::{Battle, View};
use crate::rng::Rng;

/// The number of worlds is the root of the iterations over this, so that trees deepen as they multiply.
const ITERATIONS_OF_ONE_WORLD: u32 = 12;
/// A move that is worth this much less than the best is looked at 1/e as often.
const EXPLORATION: f32 = 0.1;
/// This much of a sealed pick's likelihood is the same for all.
const EVEN_SHARE: f32 = 0.3;
const FEWEST_ITERATIONS: u32 = 16;
/// A sealed pick that is worth this much more than any other seldom loses its lead.
const CLEAR_LEAD: f32 = 0.15;

struct Node {
    outlook: Outlook,
    /// For each cell of the outlook.
    edges: Vec<Edge>,
}

#[derive(Clone, Copy, Default)]
struct Edge {
    visits: u32,
    child: Option<usize>,
    /// The cell's first value, less the net's value of the position that it led to in this world. Only what the
    /// search adds to that is passed up, so that one roll of the dice does not stand for all.
    offset: f32,
    /// It ends the battle, or cannot be played.
    is_closed: bool,
}

pub struct Tree {
    iterations: u32,
    nodes: Vec<Node>,
    /// The nodes and cells of this iteration, each with the node that it led to.
    path: Vec<[usize; 3]>,
    world: Battle,
}

impl Tree {
    /// By default it takes about a sixth of the time that `search` does.
    pub fn new(mode: ModeKind, iterations: Option<u32>) -> Tree {
        let iterations = iterations.unwrap_or(if mode.has_sealed_picks() { 480 } else { 120 });
        Tree { iterations, nodes: Vec::new(), path: Vec::new(), world: Battle::default() }
    }

    pub fn choose(
        &mut self,
        lookahead: &mut Lookahead,
        (view, legal): (View, &[Move]),
        referee: &mut Referee,
        rng: &mut Rng,
    ) -> Result<Move, Fault> {
        Ok(self.weigh(lookahead, (view, legal), referee, rng)?.choose(view.seat(), view.hand(), DECISIVE, rng))
    }

    /// The position's outlook after the search, solved.
    pub fn weigh(
        &mut self,
        lookahead: &mut Lookahead,
        (view, legal): (View, &[Move]),
        referee: &mut Referee,
        rng: &mut Rng,
    ) -> Result<Outlook, Fault> {
        lookahead.survey(view, referee, rng)?;
        let root = lookahead.outlook.clone();
        let (side, columns) = (usize::from(root.seat != view.seat()), root.moves[1].len());
        let worlds = if root.hand.is_some() { 1 } else { (self.iterations / ITERATIONS_OF_ONE_WORLD).isqrt().max(1) };
        let mut mean = root.clone();
        mean.values.fill(0.0);
        for _ in 0..worlds {
            let seed = rng.word();
            self.nodes.clear();
            self.push(&root);
            for (cell, edge) in self.nodes[0].edges.iter_mut().enumerate() {
                edge.is_closed = !legal.contains(&root.moves[side][[cell / columns, cell % columns][side]]);
            }
            for done in 0..self.iterations.div_ceil(worlds) {
                if root.hand.is_some() && self.is_settled(done, root.value, view) {
                    break;
                }
                view.imagine(&mut self.world, &mut Rng::new(seed));
                self.iterate(lookahead, referee, rng)?;
            }
            let values = mean.values.iter_mut().zip(&self.nodes[0].outlook.values);
            values.for_each(|(mean, value)| *mean += value / worlds as f32);
        }
        mean.solve();
        Ok(mean)
    }

    /// Whether more iterations are unlikely to change a sealed pick. The nearer the position's first `value` is to a
    /// sure result, the fewer it gets; and the fewer are left, the smaller the lead that is enough.
    fn is_settled(&self, done: u32, value: f32, view: View) -> bool {
        let left = 1.0 - done as f32 / (self.iterations as f32 * (1.0 - value * value));
        let is_time_to_ask = done >= (self.iterations / 20).max(FEWEST_ITERATIONS) && done.is_multiple_of(8);
        is_time_to_ask && self.nodes[0].outlook.lead(view.seat(), view.hand(), DECISIVE) > CLEAR_LEAD * left
    }

    fn push(&mut self, outlook: &Outlook) {
        self.nodes.push(Node { outlook: outlook.clone(), edges: vec![Edge::default(); outlook.values.len()] });
    }

    fn iterate(&mut self, lookahead: &mut Lookahead, referee: &mut Referee, rng: &mut Rng) -> Result<(), Fault> {
        self.path.clear();
        let (mut at, next) = (0, self.nodes.len());
        while let Some(cell) = self.nodes[at].select(at == 0) {
            let Node { outlook, edges } = &mut self.nodes[at];
            let (columns, edge) = (outlook.moves[1].len(), &mut edges[cell]);
            edge.visits += 1;
            let dice = self.world.dice.clone();
            play(&mut self.world, referee, outlook, [cell / columns, cell % columns])?;
            let Some(seat) = self.world.turn() else {
                edge.is_closed = true;
                break;
            };
            let child = *edge.child.get_or_insert(next);
            self.path.push([at, cell, child]);
            if child == next {
                lookahead.survey_undealt(self.world.view(seat), referee, rng)?;
                // A round of sealed picks that rolls no dice leads to the same position in every world.
                if outlook.hand.is_none() || self.world.dice != dice {
                    let value = lookahead.valuer.value(&self.world, referee);
                    edge.offset = outlook.values[cell] - sign(outlook.seat) * value;
                }
                self.push(&lookahead.outlook);
                break;
            }
            at = child;
        }
        while let Some([at, cell, child]) = self.path.pop() {
            let value = DISCOUNT * sign(self.nodes[child].outlook.seat) * self.nodes[child].outlook.value;
            let Node { outlook, edges } = &mut self.nodes[at];
            outlook.values[cell] = (edges[cell].offset + sign(outlook.seat) * value).clamp(-1.0, 1.0);
            outlook.solve();
        }
        Ok(())
    }
}

impl Node {
    /// The cell that most deserves another look, if any is open.
    fn select(&self, is_root: bool) -> Option<usize> {
        let Outlook { moves, shares, values, value, hand, .. } = &self.outlook;
        let columns = moves[1].len();
        let likelihood = |cell: usize| match hand {
            None => decay((value - values[cell]) / EXPLORATION),
            // Each card of the hand has to be judged, however seldom it would be played.
            Some(_) if is_root => 1.0,
            Some(_) => {
                let share = |side: usize, own: usize| shares[side][own] + EVEN_SHARE / moves[side].len() as f32;
                share(0, cell / columns) * share(1, cell % columns)
            }
        };
        let open = self.edges.iter().enumerate().filter(|(_, edge)| !edge.is_closed);
        let merits = open.map(|(cell, edge)| (cell, likelihood(cell) / (edge.visits + 1) as f32));
        merits.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
    }
}
