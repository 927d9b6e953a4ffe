//! Recognises the file, and brings an older one up to date.

use std::path::{Path, PathBuf};

use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::functions::FunctionFlags;
use rusqlite::{Connection, OpenFlags, Transaction};

use super::{Error, directory, encoding};
use crate::protocol::ResumeCode;
use crate::util::system;

/// Step `n` turns format `n` into format `n + 1`. A released step never changes.
const MIGRATIONS: &[&str] = &[
    include_str!("schema-1.sql"),
    include_str!("schema-2.sql"),
    include_str!("schema-3.sql"),
    include_str!("schema-4.sql"),
];
pub const LATEST: usize = MIGRATIONS.len();
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"XOXO");

/// The database in `dir`.
pub fn file(dir: &Path) -> PathBuf {
    dir.join("tictactoe.db")
}

/// A database, its write-ahead log (WAL) and that log's index.
pub fn with_wal(file: &Path) -> [PathBuf; 3] {
    [file.to_owned(), companion(file, "-wal"), companion(file, "-shm")]
}

/// A file that SQLite keeps beside a database, or beside what a symbolic link to one points to.
fn companion(file: &Path, ending: &str) -> PathBuf {
    let mut name = system::sqlite_path(file).into_os_string();
    name.push(ending);
    name.into()
}

/// Opens the store in `dir`, whether or not a server is using it, and leaves nothing behind.
/// It is not converted, so its format comes with it.
pub fn open_read_only(dir: &Path) -> Result<(Connection, usize), Error> {
    let file = file(dir);
    if let Ok(false) = file.try_exists() {
        return Err(Error::Missing(dir.to_owned()));
    }
    // SQLite makes a write-ahead log (WAL) even for a reader, and removes it again only if the
    // reader may write. But such a reader would also copy an existing WAL into the database. So
    // write access is asked for only when there is no WAL yet.
    let access = if has_journal(&file) {
        OpenFlags::SQLITE_OPEN_READ_ONLY
    } else {
        OpenFlags::SQLITE_OPEN_READ_WRITE
    };
    let db = connect(&file, access)?;
    db.pragma_update(None, "query_only", true).map_err(|error| Error::from_sqlite(&file, error))?;
    match version(&db, &file)? {
        0 => Err(Error::Missing(dir.to_owned())),
        found => Ok((db, found)),
    }
}

/// Opens the store in `dir` as it is, making an empty file if need be.
///
/// If a crash left a WAL, `SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE` is on, so that a file which the
/// caller then refuses stays as it was.
pub fn open_for_writing(dir: &Path) -> Result<Connection, Error> {
    let file = file(dir);
    directory::create_private(&file)?;
    let db = connect(&file, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    db.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_journal(&file))
        .map_err(|error| Error::from_sqlite(&file, error))?;
    Ok(db)
}

/// Brings a store to the latest format, and returns the one that it had.
pub fn upgrade(db: &Transaction, file: &Path) -> Result<usize, Error> {
    let found = version(db, file)?;
    let migrate = || {
        db.create_scalar_function("hash_codes", 1, FunctionFlags::SQLITE_UTF8, |call| {
            Ok(call.get_raw(0).as_str().ok().and_then(hash_codes))
        })?;
        for (version, step) in (1..).zip(MIGRATIONS).skip(found) {
            db.execute_batch(step)?;
            db.pragma_update(None, "user_version", version)?;
            db.pragma_update(None, "application_id", APPLICATION_ID)?;
        }
        Ok(found)
    };
    migrate().map_err(|error| Error::from_sqlite(file, error))
}

/// For `schema-4.sql`. Before that format a seat's codes were stored as players type them.
fn hash_codes(text: &str) -> Option<String> {
    let hashes = text.split_ascii_whitespace().map(|word| ResumeCode::parse(word).map(Into::into));
    Some(encoding::codes(&hashes.collect::<Option<Vec<_>>>()?))
}

fn has_journal(file: &Path) -> bool {
    ["-wal", "-journal"].iter().any(|ending| companion(file, ending).exists())
}

pub fn connect(file: &Path, access: OpenFlags) -> Result<Connection, Error> {
    // SQLite would take a relative path that starts with `file:` for a URI.
    Connection::open_with_flags(Path::new(".").join(file), access | OpenFlags::SQLITE_OPEN_NO_MUTEX)
        .map_err(|error| Error::from_sqlite(file, error))
}

/// The format of a file that we can read, or 0 if nothing was ever put in it.
fn version(db: &Connection, file: &Path) -> Result<usize, Error> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                 FROM pragma_application_id, pragma_user_version";
    let (application, version, tables): (i32, i32, i64) = db
        .query_row(query, [], |row| row.try_into())
        .map_err(|error| Error::from_sqlite(file, error))?;
    match (application, usize::try_from(version)) {
        (0, Ok(0)) if tables == 0 => Ok(0),
        (APPLICATION_ID, Ok(found)) if found > LATEST => {
            Err(Error::TooNew { file: file.to_owned(), found, known: LATEST })
        }
        (APPLICATION_ID, Ok(found @ 1..)) => Ok(found),
        _ => Err(Error::Foreign(file.to_owned())),
    }
}

#[test]
fn reading_creates_and_changes_nothing() {
    let dir = tempfile::tempdir().unwrap();
    let files = || std::fs::read_dir(&dir).unwrap().count();
    assert!(matches!(open_read_only(dir.path()), Err(Error::Missing(_))));
    assert_eq!(files(), 0);

    drop(super::Store::open(dir.path(), None).unwrap());
    let before = files();
    open_read_only(dir.path()).unwrap().0.execute("DELETE FROM tallies", []).unwrap_err();
    assert_eq!(files(), before);
}
