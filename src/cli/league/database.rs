//! Which database a command uses.

use std::path::PathBuf;

use etcetera::BaseStrategy;

use crate::cli::{Context, Failure, Outcome};
use crate::league::{self, sets, users};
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

/// For what all sets share: users, and battles by their ids.
pub fn open_database(context: &Context) -> Outcome<Store> {
    Ok(Store::open(&store_path(context)?)?)
}

/// For the accounts, offers and battles of the selected set.
pub fn open_store(context: &Context) -> Outcome<Store> {
    let folder = context.folder()?;
    let (set_id, store) = (context.set_id(&folder)?, open_database(context)?);
    let sets::Enrolment { store, new_file } = sets::enrol(store, &folder, &set_id)?;
    if let Some(file) = new_file {
        context
            .output
            .note(&format!("Wrote {file}, which ties players' accounts to this set; keep it with the cards."));
    }
    Ok(store)
}

/// Like [`open_store`], but it makes no database.
pub fn existing_store(context: &Context) -> Outcome<Option<Store>> {
    store_path(context).is_ok_and(|path| path.exists()).then(|| open_store(context)).transpose()
}

/// The user that a word may happen to name. It makes no database.
pub fn possible_user(context: &Context, word: &str) -> Outcome<Option<User>> {
    if !store_path(context).is_ok_and(|path| path.exists()) {
        return Ok(None);
    }
    match users::find(&open_database(context)?, word) {
        Err(league::Error::Refused { .. }) => Ok(None),
        found => Ok(Some(found?)),
    }
}
