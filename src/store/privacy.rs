//! Keeping password hashes from other users of the machine, and leaving no trace of one that was removed.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

use super::{PATIENCE, Result, Store};

/// Writers are held up while the log is emptied, so it is not worth waiting out a backup.
const READERS_PATIENCE: Duration = Duration::from_secs(2);

/// Makes an empty file for its owner alone. SQLite gives the files beside it the same rights.
pub fn create(path: &Path) {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    // Another process may have been first. SQLite meets any other failure too, and reports it.
    let _ = options.write(true).create_new(true).open(path);
}

#[cfg_attr(not(unix), allow(unused_variables))]
pub fn keep_to_owner(file: &File) -> io::Result<()> {
    #[cfg(unix)]
    file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    Ok(())
}

/// Takes reading away from other users, unless they were given the right to write. The file's group loses it
/// only if `is_unchosen` says that its rights come from a time when nobody had to choose them.
#[cfg_attr(not(unix), allow(unused_variables))]
pub fn restrict(path: &Path, is_unchosen: bool) {
    #[cfg(unix)]
    for file in ["", "-wal", "-shm"].map(|suffix| super::open::side_file(path, suffix)) {
        use std::os::unix::fs::PermissionsExt;
        let Ok(mode) = file.metadata().map(|file| file.permissions().mode()) else { continue };
        let others = if mode & 0o002 == 0 { 0o007 } else { 0 };
        let group = if mode & 0o022 == 0 && is_unchosen { 0o070 } else { 0 };
        if mode & (others | group) != 0 {
            // Only the owner can, and not on every file system.
            let _ = std::fs::set_permissions(file, PermissionsExt::from_mode(mode & !(others | group)));
        }
    }
}

impl Store {
    /// Moves the log into the file, where what was deleted is overwritten, and drops the older pages that it
    /// holds. If others are in the way, the last of them to close the database does that.
    pub fn empty_log(&self) -> Result<()> {
        self.wait_at_most(READERS_PATIENCE)?;
        // The change itself is safe in the log, so a failure here must not be reported as its failure.
        let _ = self.connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
        self.wait_at_most(PATIENCE)
    }
}
