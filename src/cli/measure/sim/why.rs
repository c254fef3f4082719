//! `sim --why`.

use std::sync::Arc;

use super::Sim;
use crate::cli::measure::decks;
use crate::cli::measure::run::{conclude, measure_with, origin, source};
use crate::cli::{Context, Failure, Format, Outcome};
use crate::lab::why::{self, Report};
use crate::lab::{Extent, Subject, sim};
use crate::outside::Player;
use crate::report::lab as render;

impl Sim {
    pub(super) fn explain(&self, context: &Context, seed: u64) -> Outcome {
        if self.decks.len() != 2 {
            return Err(Failure::usage("--why explains one matchup; name exactly two decks"));
        }
        // The win chances need the models, whoever plays.
        let (players, training) = (self.run.players.bots()?, self.run.players.training.resolve([&Player::Learned])?);
        let (has_trained_players, draft) = (players.iter().any(Player::is_trained), context.draft()?);
        let (lineup, catalog) = (self.run.lineup_of(training, players), Arc::new(context.checked(&draft)?));
        let (decks, games) =
            (decks::named(context, &catalog, &self.decks)?, self.matchups.games_or(why::DEFAULT_GAMES));
        let plan = self.plan(&catalog, Subject::new(&catalog, &lineup, seed), &decks, false, games);
        let extent = Extent::new(plan.games, plan.precision, None);
        let ((tally, timing), partial) = measure_with(
            (lineup, self.run.threads),
            context,
            |_| origin(context, &draft),
            |crew| {
                let (venue, pairing) = (crew.train(&catalog)?, sim::pairings(crew, &decks, false, seed).remove(0));
                crew.announce("Playing", extent.total(1));
                Ok((why::play(crew, &venue, pairing, &extent)?, crew.timing()))
            },
        )?;
        let report = Report::new((&catalog, &plan, &decks), &tally, has_trained_players, partial, timing);
        match context.output.format {
            Format::Csv => context.output.csv(&render::why::csv(&report))?,
            _ => context.output.result(&report, || {
                let heading = render::heading(&plan.subject, &source(context, &draft), partial);
                format!("{heading}\n\n{}", render::why::text(&report))
            })?,
        }
        conclude(partial)
    }
}
