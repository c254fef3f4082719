//! `duelsmith sim`.

use std::sync::Arc;

use super::publish::{PageArg, Publisher, ShardArg, publish_shard};
use super::run::{RunArgs, origin, source};
use super::{decks, flags, one_game};
use crate::cli::workbench::WatchArg;
use crate::cli::{Context, Failure, Outcome};
use crate::lab::shard::Counts;
use crate::lab::sim::{self, Plan, PlannedDeck, Report};
use crate::lab::{Extent, Pairing, Station, Subject};

const GAMES: u64 = 10_000;

/// Which decks meet, and how often.
#[derive(Debug, clap::Args)]
pub struct MatchupArgs {
    /// Games for each pair of decks [default: 10,000]; with --precision, the most
    #[arg(long, value_name = "N", value_parser = flags::games)]
    games: Option<u64>,
    /// Play only the first deck against each of the others
    #[arg(long)]
    gauntlet: bool,
    /// Play each matchup until its interval is within this many points either way
    #[arg(long, value_name = "POINTS", value_parser = flags::precision)]
    pub precision: Option<f64>,
}

impl MatchupArgs {
    pub fn games(&self) -> u64 {
        self.games.unwrap_or(if self.precision.is_some() { flags::MOST_GAMES } else { GAMES })
    }

    pub fn is_gauntlet(&self, decks: &[String]) -> Outcome<bool> {
        if self.gauntlet && decks.is_empty() {
            return Err(Failure::usage("--gauntlet plays the first deck named against the rest; name one"));
        }
        Ok(self.gauntlet || decks.len() == 1)
    }
}

/// Play decks against each other, and report their scores with 95% intervals
#[derive(Debug, clap::Args)]
pub struct Sim {
    /// `random`, @USER, a deck's id, a deck-list file, or cards joined by commas [default: the set's decks].
    /// One deck alone meets each of the set's
    #[arg(value_name = "DECK")]
    decks: Vec<String>,
    #[command(flatten)]
    matchups: MatchupArgs,
    #[command(flatten)]
    page: PageArg,
    #[command(flatten)]
    shard: ShardArg,
    #[command(flatten)]
    watch: WatchArg,
    #[command(flatten)]
    run: RunArgs,
    /// Tell game N of a matchup move by move, instead of measuring
    #[arg(long, value_name = "N", value_parser = flags::games, requires = "seed")]
    #[arg(conflicts_with_all = ["games", "gauntlet", "precision", "threads", "html", "shard"])]
    game: Option<u64>,
}

impl Sim {
    pub fn run(self, context: &Context) -> Outcome {
        let seed = self.run.seed.resolve()?;
        if self.watch.watch && self.shard.shard.is_some() {
            return Err(Failure::usage("--watch cannot go with --shard, which prints one result for `merge`"));
        }
        // Every run has the same seed, so that what differs is the edit's doing.
        self.watch.repeat(context, &self.decks, || match self.game {
            Some(number) => self.tell(context, seed, number),
            None => self.measure(context, seed),
        })
    }

    fn measure(&self, context: &Context, seed: u64) -> Outcome {
        self.shard.check(context, &self.page, self.run.seed.seed, self.matchups.precision, false)?;
        let (gauntlet, publisher) = (self.matchups.is_gauntlet(&self.decks)?, Publisher::new(context, &self.page)?);
        let (lineup, draft) = (self.run.lineup()?, context.draft()?);
        let catalog = Arc::new(context.checked(&draft)?);
        let decks = decks::field(context, &catalog, &self.decks)?;
        let plan = Plan {
            subject: Subject::new(&catalog, &lineup, seed),
            max_rounds: catalog.rules.max_rounds,
            decks: decks.iter().map(PlannedDeck::from).collect(),
            gauntlet,
            games: self.matchups.games(),
            precision: self.matchups.precision,
        };
        let extent = Extent::new(plan.games, plan.precision, self.shard.shard);
        let ((tallies, timing), partial) = self.run.measure(
            context,
            |_| origin(context, &draft),
            |crew| {
                let pairings = sim::pairings(crew, &decks, gauntlet, seed);
                crew.announce("Playing", extent.total(pairings.len()));
                Ok((sim::play(crew, &catalog, pairings, &extent)?, crew.timing()))
            },
        )?;
        let report = Report::new(&plan, &tallies, partial, timing);
        match self.shard.shard {
            Some(shard) => publish_shard(context, shard, &report, Counts::Sim { plan, tallies }, partial),
            None => publisher.publish((&report).into(), &source(context, &draft)),
        }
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
