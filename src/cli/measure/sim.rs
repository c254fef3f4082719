//! `duelsmith sim`.

use std::sync::Arc;

use super::run::{RunArgs, conclude, origin, source};
use super::{decks, flags, one_game};
use crate::cli::{Context, Failure, Format, Outcome};
use crate::lab::sim::{self, Plan, PlannedDeck, Report};
use crate::lab::{Pairing, Station, Subject};
use crate::report::lab as render;

const GAMES: u64 = 10_000;

/// Play decks against each other, and report their scores with 95% intervals
#[derive(Debug, clap::Args)]
pub struct Sim {
    /// `random`, @USER, a deck's id, a deck-list file, or cards joined by commas [default: the set's decks].
    /// One deck alone meets each of the set's
    #[arg(value_name = "DECK")]
    decks: Vec<String>,
    /// Games for each pair of decks [default: 10,000]; with --precision, the most
    #[arg(long, value_name = "N", value_parser = flags::games)]
    games: Option<u64>,
    /// Play only the first deck against each of the others
    #[arg(long, requires = "decks")]
    gauntlet: bool,
    /// Play each matchup until its interval is within this many points either way
    #[arg(long, value_name = "POINTS", value_parser = flags::precision)]
    precision: Option<f64>,
    #[command(flatten)]
    run: RunArgs,
    /// Tell game N of a matchup move by move, instead of measuring
    #[arg(long, value_name = "N", value_parser = flags::games, requires = "seed")]
    #[arg(conflicts_with_all = ["games", "gauntlet", "precision", "threads"])]
    game: Option<u64>,
}

impl Sim {
    pub fn run(self, context: &Context) -> Outcome {
        let seed = self.run.seed.resolve()?;
        match self.game {
            Some(number) => self.tell(context, seed, number),
            None => self.measure(context, seed),
        }
    }

    fn measure(&self, context: &Context, seed: u64) -> Outcome {
        let (lineup, draft) = (self.run.lineup()?, context.draft()?);
        let catalog = Arc::new(context.checked(&draft)?);
        let decks = decks::field(context, &catalog, &self.decks)?;
        let plan = Plan {
            subject: Subject::new(&catalog, &lineup, seed),
            max_rounds: catalog.rules.max_rounds,
            decks: decks.iter().map(PlannedDeck::from).collect(),
            gauntlet: self.gauntlet || self.decks.len() == 1,
            games: self.games.unwrap_or(if self.precision.is_some() { flags::MOST_GAMES } else { GAMES }),
            precision: self.precision,
        };
        let ((tallies, timing), partial) = self.run.measure(
            context,
            |_| origin(context, &draft),
            |crew| {
                let pairings = sim::pairings(crew, &decks, plan.gauntlet, seed);
                let tallies = match plan.precision {
                    Some(precision) => sim::play_to_precision(crew, &catalog, &pairings, precision, plan.games),
                    None => sim::play(crew, &catalog, pairings.into_iter().map(|pairing| (pairing, 0..plan.games))),
                };
                Ok((tallies?, crew.timing()))
            },
        )?;
        print(context, &Report::new(&plan, &tallies, partial, timing), &source(context, &draft))?;
        conclude(partial)
    }

    fn tell(&self, context: &Context, seed: u64, number: u64) -> Outcome {
        context.output.refuse_csv("sim --game")?;
        let [first, second] = &self.decks[..] else {
            return Err(Failure::usage("--game tells one game of one matchup; name exactly two decks"));
        };
        let (lineup, draft) = (self.run.lineup()?, context.draft()?);
        let catalog = Arc::new(context.checked(&draft)?);
        let enter = |text| decks::entrant(context, &catalog, text).map(Arc::new);
        let pairing = Pairing::new([enter(first)?, enter(second)?], &lineup, seed);
        let told = Station::new(&catalog, &lineup)?.tell(&pairing, number - 1);
        let subject = Subject::new(&catalog, &lineup, seed);
        one_game::print(context, &catalog, (&subject, &source(context, &draft)), (&pairing, number), told)
    }
}

pub fn print(context: &Context, report: &Report, source: &str) -> Outcome {
    if context.output.format == Format::Csv {
        return context.output.csv(&render::sim::csv(report));
    }
    context.output.result(report, || {
        format!("{}\n\n{}", render::heading(&report.subject, source, report.partial), render::sim::text(report))
    })
}
