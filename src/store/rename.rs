//! Replaces names in the finished games, exams and standings.

use rusqlite::functions::FunctionFlags;
use rusqlite::{Connection, Result};

use crate::protocol::{Name, Renames};

const UPDATES: [&str; 3] = [
    "UPDATE games SET x = coalesce(renamed(x), x), o = coalesce(renamed(o), o)
     WHERE renamed(x) NOT NULL OR renamed(o) NOT NULL",
    "UPDATE exams SET name = renamed(name) WHERE renamed(name) NOT NULL",
    "UPDATE standings SET name = renamed(name) WHERE renamed(name) NOT NULL",
];

/// Returns how many rows had any of the names.
pub fn rows(db: &Connection, renames: &Renames) -> Result<usize> {
    let flags = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
    let renames = renames.clone();
    db.create_scalar_function("renamed", 1, flags, move |call| {
        Ok(call.get_raw(0).as_str().ok().and_then(|old| renames.of(old)).map(Name::to_string))
    })?;
    UPDATES.into_iter().map(|update| db.execute(update, [])).sum()
}
