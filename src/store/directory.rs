//! The data directory: private to its owner, and used by one server at a time.

use std::fs::{File, TryLockError};
use std::io::ErrorKind;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use super::{Error, format};
use crate::util::system;

/// How long a server that is stopping gets to let go.
const LOCK_WAIT: Duration = Duration::from_secs(5);
const LOCK_RETRY: Duration = Duration::from_millis(10);

/// The directory is ours until this is dropped, or the process dies.
pub struct Lock {
    _file: File,
}

/// Makes `dir` if need be, and waits a little for any other server to leave it.
pub fn lock(dir: &Path) -> Result<Lock, Error> {
    let unwritable = |error| Error::Unwritable(dir.to_owned(), error);
    system::private_directory().recursive(true).create(dir).map_err(unwritable)?;
    // A separate file is locked, because SQLite manages the locks on the database itself.
    let file = create_private(&dir.join("tictactoe.lock"))?;
    let deadline = Instant::now() + LOCK_WAIT;
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(Lock { _file: file }),
            Err(TryLockError::WouldBlock) if Instant::now() < deadline => thread::sleep(LOCK_RETRY),
            Err(TryLockError::WouldBlock) => return Err(Error::InUse(dir.to_owned())),
            Err(TryLockError::Error(error)) => return Err(unwritable(error)),
        }
    }
}

/// Opens `file` as it is, or makes it for its owner alone.
pub fn create_private(file: &Path) -> Result<File, Error> {
    system::private_file().open(file).map_err(|error| Error::Unwritable(file.to_owned(), error))
}

/// Closes a database to other users, as a restored backup may not be. SQLite gives the
/// files that it adds later the same mode.
pub fn make_private(database: &Path) -> Result<(), Error> {
    for file in format::with_wal(database) {
        match system::make_private(&file) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                return Err(Error::Unwritable(file, error));
            }
            _ => {}
        }
    }
    Ok(())
}
