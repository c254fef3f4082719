//! Which database a command uses.

use std::path::PathBuf;

use etcetera::BaseStrategy;

use crate::cli::{Context, Failure, Outcome};
use crate::store::Store;

/// `--db`, or else the one in the platform's data folder.
pub fn store_path(context: &Context) -> Outcome<PathBuf> {
    if let Some(path) = &context.globals.db {
        return Ok(path.clone());
    }
    let platform = etcetera::base_strategy::choose_native_strategy()
        .map_err(|_| Failure::refused("there is no home folder to keep the database in; name a file with --db"))?;
    Ok(platform.data_dir().join("duelsmith").join("league.db"))
}

pub fn open_store(context: &Context) -> Outcome<Store> {
    Ok(Store::open(&store_path(context)?)?)
}
