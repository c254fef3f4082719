//! Win chances: what the learned value says of a position and of each move, from what one player may know.
//!
//! A chance runs from 0 to 1, and a draw counts half.

use super::lookahead::Lookahead;
use super::net::squashed;
use super::planner::{Effort, Planner, make};
use super::value::{Valuer, sign};
use super::{ADVISING, Mind};
use crate::battle::{Battle, Fault, Move, Referee};
use crate::mode::View;
use crate::order::Order;
use crate::rng::Rng;

pub const WHOLE_TURN: Effort = Effort { level: 1, moves: 300, lines: 1 };
const REST_OF_TURN: Effort = Effort { level: 0, moves: 300, lines: 1 };

/// Room to think in, which is kept between calls.
#[derive(Default)]
pub struct Scratch {
    planner: Planner,
    world: Box<Battle>,
    trial: Box<Battle>,
}

impl Mind {
    /// The viewer's chance, whoever is to move. It costs about as much as a turn of `learned`.
    pub fn win_chance(&self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<f32, Fault> {
        let (table, seat) = (view.table(), view.seat());
        if let Some(ending) = table.ending {
            return Ok(chance(sign(seat) * ending.winner.map_or(0.0, sign)));
        }
        let (lookahead, Scratch { planner, world, .. }) = (&mut *self.0.borrow_mut(), &mut *self.1.borrow_mut());
        if !table.has_lines {
            let values = one_move(lookahead, view, referee, rng)?;
            return Ok(chance(values.into_iter().map(|(_, value)| value).fold(-1.0, f32::max)));
        }
        view.imagine(world, rng);
        let value = if table.has_mana {
            squashed(planner.plan(world, WHOLE_TURN, &mut lookahead.valuer, referee)?[0].worth)
        } else {
            lookahead.survey(world.view(world.mover), referee, rng)?;
            lookahead.outlook.value
        };
        Ok(chance(if table.mover == seat { value } else { -value }))
    }

    /// Each legal move with the viewer's chance after it, best first. Empty unless the viewer is to move.
    pub fn appraise(&self, view: View, referee: &mut Referee, rng: &mut Rng) -> Result<Vec<(Move, f32)>, Fault> {
        let legal = view.listed_moves();
        if legal.is_empty() {
            return Ok(Vec::new());
        }
        let (lookahead, scratch) = (&mut *self.0.borrow_mut(), &mut *self.1.borrow_mut());
        let mut values = if view.table().has_mana {
            view.imagine(&mut scratch.world, rng);
            scratch.first_moves(&legal, &mut lookahead.valuer, referee)?
        } else {
            one_move(lookahead, view, referee, rng)?
        };
        values.order_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        Ok(values.into_iter().map(|(made, value)| (made, chance(value))).collect())
    }
}

/// Of a value from -1 to 1.
pub fn chance(value: f32) -> f32 {
    ((1.0 + value) / 2.0).clamp(0.0, 1.0)
}

/// The viewer's value after each of its moves, where a turn or a round is one move.
fn one_move(
    lookahead: &mut Lookahead,
    view: View,
    referee: &mut Referee,
    rng: &mut Rng,
) -> Result<Vec<(Move, f32)>, Fault> {
    lookahead.survey(view, referee, rng)?;
    Ok(lookahead.outlook.judged(view.seat(), view.hand(), ADVISING).collect())
}

impl Scratch {
    /// The mover's value in `world` if the turn goes on with each of these moves, and is then finished well.
    fn first_moves(
        &mut self,
        legal: &[Move],
        valuer: &mut Valuer,
        referee: &mut Referee,
    ) -> Result<Vec<(Move, f32)>, Fault> {
        let Scratch { planner, world, trial } = self;
        let (seat, best) = (world.mover, planner.plan(world, WHOLE_TURN, valuer, referee)?[0].clone());
        let mut values = Vec::with_capacity(legal.len());
        for &made in legal {
            (**trial).clone_from(world);
            let worth = if best.moves.first() == Some(&made) {
                best.worth
            } else if made == Move::END {
                trial.end_turn(referee)?;
                valuer.logit(trial, seat, referee)
            } else {
                make(trial, referee, made)?;
                match trial.ending {
                    Some(_) => valuer.logit(trial, seat, referee),
                    None => planner.plan(trial, REST_OF_TURN, valuer, referee)?[0].worth,
                }
            };
            values.push((made, squashed(worth)));
        }
        Ok(values)
    }
}
