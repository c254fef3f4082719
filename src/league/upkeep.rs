//! Looking after the database, over all its sets.

use std::path::Path;

use serde::Serialize;

use super::replay::Replay;
use super::{Refusal, Result};
use crate::store::{Census, Store};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Health {
    pub file: String,
    pub ok: bool,
    #[serde(flatten)]
    pub census: Census,
    pub problems: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Backup {
    pub file: String,
    #[serde(flatten)]
    pub census: Census,
}

pub fn check(store: &Store) -> Result<Health> {
    store.read(|tx| {
        let mut problems = tx.breaches()?;
        let unreadable = |id, document: &str| Some(format!("battle {id}: {}", Replay::from_json(document).err()?));
        problems.extend(tx.inspect_replays(unreadable)?);
        Ok(Health { file: store.path().display().to_string(), ok: problems.is_empty(), census: tx.census()?, problems })
    })
}

/// The copy is a database like any other.
pub fn back_up(store: &Store, target: &Path) -> Result<Backup> {
    let file = target.display().to_string();
    if target.exists() {
        return Err(Refusal::Conflict.because(format!("{file} exists, and a backup replaces nothing; name a new file")));
    }
    store.back_up(target)?;
    Ok(Backup { file, census: Store::open_to_read(target)?.read(|tx| tx.census())? })
}
