//! Walking a game folder on disk without being led out of it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::content::ReadError;
use crate::order::Order;

/// Stands for the files of a directory that cannot be entered.
const UNREACHABLE: &str = "*.toml";

/// The real place of a regular file under the canonical `root`.
pub fn resolve(root: &Path, path: &str) -> Result<PathBuf, ReadError> {
    let unreachable = path.strip_suffix(UNREACHABLE);
    let real = root.join(unreachable.unwrap_or(path)).canonicalize()?;
    if !real.starts_with(root) {
        return Err(ReadError::Outside);
    }
    if unreachable.is_some() {
        real.read_dir()?;
    }
    // Opening a named pipe would wait for ever.
    if real.is_file() { Ok(real) } else { Err(ReadError::NotAFile) }
}

/// The files under `directory`. What cannot be entered is listed as a TOML file, so that reading it
/// says why, and no cards go missing in silence.
pub fn list(root: &Path, directory: &str) -> Vec<String> {
    let mut files = Vec::new();
    let mut entered = HashSet::new();
    let mut pending = vec![directory.to_owned()];
    while let Some(directory) = pending.pop() {
        let Ok(real) = root.join(&directory).canonicalize() else { continue };
        if !real.is_dir() || !entered.insert(real.clone()) {
            continue;
        }
        let Some(entries) = real.starts_with(root).then(|| real.read_dir().ok()).flatten() else {
            files.push(format!("{directory}/{UNREACHABLE}"));
            continue;
        };
        let mut entries: Vec<_> = entries.flatten().map(|entry| (entry.file_name(), entry.path())).collect();
        entries.order();
        for (name, path) in entries {
            let name = name.to_string_lossy();
            if !name.starts_with('.') {
                if path.is_dir() { &mut pending } else { &mut files }.push(format!("{directory}/{name}"));
            }
        }
    }
    files
}
