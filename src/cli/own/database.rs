//! Which database a command uses.

use std::path::PathBuf;

use etcetera::BaseStrategy;

use crate::cli::{Context, Failure, Outcome};
use crate::league::{self, users};
use crate::store::{Store, User};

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

/// The user that a word may happen to name. It makes no database.
pub fn possible_user(context: &Context, word: &str) -> Outcome<Option<User>> {
    if !store_path(context).is_ok_and(|path| path.exists()) {
        return Ok(None);
    }
    match users::find(&open_store(context)?, word) {
        Err(league::Error::Refused { .. }) => Ok(None),
        found => Ok(Some(found?)),
    }
}
