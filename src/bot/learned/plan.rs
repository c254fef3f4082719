//! A player's way through a turn of several moves: it plans, and keeps to the plan until something surprises it.

use super::lookahead::OPERATIONS_PER_WORK;
use super::planner::{Effort, Planner, make, position_key};
use super::replies::Replies;
use super::value::Valuer;
use crate::battle::{Battle, Fault, Move, Referee};
use crate::mode::View;
use crate::rng::Rng;

const EFFORT: Effort = Effort { level: 1, moves: 300, lines: 1 };

#[derive(Default)]
pub struct Plan {
    planner: Planner,
    imagined: Box<Battle>,
    /// The moves to come, the next one last, each with the key of the position that it expects.
    steps: Vec<(u64, Move)>,
    /// The player's stream as the plan left it. A plan holds only while that stream goes on, so it never reaches
    /// into another game, and games can be shared out in any way.
    stream: Rng,
}

impl Plan {
    /// As [`super::lookahead::Lookahead::take_work`], for the moves that were tried.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.planner.operations) / OPERATIONS_PER_WORK
    }

    /// With `replies` it is an expert's.
    pub fn choose(
        &mut self,
        (valuer, replies): (&mut Valuer, Option<&mut Replies>),
        (view, legal): (View, &[Move]),
        referee: &mut Referee,
        rng: &mut Rng,
    ) -> Result<Move, Fault> {
        let Plan { planner, imagined, steps, stream } = self;
        let is_expected = |&(key, made): &(u64, Move)| key == position_key(view) && legal.contains(&made);
        if let Some((_, made)) = steps.pop().filter(|step| stream == rng && is_expected(step)) {
            return Ok(made);
        }
        view.imagine(imagined, rng);
        let moves = match replies {
            Some(replies) => replies.best_line(view, imagined, planner, valuer, referee, rng)?,
            None => planner.plan(imagined, EFFORT, valuer, referee)?[0].moves.clone(),
        };
        steps.clear();
        for made in moves.into_iter().chain([Move::END]) {
            steps.push((position_key(imagined.view(view.seat())), made));
            if made != Move::END {
                make(imagined, referee, made)?;
            }
        }
        steps.reverse();
        stream.clone_from(rng);
        Ok(steps.pop().map_or(Move::END, |(_, made)| made))
    }
}
