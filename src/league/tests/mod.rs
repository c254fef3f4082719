mod battles;
mod invariants;
mod logins;

use std::path::Path;
use std::sync::Arc;

use super::{Error, Refusal, Result, users};
use crate::catalog::Catalog;
use crate::content::testing::patched_fixture;
use crate::store::{SetHome, Store, UserId};

struct League {
    store: Store,
    catalog: Arc<Catalog>,
    _folder: tempfile::TempDir,
}

impl League {
    fn new(set: &str, patch: &str) -> League {
        // In memory where the system offers it, since every commit waits for the disk.
        let folder = tempfile::tempdir_in(Path::new("/dev/shm")).or_else(|_| tempfile::tempdir()).unwrap();
        let store = Store::open(&folder.path().join("test.db")).unwrap();
        let store = store.for_set(set, SetHome { id: set.to_owned(), folder: None });
        League { store, catalog: patched_fixture(set, patch), _folder: folder }
    }

    fn add(&self, name: &str) -> UserId {
        users::add(&self.store, &self.catalog, name, None).unwrap();
        users::find(&self.store, name).unwrap().id
    }
}

/// `None` if it was done. An error that is no refusal fails the test.
#[track_caller]
fn refusal<T>(result: Result<T>) -> Option<Refusal> {
    match result {
        Ok(_) => None,
        Err(Error::Refused { kind, .. }) => Some(kind),
        Err(error) => panic!("{error}"),
    }
}
