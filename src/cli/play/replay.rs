//! `replay`.

use std::io::IsTerminal;

use super::console::wrap;
use super::reenactment::{Reenactment, find_replay};
use crate::cli::{Context, Failure, Format, Outcome, TrainingArg, training};
use crate::league::replay::Replay;
use crate::report::advice::{AdvisedMove, BattleReview, ReviewedMove};
use crate::report::league::{account, outcome};

#[derive(Debug, clap::Args)]
#[command(after_help = "`advise --replay` looks at one of its moves, and `play --replay` goes on from one.")]
pub struct Args {
    /// A battle's id, from `history`, a file saved by --record, or FILE:N for line N of a log
    #[arg(value_name = "ID|FILE")]
    battle: String,
    /// Show the win chance after each move, and mark the mistakes; it needs the cards unchanged
    #[arg(long)]
    review: bool,
    #[command(flatten)]
    training: TrainingArg,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        if self.review {
            return self.review(context);
        }
        context.output.refuse_csv("replay")?;
        if self.training.resolve([]).is_err() {
            return Err(Failure::usage("--train-games and --train-seed only have an effect with --review"));
        }
        let replay = find_replay(context, &self.battle)?;
        context.output.result(&replay, || told_in_full(&replay))
    }

    fn review(&self, context: &Context) -> Outcome {
        let mut saved = Reenactment::open(context, &self.battle)?;
        let mind = training::adviser(context, &saved.catalog, &self.training.for_advice())?;
        let (mut game, mut review) = (saved.start(), BattleReview { set: saved.replay.set.clone(), moves: Vec::new() });
        for (index, (seat, made)) in saved.moves.clone().into_iter().enumerate() {
            let (state, advice) = (game.state(Some(seat)), mind.advise(game.view(seat), &mut saved.referee)?);
            let options = AdvisedMove::all(&saved.catalog, &state, &advice);
            review.moves.extend(ReviewedMove::new(index + 1, &state, seat, made, &options));
            saved.advance(&mut game, index)?;
        }
        match context.output.format {
            Format::Csv => context.output.csv(&review.table()),
            _ => context.output.result(&review, || format!("{}\n{}", review.for_people(), outcome(&saved.replay))),
        }
    }
}

pub fn told_in_full(replay: &Replay) -> String {
    let text = format!("{}\n\n{}", account(replay), outcome(replay));
    if std::io::stdout().is_terminal() { wrap(&text) } else { text }
}
