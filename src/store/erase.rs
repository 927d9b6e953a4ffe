//! Takes a name out of the finished games, exams and standings, out of the file's bytes, and out of
//! the copies that upgrades have left.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rusqlite::functions::FunctionFlags;
use rusqlite::{Connection, OpenFlags};

use super::error::SaveError;
use super::{backup, format, give_way, rename};
use crate::protocol::{NameKey, Renames};

/// Every column that has a player's name in any format. A history has several on each line.
const HAS_NAME: &str = "SELECT EXISTS (
    SELECT 1 FROM players WHERE is_erased(name) OR is_in_history(history)
    UNION ALL SELECT 1 FROM rooms WHERE is_erased(x) OR is_erased(o)
    UNION ALL SELECT 1 FROM bans WHERE is_erased(network)
    UNION ALL SELECT 1 FROM exams WHERE is_erased(name)
    UNION ALL SELECT 1 FROM standings WHERE is_erased(name)
    UNION ALL SELECT 1 FROM games WHERE is_erased(x) OR is_erased(o))";

/// What had the name.
#[derive(Clone, Default)]
pub struct Erased {
    pub rows: usize,
    pub copies: Vec<PathBuf>,
}

/// The hub's own records must have been changed and saved first. It is safe to do again.
pub fn erase(db: &Connection, dir: &Path, name: &NameKey) -> Result<Erased, SaveError> {
    let rows = erase_rows(db, dir, name)?;
    // A copy is there for an older version to open, so it is deleted and not changed. One that
    // cannot be read may have the name.
    let mut copies = backup::older_copies(dir);
    copies.retain(|copy| has_name(copy, name).unwrap_or(true));
    for file in copies.iter().flat_map(|copy| format::with_wal(copy)) {
        match fs::remove_file(&file) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                return Err(SaveError::NotDeleted(file, error));
            }
            _ => {}
        }
    }
    Ok(Erased { rows, copies })
}

/// `None` if the copy cannot be read.
fn has_name(copy: &Path, name: &NameKey) -> Option<bool> {
    let db = format::connect(copy, OpenFlags::SQLITE_OPEN_READ_WRITE).ok()?;
    give_way(&db, || false).ok()?;
    define_functions(&db, name).ok()?;
    db.query_row(HAS_NAME, [], |row| row.get(0)).ok()
}

fn define_functions(db: &Connection, name: &NameKey) -> rusqlite::Result<()> {
    let flags = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
    let (whole, in_history) = (Renames::erasing(name), Renames::erasing(name));
    db.create_scalar_function("is_erased", 1, flags, move |call| {
        Ok(call.get_raw(0).as_str().is_ok_and(|text| whole.of(text).is_some()))
    })?;
    db.create_scalar_function("is_in_history", 1, flags, move |call| {
        let games = call.get_raw(0).as_str().unwrap_or_default().lines();
        Ok(games.flat_map(|game| game.split(' ').take(2)).any(|own| in_history.of(own).is_some()))
    })
}

/// Replaces the name in every finished row, rewrites the file, and returns how many rows had it.
fn erase_rows(db: &Connection, dir: &Path, name: &NameKey) -> Result<usize, SaveError> {
    let rows = rename::rows(db, &Renames::erasing(name))?;

    // Old rows linger in free pages and in the gaps of used ones, which only rewriting the file
    // is sure to clear, so that is done even if no row has the name now. Its draft is as large as
    // the store, so it goes on the store's own disk.
    let _ = db.pragma_update(None, "temp_store_directory", dir.to_string_lossy());
    let rewritten = db.execute_batch("PRAGMA temp_store = FILE; VACUUM");
    db.execute_batch("PRAGMA temp_store = MEMORY")?;
    rewritten?;
    let is_busy = db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
    if is_busy { Err(SaveError::BeingRead) } else { Ok(rows) }
}
