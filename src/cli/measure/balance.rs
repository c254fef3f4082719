//! `duelsmith balance`.

use std::sync::Arc;

use super::run::{RunArgs, conclude, origin, source};
use super::{decks, flags, one_game};
use crate::cli::{Context, Failure, Format, Outcome};
use crate::lab::balance::{self, Plan, Report};
use crate::lab::{Station, Subject};
use crate::report::lab as render;

/// Find the cards that are too strong or too weak, by playing random decks
#[derive(Debug, clap::Args)]
pub struct Balance {
    /// Report only these cards
    #[arg(value_name = "CARD")]
    cards: Vec<String>,
    /// Games in all [default: 100,000, and more in a large set]
    #[arg(long, value_name = "N", value_parser = flags::games)]
    games: Option<u64>,
    /// A card is strong or weak when its whole interval is more than this far from 50%
    #[arg(long, value_name = "POINTS", value_parser = flags::tolerance, default_value = "5")]
    tolerance: f64,
    /// Exit with 3 if a card is strong or weak
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    run: RunArgs,
    /// Tell game N move by move, instead of measuring
    #[arg(long, value_name = "N", value_parser = flags::games, requires = "seed")]
    #[arg(conflicts_with_all = ["cards", "games", "tolerance", "check", "threads"])]
    game: Option<u64>,
}

impl Balance {
    pub fn run(self, context: &Context) -> Outcome {
        let (lineup, seed, draft) = (self.run.lineup()?, self.run.seed.resolve()?, context.draft()?);
        let catalog = Arc::new(context.checked(&draft)?);
        let (pool, named) = decks::pool_and_cards(&catalog, &self.cards)?;
        let (subject, source) = (Subject::new(&catalog, &lineup, seed), source(context, &draft));
        if let Some(number) = self.game {
            context.output.refuse_csv("balance --game")?;
            let pairing = balance::pairing(&pool, &lineup, seed);
            let told = Station::new(&catalog, &lineup)?.tell_watched(&pairing, number - 1);
            return one_game::print(context, &catalog, (&subject, &source), (&pairing, number), told);
        }
        let games = self.games.unwrap_or_else(|| balance::default_games(&pool));
        let plan = Plan::new(subject, &catalog, &pool, &named, games, self.tolerance);
        let ((census, timing), partial) = self.run.measure(
            context,
            |_| origin(context, &draft),
            |crew| Ok((balance::play(crew, &catalog, &pool, seed, 0..games)?, crew.timing())),
        )?;
        let report = Report::new(&plan, &census, partial, timing);
        print(context, &report, &source)?;
        conclude(partial)?;
        if self.check { check(&report) } else { Ok(()) }
    }
}

pub fn print(context: &Context, report: &Report, source: &str) -> Outcome {
    if context.output.format == Format::Csv {
        return context.output.csv(&render::balance::csv(report));
    }
    context.output.result(report, || {
        format!("{}\n\n{}", render::heading(&report.subject, source, report.partial), render::balance::text(report))
    })
}

pub fn check(report: &Report) -> Outcome {
    let outliers: Vec<String> = report.outliers().map(|card| format!("`{}` is {}", card.id, card.verdict)).collect();
    if outliers.is_empty() { Ok(()) } else { Err(Failure::gate(format!("--check: {}", outliers.join(", ")))) }
}
