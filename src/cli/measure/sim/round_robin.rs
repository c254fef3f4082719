//! `sim` with three or more players.

use std::sync::Arc;

use super::{Sim, play};
use crate::cli::measure::decks;
use crate::cli::measure::run::{conclude, measure_with, origin, source};
use crate::cli::{Context, Failure, Format, Outcome, game_log};
use crate::lab::sim::round_robin::{self, Meeting, Report};
use crate::lab::{Crew, Extent, Pairing, Subject, Venue, sim};
use crate::outside::Player;
use crate::report::lab::round_robin as render;

impl Sim {
    pub(super) fn round_robin(&self, context: &Context, seed: u64, players: &[Player]) -> Outcome {
        self.refuse_flags_for_two(players.len())?;
        let (gauntlet, training) =
            (self.matchups.is_gauntlet(&self.decks)?, self.run.players.training.resolve(players)?);
        let draft = context.draft()?;
        let catalog = Arc::new(context.checked(&draft)?);
        let decks = decks::field(context, &catalog, &self.decks)?;
        let seatings = round_robin::seatings(&decks, gauntlet);
        let games = self.matchups.games_or(round_robin::default_games(seatings.len()));
        let extent = Extent::new(games, self.matchups.precision, None);

        let (meetings, partial) = game_log::writing(self.log.as_deref(), |mut log| {
            let (mut meetings, mut trained) = (Vec::new(), None::<Arc<Venue>>);
            for pair in sim::pairs(players.len(), false) {
                let both = pair.map(|player| players[player].clone());
                let is_trained = both.iter().any(Player::is_trained);
                let lineup = self.run.lineup_of(training.clone().filter(|_| is_trained), both);
                let subject = Subject::new(&catalog, &lineup, seed);
                let pairings = seatings.iter().map(|decks| Pairing::new(decks.clone(), &lineup, seed)).collect();
                let meet = |crew: &mut Crew| {
                    let venue = match trained.clone() {
                        Some(venue) if is_trained => venue,
                        _ if is_trained => Arc::clone(trained.insert(crew.train(&catalog)?)),
                        _ => crew.train(&catalog)?,
                    };
                    crew.announce(subject.players.join(" against "), extent.total(seatings.len()));
                    Ok((play(crew, (&venue, &subject), pairings, &extent, log.as_deref_mut())?, crew.timing()))
                };
                let ((tallies, timing), partial) =
                    measure_with((lineup, self.run.threads), context, |_| origin(context, &draft), meet)?;
                // There are no tallies if the log could not be written.
                let is_cut_short = partial || tallies.is_empty();
                meetings.push(Meeting { pair, subject, tallies, timing });
                if is_cut_short {
                    return Ok((meetings, true));
                }
            }
            Ok((meetings, false))
        })?;
        let report = Report::new(players.iter().map(ToString::to_string).collect(), &decks, &meetings, partial);
        match context.output.format {
            Format::Csv => context.output.csv(&render::csv(&report))?,
            _ => context.output.result(&report, || render::text(&report, &source(context, &draft)))?,
        }
        conclude(partial)
    }

    fn refuse_flags_for_two(&self, players: usize) -> Outcome {
        let flags = [
            ("--game", self.game.is_some()),
            ("--why", self.why),
            ("--html", self.page.html.is_some()),
            ("--shard", self.shard.shard.is_some()),
        ];
        match flags.into_iter().find(|(_, is_given)| *is_given) {
            Some((flag, _)) => Err(Failure::usage(format!(
                "{flag} is for two players, and --players names {players}; name two, or leave it out"
            ))),
            None => Ok(()),
        }
    }
}
