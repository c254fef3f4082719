//! `advise`.

use std::sync::Arc;

use super::explain;
use crate::battle::{Move, Referee};
use crate::catalog::limits;
use crate::cli::play::{PositionArg, Reenactment};
use crate::cli::{Context, Failure, Format, Outcome, TrainingArg, training};
use crate::game::{Game, Hands};
use crate::report::advice::{AdvisedMove, Counsel};
use crate::script;

const EXAMPLES: &str = "\
Cards are dealt and moves are read as in `explain`. The chances come from what the mover may know.

Examples:
  duelsmith advise crusade warpath
  duelsmith advise hawk,elixir golem summon a1 summon b1
  duelsmith advise --replay game.json --at 12";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Player a's cards: a deck, or any number of cards joined by commas
    #[arg(value_name = "DECK", required_unless_present = "replay", conflicts_with = "replay")]
    a: Option<String>,
    /// Player b's cards
    #[arg(value_name = "DECK", required_unless_present = "replay")]
    b: Option<String>,
    /// The moves that lead to the position, such as "play a1" or "attack a1 b3"
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    /// Fix those moves' dice and any `random` deck [default: 0; with a `random` deck, a new one]
    #[arg(long, value_name = "N", conflicts_with = "replay")]
    seed: Option<u64>,
    /// Deal real hands, each deck from its first card on
    #[arg(long, conflicts_with = "replay")]
    hands: bool,
    #[command(flatten)]
    position: PositionArg,
    #[command(flatten)]
    training: TrainingArg,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let (game, mut referee, played) = self.position(context)?;
        let (catalog, at) = (game.catalog(), game.moves().len() + 1);
        let Some(seat) = game.turn() else {
            let ending = game.events(None).pop().map(|event| event.text).unwrap_or_default();
            return Err(Failure::refused(format!("the battle is over, so there is no move to advise ({ending})")));
        };
        if catalog.mode().has_sealed_picks() && game.legal(seat).len() > limits::DECK_CARDS {
            return Err(Failure::refused(format!("{seat} holds too many cards to choose among all; give --hands")));
        }
        let mind = training::adviser(context, catalog, &self.training.for_advice())?;
        let advice = mind.advise(game.view(seat), &mut referee)?;
        let moves = AdvisedMove::all(catalog, &game.state(Some(seat)), &advice);
        let counsel = Counsel { set: catalog.id.clone(), seed: game.seed().to_string(), at, seat, played, moves };
        match context.output.format {
            Format::Csv => context.output.csv(&counsel.table()),
            _ => context.output.result(&counsel, || counsel.for_people()),
        }
    }

    /// With the move that a replay has next.
    fn position(&self, context: &Context) -> Outcome<(Game, Referee, Option<Move>)> {
        if let Some(name) = &self.position.replay {
            let mut saved = Reenactment::open(context, name)?;
            let game = saved.before(self.position.at)?;
            let played = saved.moves.get(game.moves().len()).filter(|(seat, _)| game.turn() == Some(*seat));
            return Ok((game, saved.referee, played.map(|&(_, made)| made)));
        }
        if self.position.at.is_some() {
            return Err(Failure::usage("--at only has an effect with --replay; leave it out"));
        }
        let catalog = Arc::new(context.catalog()?);
        let names = [&self.a, &self.b].map(|name| name.as_deref().unwrap_or_default());
        let (seed, [a, b]) = explain::decks(context, &catalog, names, self.seed)?;
        let mut referee = script::referee(&catalog);
        let mut game =
            Game::start(&mut referee, [&a, &b], seed, if self.hands { Hands::InOrder } else { Hands::Open })?;
        game.script(&mut referee, &explain::moves(&self.moves, &catalog))?;
        Ok((game, referee, None))
    }
}
