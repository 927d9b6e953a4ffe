//! Copies of a store: a whole data directory for the operator, and the file before an upgrade.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{fs, process};

use rusqlite::OpenFlags;
use tracing::info;

use super::{Error, HOST_KEY, directory, format, give_way};
use crate::util::system;

/// The extension of an older copy until it is whole.
const DRAFT: &str = "partial";

/// Makes `to` a data directory with one moment of the records in `dir`, and its host key. It
/// gets that name only once it is whole.
pub fn back_up(dir: &Path, to: &Path) -> Result<(), Error> {
    let unwritable = |error| Error::Unwritable(to.to_owned(), error);
    let mut name = match to.file_name() {
        Some(name) if to.symlink_metadata().is_err() => name.to_owned(),
        _ => return Err(Error::Exists(to.to_owned())),
    };
    name.push(format!(".partial-{}", process::id()));
    let draft = Path::new(".").join(to).with_file_name(name);

    system::private_directory().create(&draft).map_err(unwritable)?;
    let filled =
        fill(dir, &draft).and_then(|()| system::sync_directory(&draft).map_err(unwritable));
    filled.inspect_err(|_| _ = fs::remove_dir_all(&draft))?;
    publish(&draft, to)
}

fn fill(dir: &Path, draft: &Path) -> Result<(), Error> {
    copy_records(dir, &format::file(draft))?;
    let (key, copy) = (dir.join(HOST_KEY), draft.join(HOST_KEY));
    let mut key = match fs::File::open(&key) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        opened => opened.map_err(|error| Error::Unreadable(key, error))?,
    };
    let mut output = directory::create_private(&copy)?;
    let copied = io::copy(&mut key, &mut output).and_then(|_| system::sync_file(&output));
    copied.map_err(|error| Error::Unwritable(copy, error))
}

/// The draft is a good backup by now, so it is kept whatever happens.
fn publish(draft: &Path, to: &Path) -> Result<(), Error> {
    system::rename(draft, to).map_err(|error| Error::NotRenamed { draft: draft.into(), error })?;
    let synced = draft.parent().map_or(Ok(()), system::sync_directory);
    synced.map_err(|error| Error::Unwritable(to.to_owned(), error))
}

/// Copies the store in `dir`, which has an older `format`, for an operator who wants to go back.
pub fn keep_older_format(dir: &Path, format: usize) -> Result<(), Error> {
    let copy = older_copy(dir, format);
    let draft = copy.with_extension(DRAFT);
    let _ = fs::remove_file(&draft);
    info!(backup = %copy.display(), "upgrading the store");
    copy_records(dir, &draft).inspect_err(|_| _ = fs::remove_file(&draft))?;
    let renamed = system::rename(&draft, &copy).and_then(|()| system::sync_directory(dir));
    renamed.map_err(|error| Error::Unwritable(copy, error))
}

/// The copies that upgrades have left in `dir`, whole or not.
pub fn older_copies(dir: &Path) -> Vec<PathBuf> {
    let copies = (1..format::LATEST).map(|format| older_copy(dir, format));
    copies
        .flat_map(|copy| [copy.with_extension(DRAFT), copy])
        .filter(|file| file.exists())
        .collect()
}

fn older_copy(dir: &Path, format: usize) -> PathBuf {
    dir.join(format!("tictactoe-format-{format}.db"))
}

/// `VACUUM INTO` reads one moment in one pass. SQLite's backup API would start again at each
/// commit, and so never end beside a busy server.
fn copy_records(dir: &Path, copy: &Path) -> Result<(), Error> {
    let (db, found) = format::open_read_only(dir)?;
    let failed = |error: rusqlite::Error| match Error::from_sqlite(&format::file(dir), error) {
        Error::Sqlite(_, error) => Error::Unwritable(copy.to_owned(), io::Error::other(error)),
        damaged => damaged,
    };
    let output = directory::create_private(copy)?;
    // SQLite would take a relative path that starts with `file:` for a URI.
    let name = Path::new(".").join(copy);
    db.pragma_update(None, "query_only", false).map_err(failed)?;
    give_way(&db, || false).map_err(failed)?;
    db.execute("VACUUM INTO CAST(? AS TEXT)", [name.as_os_str().as_encoded_bytes()])
        .map_err(failed)?;
    if found > 1 {
        // No running server may take the copy for its own file.
        let copy = format::connect(copy, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        copy.execute("DELETE FROM server", []).map_err(failed)?;
    }
    system::sync_file(&output).map_err(|error| Error::Unwritable(copy.to_owned(), error))
}
