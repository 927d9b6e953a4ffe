//! Recognises the file, and brings an older one up to date.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::{Connection, OpenFlags, TransactionBehavior};
use tracing::info;

use super::{Error, directory};

/// Step `n` turns format `n` into format `n + 1`. A released step never changes.
const MIGRATIONS: &[&str] = &[include_str!("schema-1.sql")];
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"XOXO");

/// The database in `dir`.
pub fn file(dir: &Path) -> PathBuf {
    dir.join("tictactoe.db")
}

/// Opens the store in `dir`, whether or not a server is using it, and leaves nothing behind.
pub fn open_read_only(dir: &Path) -> Result<Connection, Error> {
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
    match version(&db, &file, MIGRATIONS.len())? {
        0 => Err(Error::Missing(dir.to_owned())),
        _ => Ok(db),
    }
}

/// Opens the store in `dir` in the present format, making it if need be.
///
/// If a crash left a WAL, `SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE` is on, so that a file which the
/// caller then refuses stays as it was.
pub fn open_for_writing(dir: &Path) -> Result<Connection, Error> {
    open_with(dir, MIGRATIONS)
}

fn open_with(dir: &Path, migrations: &[&str]) -> Result<Connection, Error> {
    let file = file(dir);
    directory::create_private(&file)?;
    let mut db = connect(&file, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    db.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_journal(&file))
        .map_err(|error| Error::from_sqlite(&file, error))?;
    let version = version(&db, &file, migrations.len())?;
    if version < migrations.len() {
        if version > 0 {
            back_up(&db, &dir.join(format!("tictactoe-format-{version}.db")))?;
        }
        migrate(&mut db, migrations, version).map_err(|error| Error::from_sqlite(&file, error))?;
    }
    Ok(db)
}

fn has_journal(file: &Path) -> bool {
    ["db-wal", "db-journal"].iter().any(|end| file.with_extension(end).exists())
}

fn connect(file: &Path, access: OpenFlags) -> Result<Connection, Error> {
    // SQLite would take a relative path that starts with `file:` for a URI.
    Connection::open_with_flags(Path::new(".").join(file), access | OpenFlags::SQLITE_OPEN_NO_MUTEX)
        .map_err(|error| Error::from_sqlite(file, error))
}

/// The format of a file that we can read, or 0 if nothing was ever put in it.
fn version(db: &Connection, file: &Path, known: usize) -> Result<usize, Error> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                 FROM pragma_application_id, pragma_user_version";
    let (application, version, tables): (i32, i32, i64) = db
        .query_row(query, [], |row| row.try_into())
        .map_err(|error| Error::from_sqlite(file, error))?;
    match (application, usize::try_from(version)) {
        (0, Ok(0)) if tables == 0 => Ok(0),
        (APPLICATION_ID, Ok(found)) if found > known => {
            Err(Error::TooNew { file: file.to_owned(), found, known })
        }
        (APPLICATION_ID, Ok(found @ 1..)) => Ok(found),
        _ => Err(Error::Foreign(file.to_owned())),
    }
}

/// The copy gets its name only once it is whole.
fn back_up(db: &Connection, backup: &Path) -> Result<(), Error> {
    let partial = Path::new(".").join(backup).with_extension("partial");
    let _ = fs::remove_file(&partial);
    let copy = directory::create_private(&partial)?;
    let name = partial.as_os_str().as_encoded_bytes();
    if let Err(error) = db.execute("VACUUM INTO CAST(? AS TEXT)", [name]) {
        let _ = fs::remove_file(&partial);
        return Err(Error::Sqlite(backup.to_owned(), error));
    }
    copy.sync_all()
        .and_then(|()| fs::rename(&partial, backup))
        .map_err(|error| Error::Unwritable(backup.to_owned(), error))?;
    info!(backup = %backup.display(), "upgrading the store");
    Ok(())
}

/// Takes all the steps or none.
fn migrate(db: &mut Connection, migrations: &[&str], from: usize) -> rusqlite::Result<()> {
    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for (version, step) in (1..).zip(migrations).skip(from) {
        transaction.execute_batch(step)?;
        transaction.pragma_update(None, "user_version", version)?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.commit()
}

#[cfg(test)]
mod tests {
    use super::*;

    const ADD_COLUMN: &str = "ALTER TABLE tallies ADD COLUMN note TEXT";

    fn first_format() -> tempfile::TempDir {
        let dir = tempfile::tempdir().unwrap();
        let db = open_with(dir.path(), &MIGRATIONS[..1]).unwrap();
        db.execute_batch("PRAGMA journal_mode = WAL; INSERT INTO tallies VALUES (1, 2, 3, 0, 0)")
            .unwrap();
        dir
    }

    /// The format, and the columns and the wins of the one tally.
    fn contents(file: &Path) -> (usize, usize, u32) {
        let db = Connection::open(file).unwrap();
        let columns = db.prepare("SELECT * FROM tallies").unwrap().column_count();
        let won = db.query_row("SELECT won FROM tallies", [], |row| row.get(0)).unwrap();
        (version(&db, file, usize::MAX).unwrap(), columns, won)
    }

    #[test]
    fn an_older_file_is_backed_up_and_then_migrated() {
        let dir = first_format();
        open_with(dir.path(), &[MIGRATIONS[0], ADD_COLUMN]).unwrap();
        assert_eq!(contents(&file(dir.path())), (2, 6, 3));
        assert_eq!(contents(&dir.path().join("tictactoe-format-1.db")), (1, 5, 3));
    }

    #[test]
    fn a_migration_that_fails_changes_nothing() {
        let dir = first_format();
        open_with(dir.path(), &[MIGRATIONS[0], ADD_COLUMN, "nonsense"]).unwrap_err();
        assert_eq!(contents(&file(dir.path())), (1, 5, 3));
    }

    #[test]
    fn reading_creates_and_changes_nothing() {
        let empty = tempfile::tempdir().unwrap();
        assert!(matches!(open_read_only(empty.path()), Err(Error::Missing(_))));
        assert_eq!(fs::read_dir(&empty).unwrap().count(), 0);

        let dir = first_format();
        open_read_only(dir.path()).unwrap().execute("DELETE FROM tallies", []).unwrap_err();
        assert_eq!(fs::read_dir(&dir).unwrap().count(), 1);
    }
}
