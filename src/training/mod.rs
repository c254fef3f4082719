//! Gets the models of `learned` and `expert`: from the cache, or by self-play on all threads.
//!
//! A model depends on what affects play, the seed and the number of games, and on nothing else. A training has
//! two stages. The second may be on a changed set, which gives a player that has adapted to the change and is
//! otherwise much the same player.

mod cache;
mod stage;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::battle::{BySeat, Fault};
use crate::bot::learned::Model;
use crate::catalog::{CardId, Catalog};
use crate::content::play_hash;
use crate::rng::derive;
use cache::Cache;
use stage::Stage;

/// How many models a measurement trains, each from a seed of its own. They take turns, so their quirks
/// average out, and how far they disagree is known.
pub const PANEL: usize = 4;
pub const DEFAULT_SEED: u64 = 1;
pub const DEFAULT_GAMES: u64 = 40_000;
/// The share of a training that its first stage has.
const FIRST_STAGE: f32 = 0.6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Training {
    pub seed: u64,
    /// For each model. A set whose games are long gets fewer.
    pub games: u64,
    /// The folder in which models are kept.
    pub cache: Option<PathBuf>,
}

/// Why a training did not finish.
#[derive(Debug)]
pub enum Halt {
    Stopped,
    /// With the set and the decks of the game.
    Fault(Fault, Arc<Catalog>, BySeat<Vec<CardId>>),
    NoThreads(std::io::Error),
}

pub enum News {
    /// From 0 to 1.
    Progress(f32),
    /// The models are good, but will have to be trained again.
    NotKept(PathBuf, std::io::Error),
}

pub struct Trainer<'a> {
    pub training: &'a Training,
    pub threads: usize,
    pub stop: &'a AtomicBool,
    pub tell: &'a dyn Fn(News),
}

impl Trainer<'_> {
    /// The first `count` models of the set's panel.
    pub fn train(&self, catalog: &Arc<Catalog>, count: usize) -> Result<Vec<Arc<Model>>, Halt> {
        self.adapt(catalog, catalog, count)
    }

    /// The models of `base`, had they spent their second stage on `catalog`.
    pub fn adapt(&self, base: &Arc<Catalog>, catalog: &Arc<Catalog>, count: usize) -> Result<Vec<Arc<Model>>, Halt> {
        let base = if base.mode() == catalog.mode() { base } else { catalog };
        let (&Training { seed, games, .. }, cache) = (self.training, Cache::new(self.training));
        let (first, second) = (play_hash(base), play_hash(catalog));
        let half_trained = |model: usize| format!("{seed} {games} {model} {first}");
        let trained = |model: usize| format!("{} {second}", half_trained(model));
        let mut models: Vec<Option<Model>> = (0..count).map(|model| cache.load(&trained(model), catalog)).collect();
        let missing: Vec<usize> = (0..count).filter(|&model| models[model].is_none()).collect();
        let mut starts: Vec<Option<Model>> =
            missing.iter().map(|&model| cache.load(&half_trained(model), base)).collect();
        let unstarted: Vec<usize> = (0..missing.len()).filter(|&at| starts[at].is_none()).collect();

        let seed_of = |model: usize, purpose: u64| derive(derive(seed, model as u64), purpose);
        let shares = [unstarted.len() as f32 * FIRST_STAGE, missing.len() as f32 * (1.0 - FIRST_STAGE)];
        let first_share = shares[0] / (shares[0] + shares[1]).max(f32::MIN_POSITIVE);
        let novices =
            unstarted.iter().map(|&at| (Model::untrained(base, seed_of(missing[at], 0)), seed_of(missing[at], 1)));
        let stage = Stage { catalog: base, games, span: 0.0..FIRST_STAGE };
        let started = stage.run(novices.collect(), self, 0.0..first_share)?;
        unstarted.iter().zip(&started).for_each(|(&at, model)| starts[at] = Some(model.clone()));
        let pupils =
            starts.iter().flatten().zip(&missing).map(|(start, &model)| (start.carried_to(catalog), seed_of(model, 2)));
        let stage = Stage { catalog, games, span: FIRST_STAGE..1.0 };
        let finished = stage.run(pupils.collect(), self, first_share..1.0)?;

        // Only now, so that an interrupted training leaves nothing behind.
        let started = unstarted.iter().map(|&at| half_trained(missing[at])).zip(&started);
        if let Err((folder, error)) =
            cache.keep(started.chain(missing.iter().map(|&model| trained(model)).zip(&finished)))
        {
            (self.tell)(News::NotKept(folder, error));
        }
        missing.iter().zip(finished).for_each(|(&at, model)| models[at] = Some(model));
        Ok(models.into_iter().flatten().map(Arc::new).collect())
    }
}
