//! This file notices if the database is deleted, replaced or taken while the server runs.
//!
//! SQLite goes on writing to a file that has been deleted, replaced or taken by another server, and
//! reports success. So each save checks first, and again afterwards.

use std::path::{Path, PathBuf};

use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::{Connection, OptionalExtension};

use super::error::SaveError;
use super::format;
use crate::util::system::{self, FileId};

/// A server's hold on a database.
pub struct Ownership {
    run: i64,
    /// The database, its write-ahead log (WAL) and that log's index, as they were at the start.
    files: [(PathBuf, Option<FileId>); 3],
}

/// Marks the database as this run's, which ends any other server's ownership.
pub fn sign(db: &Connection) -> rusqlite::Result<i64> {
    db.execute("DELETE FROM server", [])?;
    db.query_row("INSERT INTO server VALUES (random()) RETURNING run", [], |row| row.get(0))
}

impl Ownership {
    /// Call this once the WAL is open. `run` is what [`sign`] returned.
    pub fn new(db: &Connection, file: &Path, run: i64) -> rusqlite::Result<Self> {
        // This moves the number from the WAL into the main file, so that overwriting that is noticed.
        db.execute_batch("PRAGMA wal_checkpoint")?;
        let files = format::with_wal(file).map(|file| (file.clone(), system::file_id(&file).ok()));
        Ok(Self { run, files })
    }

    pub fn check_files(&self, db: &Connection) -> Result<(), SaveError> {
        let Some((file, _)) =
            self.files.iter().find(|(file, id)| system::file_id(file).ok() != *id)
        else {
            return Ok(());
        };
        // This empties the WAL into the database that is still open, wherever that now is. Left
        // full, it would be applied at the next start to whatever file has taken the name.
        let _ = db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
        Err(SaveError::Gone(file.clone()))
    }

    pub fn check_signature(&self, db: &Connection) -> Result<(), SaveError> {
        // SQLite's cache would hide that the file has been written over.
        db.execute_batch("PRAGMA shrink_memory")?;
        let run = db
            .prepare_cached("SELECT run FROM server")
            .and_then(|mut query| query.query_row([], |row| row.get(0)).optional());
        let is_ours = run == Ok(Some(self.run));
        // Closing must not write to a file that is no longer ours.
        db.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !is_ours)?;
        run?;
        is_ours.then_some(()).ok_or(SaveError::Taken)
    }
}
