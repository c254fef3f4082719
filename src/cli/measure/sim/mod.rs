//! `duelsmith sim`.

mod round_robin;
mod why;

use std::path::PathBuf;
use std::sync::Arc;

use super::publish::{PageArg, Publisher, ShardArg, publish_shard};
use super::run::{RunArgs, origin, source};
use super::{decks, flags, one_game};
use crate::catalog::Catalog;
use crate::cli::workbench::WatchArg;
use crate::cli::{Context, Failure, Outcome, game_log};
use crate::lab::shard::Counts;
use crate::lab::sim::{self, MatchTally, Plan, PlannedDeck, Report, Sink};
use crate::lab::{Crew, Entrant, Extent, Incident, Lineup, Pairing, Subject, Venue};

/// Which decks meet, and how often.
#[derive(Debug, clap::Args)]
pub struct MatchupArgs {
    /// Games for each pair of decks [default: 1,000 to 10,000, by the players and the number of decks]; with --precision, the most
    #[arg(long, value_name = "N", value_parser = flags::games)]
    games: Option<u64>,
    /// Play only the first deck against each of the others
    #[arg(long)]
    gauntlet: bool,
    /// Play each matchup until its ci95 is within this many points either way
    #[arg(long, value_name = "POINTS", value_parser = flags::precision)]
    pub precision: Option<f64>,
}

impl MatchupArgs {
    pub fn games(&self, lineup: &Lineup, matchups: usize) -> u64 {
        self.games_or(sim::default_games(lineup, matchups))
    }

    fn games_or(&self, usual: u64) -> u64 {
        self.games.unwrap_or(if self.precision.is_some() { flags::MOST_GAMES } else { usual })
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
#[command(after_help = "Three or more --players play a round robin.")]
pub struct Sim {
    /// `random`, @USER, a deck's id, a deck-list file, or cards joined by commas [default: the set's decks].
    /// One deck alone meets each of the set's. `same-random same-random` gives both sides one random deck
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
    /// Say why one of two decks wins: what each card does and adds, and how the games end [default: 2,000 games]
    #[arg(long, conflicts_with_all = ["gauntlet", "html", "shard", "game", "log"])]
    why: bool,
    /// Also save every game, as one line of JSON each; `replay FILE:N` shows line N
    #[arg(long, value_name = "FILE", conflicts_with = "game")]
    log: Option<PathBuf>,
}

impl Sim {
    pub fn run(self, context: &Context) -> Outcome {
        let seed = self.run.seed.resolve()?;
        if self.watch.watch && self.shard.shard.is_some() {
            return Err(Failure::usage("--watch cannot go with --shard, which prints one result for `merge`"));
        }
        // Every run has the same seed, so that what differs is the edit's doing.
        self.watch.repeat(context, &self.decks, || match (self.run.players.field()?, self.game) {
            (Some(players), _) => self.round_robin(context, seed, &players),
            (None, Some(number)) => self.tell(context, seed, number),
            (None, None) if self.why => self.explain(context, seed),
            (None, None) => self.measure(context, seed),
        })
    }

    fn plan(&self, catalog: &Catalog, subject: Subject, decks: &[Entrant], gauntlet: bool, games: u64) -> Plan {
        Plan {
            subject,
            max_rounds: catalog.rules.max_rounds,
            decks: decks.iter().map(PlannedDeck::from).collect(),
            gauntlet,
            games,
            precision: self.matchups.precision,
        }
    }

    fn measure(&self, context: &Context, seed: u64) -> Outcome {
        self.shard.check(context, &self.page, self.run.seed.seed, self.matchups.precision, false)?;
        let (gauntlet, publisher) = (self.matchups.is_gauntlet(&self.decks)?, Publisher::new(context, &self.page)?);
        let (lineup, draft) = (self.run.lineup()?, context.draft()?);
        let catalog = Arc::new(context.checked(&draft)?);
        let decks = decks::field(context, &catalog, &self.decks)?;
        let games = self.matchups.games(&lineup, sim::pairs(decks.len(), gauntlet).len());
        let plan = self.plan(&catalog, Subject::new(&catalog, &lineup, seed), &decks, gauntlet, games);
        let extent = Extent::new(plan.games, plan.precision, self.shard.shard);
        let ((tallies, timing), partial) = game_log::writing(self.log.as_deref(), |log| {
            self.run.measure(
                context,
                |_| origin(context, &draft),
                |crew| {
                    let (venue, pairings) = (crew.train(&catalog)?, sim::pairings(crew, &decks, gauntlet, seed));
                    crew.announce("Playing", extent.total(pairings.len()));
                    Ok((play(crew, (&venue, &plan.subject), pairings, &extent, log)?, crew.timing()))
                },
            )
        })?;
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
        let told = self.run.station(context, &draft, &catalog)?.tell(&pairing, number - 1);
        let subject = Subject::new(&catalog, &lineup, seed);
        one_game::print(context, &catalog, (&subject, &source(context, &draft)), &pairing, told)
    }
}

fn play(
    crew: &mut Crew,
    (venue, subject): (&Arc<Venue>, &Subject),
    pairings: Vec<Pairing>,
    extent: &Extent,
    log: Option<&mut Sink>,
) -> Result<Vec<MatchTally>, Box<Incident>> {
    match log {
        Some(sink) => sim::play_logged(crew, (venue, subject), pairings, extent, sink),
        None => sim::play(crew, venue, pairings, extent),
    }
}
