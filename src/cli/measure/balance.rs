//! `duelsmith balance`.

use std::sync::Arc;

use super::publish::{PageArg, Publisher, ShardArg, publish_shard};
use super::run::{RunArgs, origin, source};
use super::{decks, flags, one_game};
use crate::cli::{Context, Failure, Outcome};
use crate::lab::balance::{self, Plan, Report};
use crate::lab::shard::Counts;
use crate::lab::{Basis, Extent, Subject};

/// Find the cards that are too strong or too weak, by playing random decks
#[derive(Debug, clap::Args)]
pub struct Balance {
    /// Report only these cards
    #[arg(value_name = "CARD")]
    cards: Vec<String>,
    /// Games in all [default: 60,000, or 100,000 for untrained players; more in a large set]; with --precision, the most
    #[arg(long, value_name = "N", value_parser = flags::games)]
    games: Option<u64>,
    /// Play until each card's ci95 is within this many points either way
    #[arg(long, value_name = "POINTS", value_parser = flags::precision)]
    precision: Option<f64>,
    /// A card is strong or weak when its whole interval is more than this far from 50% [default: a third of
    /// what an average card is worth over a blank]
    #[arg(long, value_name = "POINTS", value_parser = flags::tolerance)]
    tolerance: Option<f64>,
    /// Exit with 3 if a card is strong or weak
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    page: PageArg,
    #[command(flatten)]
    shard: ShardArg,
    #[command(flatten)]
    run: RunArgs,
    /// Tell game N move by move, instead of measuring
    #[arg(long, value_name = "N", value_parser = flags::games, requires = "seed")]
    #[arg(conflicts_with_all = ["cards", "games", "tolerance", "check", "threads", "precision", "html", "shard"])]
    game: Option<u64>,
}

impl Balance {
    pub fn run(self, context: &Context) -> Outcome {
        self.shard.check(context, &self.page, self.run.seed.seed, self.precision, self.check)?;
        let mut publisher = Publisher::new(context, &self.page)?;
        let (lineup, seed, draft) = (self.run.lineup()?, self.run.seed.resolve()?, context.draft()?);
        let catalog = Arc::new(context.checked(&draft)?);
        let (pool, named) = decks::pool_and_cards(&catalog, &self.cards)?;
        let (subject, source) = (Subject::new(&catalog, &lineup, seed), source(context, &draft));
        if let Some(number) = self.game {
            context.output.refuse_csv("balance --game")?;
            let pairing = balance::pairing(&pool, &lineup, seed);
            let told = self.run.station(context, &draft, &catalog)?.tell_watched(&pairing, number - 1);
            return one_game::print(context, &catalog, (&subject, &source), &pairing, told);
        }
        let shown = if named.is_empty() { catalog.collectible().collect() } else { named.clone() };
        publisher.illustrate(draft.folder(), &catalog, &shown);
        let basis = Basis::of(catalog.mode());
        let usual =
            if self.precision.is_some() { flags::MOST_GAMES } else { balance::default_games(&lineup, &pool, basis) };
        let games = self.games.unwrap_or(usual);
        let extent = Extent::new(games, self.precision, self.shard.shard);
        let plan = Plan::new(subject, &catalog, &pool, &named, games, self.tolerance);
        let ((census, timing), partial) = self.run.measure(
            context,
            |_| origin(context, &draft),
            |crew| {
                let venue = crew.train(&catalog)?;
                crew.announce(
                    "Playing random decks",
                    extent.total(1).map(|games| balance::games_in_all(&pool, basis, games)),
                );
                Ok((balance::play(crew, &venue, (&pool, &named), seed, &extent)?, crew.timing()))
            },
        )?;
        let report = Report::new(&plan, &census, partial, timing);
        if let Some(shard) = self.shard.shard {
            return publish_shard(context, shard, &report, Counts::Balance { plan, census: census.into() }, partial);
        }
        publisher.publish((&report).into(), &source)?;
        if self.check { check(&report) } else { Ok(()) }
    }
}

pub fn check(report: &Report) -> Outcome {
    let outliers: Vec<String> = report.outliers().map(|card| format!("`{}` is {}", card.id, card.verdict)).collect();
    if outliers.is_empty() { Ok(()) } else { Err(Failure::gate(format!("--check: {}", outliers.join(", ")))) }
}
