//! Which accounts are a set's. They belong to its uid, which a set that has none is given here.

use std::fs::File;
use std::path::Path;

use super::{Refusal, Result, chance};
use crate::content::{Folder, Identity};
use crate::save::{self, Batch, Replaces};
use crate::store::{SetHome, Store, Tx};

pub struct Enrolment {
    pub store: Store,
    /// The file that was written because the set had no uid, or had another set's.
    pub new_file: Option<String>,
}

pub fn fresh_uid() -> Result<String> {
    Ok(uuid::Builder::from_random_bytes(chance::fresh_bytes()?).into_uuid().to_string())
}

/// Binds the store to a set. The database is written only if the set has moved, or has accounts to inherit.
pub fn enrol(store: Store, folder: &Folder, set_id: &str) -> Result<Enrolment> {
    let home = SetHome { id: set_id.to_owned(), folder: folder.root().map(|root| root.display().to_string()) };
    // Stands for the uid of a set that cannot be given one.
    let place = format!("set-at {}/{set_id}", home.folder.as_deref().unwrap_or_default());
    let identified = folder.root().map(|root| identify(&store, folder, root, set_id)).transpose()?.flatten();
    let (uid, inherits, is_new) = match identified {
        Some((Identity { uid, inherits, .. }, is_new)) => (uid, inherits, is_new),
        None => (place.clone(), Some(set_id.to_owned()), false),
    };
    let legacy = |tx: &Tx| match &inherits {
        Some(id) if tx.can_inherit(&uid, id)? => Result::Ok(Some(id)),
        _ => Ok(None),
    };
    let has_moved = |tx: &Tx| match tx.set_home(&uid)? {
        // Two clones of one game may take turns, and then the first stays its home.
        Some(known) => Result::Ok(known != home && (known.id != set_id || !is_at(&known, &uid))),
        None => Ok(tx.set_home(&place)?.is_some()),
    };
    if store.read(|tx| Result::Ok(has_moved(tx)? || legacy(tx)?.is_some()))? {
        store.write(|tx| {
            if tx.set_home(&uid)?.is_none() {
                tx.change_uid(&place, &uid)?;
            }
            tx.put_set(&uid, &home)?;
            legacy(tx)?.map_or(Result::Ok(()), |id| Ok(tx.inherit(&uid, id)?))
        })?;
    }
    Ok(Enrolment { store: store.for_set(&uid, home), new_file: is_new.then(|| Identity::path(set_id)) })
}

/// The set's identity, and whether it is new. `None` if it needs a new one and that cannot be saved.
fn identify(store: &Store, folder: &Folder, root: &Path, set_id: &str) -> Result<Option<(Identity, bool)>> {
    let read = || {
        Identity::read(folder, set_id).map_err(|flaw| {
            Refusal::Invalid.because(format!(
                "{flaw}; restore it, since the set's accounts belong to its uid, or delete it to start without them"
            ))
        })
    };
    if let Some(identity) = read()?.filter(|identity| identity.id == set_id) {
        return Ok(Some((identity, false)));
    }
    // Commands that start together must end with the same uid. Not every platform can lock a folder.
    let _turn = File::open(root).ok().filter(|root| root.lock().is_ok());
    let id = set_id.to_owned();
    let inherits = match read()? {
        Some(identity) if identity.id == set_id => return Ok(Some((identity, false))),
        Some(identity) if has_original(store, folder, &identity)? => None,
        Some(identity) => {
            let renamed = Identity { id, ..identity };
            // The uid holds even if the new id cannot be noted.
            let _ = write(root, &renamed);
            return Ok(Some((renamed, false)));
        }
        None => Some(id.clone()),
    };
    let identity = Identity { uid: fresh_uid()?, id, inherits };
    Ok(write(root, &identity).is_ok().then_some((identity, true)))
}

/// Whether the set that a file was written for is still there, which makes the file's holder a copy of it.
fn has_original(store: &Store, folder: &Folder, identity: &Identity) -> Result<bool> {
    let last_seen = store.read(|tx| tx.set_home(&identity.uid))?;
    Ok(folder.sets().iter().any(|sibling| owns(folder, sibling, &identity.uid))
        || last_seen.is_some_and(|home| is_at(&home, &identity.uid)))
}

fn is_at(home: &SetHome, uid: &str) -> bool {
    let folder = home.folder.as_ref().and_then(|folder| Folder::on_disk(Path::new(folder)).ok());
    folder.is_some_and(|folder| owns(&folder, &home.id, uid))
}

fn owns(folder: &Folder, set_id: &str, uid: &str) -> bool {
    matches!(Identity::read(folder, set_id), Ok(Some(found)) if found.uid == uid && found.id == set_id)
}

fn write(root: &Path, identity: &Identity) -> std::result::Result<(), save::Error> {
    let path = Identity::path(&identity.id);
    let old = std::fs::read(root.join(&path)).ok();
    let mut batch = Batch::within(root);
    batch.add(path, old.as_deref().map_or(Replaces::Nothing, Replaces::Exactly), identity.to_toml().as_bytes())?;
    batch.commit()
}
