//! Why the database could not be used, in words that say what to do.

use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0} is not a duelsmith database, and was left as it is; name another file with --db")]
    Foreign(PathBuf),
    #[error(
        "{path} is from a newer duelsmith (format {found}; this release reads up to {known}), and was left as it \
         is; upgrade duelsmith, or name another file with --db"
    )]
    Newer { path: PathBuf, found: i64, known: usize },
    #[error("there is no database at {0}; `duelsmith user add NAME` makes one, and --db names another file")]
    Missing(PathBuf),
    #[error("{0} is empty; if it held a league, restore a copy made with `duelsmith db backup`")]
    Empty(PathBuf),
    #[error("another program has kept {0} locked for too long; nothing was changed, so try again")]
    Busy(PathBuf),
    #[error("{path} is damaged ({cause}); restore a copy made with `duelsmith db backup`")]
    Damaged { path: PathBuf, cause: String },
    #[error("cannot use {path}: {cause}")]
    Unusable { path: PathBuf, cause: String },
}

impl Error {
    pub(super) fn from_sqlite(path: &Path, error: rusqlite::Error) -> Error {
        let path = path.to_owned();
        let cause = match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => return Error::Foreign(path),
            Some(ErrorCode::DatabaseBusy) => return Error::Busy(path),
            Some(ErrorCode::DatabaseCorrupt) => return Error::Damaged { path, cause: error.to_string() },
            Some(ErrorCode::DiskFull) => {
                "the disk is full; nothing was changed, so free some space and try again".into()
            }
            Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
                "both the file and its folder must be writable".into()
            }
            Some(ErrorCode::SystemIoFailure) => format!("{error}; check the disk, its free space and any quota"),
            _ => error.to_string(),
        };
        Error::Unusable { path, cause }
    }

    pub(super) fn unusable(path: &Path, cause: impl ToString) -> Error {
        Error::Unusable { path: path.to_owned(), cause: cause.to_string() }
    }
}
