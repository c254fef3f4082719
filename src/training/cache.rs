//! Trained models on disk. A file is named after all that went into its model, so it is never out of date, and
//! two processes that train at once write the same bytes.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sha2::{Digest, Sha256};

use super::Training;
use crate::bot::learned::Model;
use crate::catalog::Catalog;
use crate::order::Order;

/// Beyond this the models that were used longest ago go.
pub(super) const MOST_BYTES: u64 = 128 << 20;
/// Of every file that is ours, half-written ones too. The folder may hold others.
const SUFFIX: &str = ".duelsmith-model";

pub struct Cache<'a>(Option<&'a Path>);

/// Of the build, the recipe and some bytes.
fn digest(recipe: &str, bytes: &[u8]) -> [u8; 32] {
    let build = concat!(env!("CARGO_PKG_VERSION"), " ", env!("DUELSMITH_ENGINE"), " ");
    Sha256::new().chain_update(build).chain_update(recipe).chain_update([0]).chain_update(bytes).finalize().into()
}

fn path(folder: &Path, recipe: &str) -> PathBuf {
    let name: String = digest(recipe, &[])[..16].iter().map(|byte| format!("{byte:02x}")).collect();
    folder.join(name + SUFFIX)
}

impl Cache<'_> {
    pub fn new(training: &Training) -> Cache<'_> {
        Cache(training.cache.as_deref())
    }

    /// `None` if the file is missing, or is not exactly what was kept for this recipe.
    pub fn load(&self, recipe: &str, catalog: &Catalog) -> Option<Model> {
        let path = path(self.0?, recipe);
        let file = fs::read(&path).ok()?;
        let (checksum, bytes) = file.split_first_chunk()?;
        let model = Model::from_bytes(catalog, bytes).filter(|_| *checksum == digest(recipe, bytes))?;
        // A cache that can only be read is still of use.
        let _ = File::options().write(true).open(&path).and_then(|file| file.set_modified(SystemTime::now()));
        Some(model)
    }

    pub fn keep<'a>(&self, models: impl Iterator<Item = (String, &'a Model)>) -> Result<(), (PathBuf, io::Error)> {
        let mut models = models.peekable();
        let Some(folder) = self.0.filter(|_| models.peek().is_some()) else { return Ok(()) };
        let write = |(recipe, model): (String, &Model)| {
            let (bytes, mut file) = (model.to_bytes(), tempfile::Builder::new().suffix(SUFFIX).tempfile_in(folder)?);
            file.write_all(&digest(&recipe, &bytes))?;
            file.write_all(&bytes)?;
            file.persist(path(folder, &recipe))?;
            Ok(())
        };
        let kept = fs::create_dir_all(folder).and_then(|()| models.try_for_each(write)).and_then(|()| prune(folder));
        kept.map_err(|error| (folder.to_owned(), error))
    }
}

/// Another process may be removing the same files.
fn prune(folder: &Path) -> io::Result<()> {
    let describe = |entry: fs::DirEntry| {
        let about = entry.metadata().ok().filter(|_| entry.file_name().to_string_lossy().ends_with(SUFFIX))?;
        Some((about.modified().ok()?, about.len(), entry.path()))
    };
    let mut files: Vec<_> = folder.read_dir()?.flatten().filter_map(describe).collect();
    files.order();
    let mut bytes = 0;
    for (_, size, path) in files.into_iter().rev() {
        bytes += size;
        if bytes > MOST_BYTES {
            let _ = fs::remove_file(path);
        }
    }
    Ok(())
}
