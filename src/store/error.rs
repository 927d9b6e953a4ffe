//! Why a store cannot be used.

use std::io;
use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;

/// Each message is a sentence for the operator. Whoever prints it adds the full stop.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there are no records in {0}")]
    Missing(PathBuf),
    #[error("{0} is not a tictactoe store")]
    Foreign(PathBuf),
    #[error("{file} has format {found}, which is newer than this program's {known}; upgrade it")]
    TooNew { file: PathBuf, found: usize, known: usize },
    #[error("{0} is damaged ({1}); restore a backup")]
    Damaged(PathBuf, String),
    #[error("another server is using {0}; stop it, or pick another directory with --data")]
    InUse(PathBuf),
    #[error("cannot write to {0}: {1}")]
    Unwritable(PathBuf, io::Error),
    #[error("cannot read {0}: {1}")]
    Unreadable(PathBuf, io::Error),
    #[error("cannot use {0}: {1}")]
    Sqlite(PathBuf, rusqlite::Error),
    #[error("the last changes could not be saved in {0}: {1}")]
    LastSave(PathBuf, String),
    #[error("{0} exists already; name a directory that does not")]
    Exists(PathBuf),
    #[error("the backup is whole, but is still called {draft}, because renaming failed: {error}")]
    NotRenamed { draft: PathBuf, error: io::Error },
}

/// Why a running server could not save or erase.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error("{0} was deleted, moved or replaced")]
    Gone(PathBuf),
    #[error("the database was written over, or another server has opened it")]
    Taken,
    #[error("another program, such as a backup, is still reading the old rows")]
    BeingRead,
    #[error("the older copy {0} cannot be deleted: {1}")]
    NotDeleted(PathBuf, io::Error),
}

impl Error {
    /// Tells what is wrong with `file` itself from what is wrong around it.
    pub fn from_sqlite(file: &Path, error: rusqlite::Error) -> Self {
        let file = file.to_owned();
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::Foreign(file),
            Some(ErrorCode::DatabaseCorrupt) => Self::Damaged(file, error.to_string()),
            _ => Self::Sqlite(file, error),
        }
    }
}
