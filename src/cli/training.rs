//! The flags that say how players are trained, and training them for a single game.

use std::path::PathBuf;
use std::sync::Arc;

use etcetera::BaseStrategy;

use super::interrupt::Catch;
use super::measure::{self, flags};
use super::players::BOT_TIMEOUT;
use super::progress::progress;
use super::{Context, Failure, Outcome};
use crate::bot::Bot;
use crate::bot::learned::Mind;
use crate::catalog::Catalog;
use crate::lab::{Incident, Status};
use crate::outside::Player;
use crate::training::{DEFAULT_GAMES, DEFAULT_SEED, Trainer, Training};

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct TrainingArg {
    /// Fix the chance with which `learned` and `expert` teach themselves the set [default: 1]
    #[arg(long, value_name = "N")]
    train_seed: Option<u64>,
    /// The games in which each of their models learns; fewer where games are long [default: 40,000]
    #[arg(long, value_name = "N", value_parser = flags::games)]
    train_games: Option<u64>,
}

impl TrainingArg {
    /// Advice needs a model whoever plays.
    pub fn for_advice(self) -> Training {
        let (seed, games) = (self.train_seed.unwrap_or(DEFAULT_SEED), self.train_games.unwrap_or(DEFAULT_GAMES));
        Training { seed, games, cache: cache_folder() }
    }

    /// `None` if none of the players needs any.
    pub fn resolve<'a>(self, players: impl IntoIterator<Item = &'a Player>) -> Outcome<Option<Training>> {
        if players.into_iter().any(Player::is_trained) {
            return Ok(Some(self.for_advice()));
        }
        match self.train_seed.map(|_| "--train-seed").or(self.train_games.map(|_| "--train-games")) {
            Some(flag) => {
                Err(Failure::usage(format!("{flag} only has an effect with `learned` or `expert`; leave it out")))
            }
            None => Ok(None),
        }
    }
}

fn cache_folder() -> Option<PathBuf> {
    let named = std::env::var_os("DUELSMITH_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    named.or_else(|| Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("duelsmith")))
}

/// The flags that give `training` again.
pub fn flags_of(training: Option<&Training>) -> Vec<String> {
    let flags = training.iter().flat_map(|it| [("seed", it.seed, DEFAULT_SEED), ("games", it.games, DEFAULT_GAMES)]);
    flags.filter(|(_, value, usual)| value != usual).map(|(name, value, _)| format!("--train-{name}={value}")).collect()
}

pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Outside the lab no margin is wanted, so one model is enough.
pub fn mind(context: &Context, catalog: &Arc<Catalog>, training: Option<&Training>) -> Outcome<Option<Mind>> {
    training.map(|training| adviser(context, catalog, training)).transpose()
}

pub fn adviser(context: &Context, catalog: &Arc<Catalog>, training: &Training) -> Outcome<Mind> {
    let (catch, progress) = (Catch::begin(), progress(context.output));
    let tell = |news| progress(Status::Training(news));
    let trained = Trainer { training, threads: all_cores(), stop: catch.flag(), tell: &tell }.train(catalog, 1);
    match trained.map_err(|halt| Incident::in_training(halt, catalog, training)) {
        Ok(models) => Ok(Mind::new(catalog, &models[0])),
        Err(None) => Err(Failure::interrupted("interrupted while the player was learning the set")),
        Err(Some(incident)) => {
            let dir = context.globals.dir.iter().map(|dir| measure::option("--dir", &dir.to_string_lossy()));
            let patches = context.reading_flags().map(|(flag, value)| measure::option(flag, &value));
            Err(measure::failure(
                &incident,
                dir.chain([measure::option("--set", &catalog.id)]).chain(patches).collect(),
            ))
        }
    }
}

/// Two bots of one kind, ready to play each other.
pub fn pair_of(
    context: &Context,
    catalog: &Arc<Catalog>,
    player: &Player,
    training: Option<&Training>,
) -> Outcome<[Box<dyn Bot>; 2]> {
    let mind = mind(context, catalog, training.filter(|_| player.is_trained()))?;
    let start = || player.start(catalog, mind.as_ref(), BOT_TIMEOUT);
    Ok([start()?, start()?])
}
