//! `duelsmith review`.

use std::sync::Arc;

use super::flags;
use super::publish::{PageArg, Publisher};
use super::run::{measure_with, option, origin, quoted, source};
use crate::catalog::Pool;
use crate::cli::{Context, Failure, Outcome, PlayersArg, SeedArg, TrainingArg, training};
use crate::lab::{Lineup, review};
use crate::outside::Player;
use crate::report::lab::review as render;

/// Review a game's design: luck, the first seat, drama, and dead or dominant cards and decks
#[derive(Debug, clap::Args)]
pub struct Review {
    /// Do this many times the usual work; 4 halves the margins that come from luck
    #[arg(long, value_name = "FACTOR", value_parser = effort, default_value = "1")]
    effort: f64,
    /// Exit with 3 if there is any finding
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    page: PageArg,
    #[command(flatten)]
    training: TrainingArg,
    #[command(flatten)]
    seed: SeedArg,
    /// How many threads train and play; the result is the same for any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = flags::threads)]
    threads: Option<usize>,
}

fn effort(text: &str) -> Result<f64, String> {
    match text.parse() {
        Ok(effort @ 0.001..=1e4) => Ok(effort),
        _ => Err("give a factor from 0.001 to 10000, such as 0.25 or 4".to_owned()),
    }
}

impl Review {
    pub fn run(self, context: &Context) -> Outcome {
        let mut publisher = Publisher::new(context, &self.page)?;
        let (seed, draft) = (self.seed.resolve()?, context.draft()?);
        let catalog = Arc::new(context.checked(&draft)?);
        let pool = Pool::new(&catalog, catalog.collectible())?;
        publisher.illustrate(draft.folder(), &catalog, &catalog.collectible().collect::<Vec<_>>());
        let lineup = Lineup::of(Player::Learned, self.training.resolve([&Player::Learned])?);
        let flags = shared_flags(context, &lineup);
        let is_learned_usual = PlayersArg::usual_bot().is_ok_and(|bot| bot == Player::Learned.to_string());
        let (report, _) = measure_with(
            (lineup, self.threads),
            context,
            |_| origin(context, &draft),
            |crew| review::review(crew, &catalog, &pool, self.effort, seed),
        )?;

        let spell = |command: &str, arguments: &[&str]| {
            let players = (!is_learned_usual && !command.contains("--players")).then_some("--players learned");
            spell(command, players.map(str::to_owned).into_iter().chain(flags.clone()), arguments)
        };
        let review = render::Review::new(report, &catalog, &spell);
        publisher.publish((&review).into(), &source(context, &draft))?;
        if self.check { check(&review) } else { Ok(()) }
    }
}

/// Those with which another command, run from here, has the same set and models.
fn shared_flags(context: &Context, lineup: &Lineup) -> Vec<String> {
    let dir = context.globals.dir.iter().map(|dir| option("--dir", &dir.to_string_lossy()));
    let set = context.globals.set.iter().map(|set| option("--set", set));
    let patches = context.reading_flags().map(|(flag, value)| option(flag, &value));
    dir.chain(set).chain(patches).chain(training::flags_of(lineup.training.as_ref())).collect()
}

/// `command` is a name, and perhaps some flags of its own.
fn spell(command: &str, flags: impl Iterator<Item = String>, arguments: &[&str]) -> String {
    let mut words = command.split(' ').map(str::to_owned);
    let (name, mut flags): (_, Vec<String>) = (words.next(), words.chain(flags).collect());
    let quoted = arguments.iter().map(|argument| quoted(argument));
    if arguments.iter().any(|argument| argument.starts_with('-')) {
        flags.extend(["--".to_owned()].into_iter().chain(quoted));
    } else {
        flags.splice(..0, quoted);
    }
    ["duelsmith".to_owned()].into_iter().chain(name).chain(flags).collect::<Vec<_>>().join(" ")
}

fn check(review: &render::Review) -> Outcome {
    let findings = review.findings.iter().map(|finding| match &finding.facts.id {
        Some(id) => format!("{} `{id}`", finding.facts.kind),
        None => finding.facts.kind.to_string(),
    });
    let findings: Vec<String> = findings.collect();
    if findings.is_empty() { Ok(()) } else { Err(Failure::gate(format!("--check: {}", findings.join(", ")))) }
}
