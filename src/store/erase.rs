//! Takes a name out of the finished games, exams and standings, and out of the file's bytes.

use std::path::Path;

use rusqlite::Connection;
use rusqlite::functions::FunctionFlags;

use super::error::SaveError;
use crate::protocol::{Name, NameKey};

const UPDATES: [&str; 3] = [
    "UPDATE games SET x = iif(is_erased(x), ?1, x), o = iif(is_erased(o), ?1, o)
     WHERE is_erased(x) OR is_erased(o)",
    "UPDATE exams SET name = ?1 WHERE is_erased(name)",
    "UPDATE standings SET name = ?1 WHERE is_erased(name)",
];

/// Replaces the name in every finished row, rewrites the file, and returns how many rows had it.
/// The hub's own records must have been changed and saved first. It is safe to do again.
pub fn erase(db: &Connection, dir: &Path, name: NameKey) -> Result<usize, SaveError> {
    let flags = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
    db.create_scalar_function("is_erased", 1, flags, move |row| {
        Ok(row.get_raw(0).as_str().is_ok_and(|text| name.is_that_of(text)))
    })?;
    let mut rows = 0;
    for update in UPDATES {
        rows += db.execute(update, [Name::erased().as_str()])?;
    }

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
