//! Keeps the records in one SQLite file.
//!
//! [`Store::open`] reads all that the hub needs, once. From then on a [`Writer`] asks the
//! hub what has changed and saves it, on a thread of its own, so no game waits for the disk.

mod directory;
mod encoding;
mod error;
pub mod export;
mod format;
mod load;
mod prune;
mod save;
mod writer;

use std::num::NonZero;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;

use crate::hub::Saved;
pub use error::Error;
pub use writer::{Source, Writer};

/// With these settings a commit survives a power cut (macOS needs `fullfsync` for that), and a
/// write-ahead log that a slow reader let grow shrinks again. The last line is only a read. It
/// makes SQLite open that log now, while a failure can still stop the server from starting.
const PRAGMAS: &str = "
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA journal_size_limit = 16777216;
    PRAGMA temp_store = MEMORY;
    PRAGMA user_version;";

/// A data directory that this server has to itself.
pub struct Store {
    dir: PathBuf,
    keep_games: Option<NonZero<u64>>,
    db: Connection,
    /// Dropped last, so that the next server finds the database closed.
    _lock: directory::Lock,
}

impl Store {
    /// Takes `dir`, making it if need be, and reads what it holds.
    pub fn open(dir: &Path, keep_games: Option<NonZero<u64>>) -> Result<(Self, Saved), Error> {
        let lock = directory::lock(dir)?;
        let file = format::file(dir);
        let db = format::open_for_writing(dir)?;
        let saved = load::everything(&db, &file)?;

        // The file is sound, so from here on it may be changed.
        directory::make_private(&file)?;
        db.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)
            .and_then(|_| db.execute_batch(PRAGMAS))
            .map_err(|error| Error::from_sqlite(&file, error))?;
        Ok((Self { dir: dir.to_owned(), keep_games, db, _lock: lock }, saved))
    }
}
