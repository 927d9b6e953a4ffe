//! Keeps the records in one SQLite file.
//!
//! [`Store::open`] reads all that the hub needs, once. From then on a [`Writer`] asks the
//! hub what has changed and saves it, on a thread of its own, so no game waits for the disk.

mod backup;
mod class;
mod directory;
mod encoding;
mod erase;
mod error;
pub mod export;
mod format;
mod handle;
mod load;
mod ownership;
mod prune;
mod rename;
mod save;
mod writer;

use std::num::NonZero;
use std::path::{Path, PathBuf};

use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::{Connection, TransactionBehavior};

use crate::hub::{Changes, Saved};
pub use backup::back_up;
pub use error::Error;
use error::SaveError;
pub use handle::{Receipt, WriterHandle};
use ownership::Ownership;
pub use writer::{ChangeSource, Progress, Writer};

/// The file in a data directory that holds the SSH host key.
pub const HOST_KEY: &str = "ssh_host_ed25519_key";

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
    is_new: bool,
    ownership: Ownership,
    db: Connection,
    /// Dropped last, so that the next server finds the database closed.
    _lock: directory::Lock,
}

impl Store {
    /// Takes `dir`, making it if need be, and reads what it holds.
    pub fn open(dir: &Path, keep_games: Option<NonZero<u64>>) -> Result<(Self, Saved), Error> {
        let lock = directory::lock(dir)?;
        let file = format::file(dir);
        let failed = |error| Error::from_sqlite(&file, error);
        let mut db = format::open_for_writing(dir)?;

        // It is one transaction, so a file that is refused, or a start that is killed, changes
        // nothing; and no other server can write between the reading and the signing.
        let start = db.transaction_with_behavior(TransactionBehavior::Immediate).map_err(failed)?;
        let found = format::upgrade(&start, &file)?;
        let saved = load::everything(&start, &file)?;
        let run = ownership::sign(&start).map_err(failed)?;
        if (1..format::LATEST).contains(&found) {
            backup::keep_older_format(dir, found)?;
        }
        directory::make_private(&file)?;
        start.commit().map_err(failed)?;

        db.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false).map_err(failed)?;
        db.execute_batch(PRAGMAS).map_err(failed)?;
        let ownership = Ownership::new(&db, &file, run).map_err(failed)?;
        let (dir, is_new) = (dir.to_owned(), found == 0);
        Ok((Self { dir, keep_games, is_new, ownership, db, _lock: lock }, saved))
    }

    /// Whether the file was missing or empty.
    pub fn is_new(&self) -> bool {
        self.is_new
    }

    /// Saves a batch whole, deletes some old rows, and says whether there may be more of those.
    fn commit(&mut self, batch: &Changes) -> Result<bool, SaveError> {
        self.ownership.check_files(&self.db)?;
        let transaction = self.db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        self.ownership.check_signature(&transaction)?;
        save::changes(&transaction, batch)?;
        let pruned = self.keep_games.map(|keep| prune::step(&transaction, keep, batch.games.len()));
        let may_have_old_rows = pruned.transpose()?.unwrap_or(false);
        transaction.commit()?;
        Ok(may_have_old_rows)
    }

    /// Whether the next start would read all that has been committed.
    fn check(&self) -> Result<(), SaveError> {
        self.ownership.check_files(&self.db)?;
        self.ownership.check_signature(&self.db)
    }
}

/// Makes long statements on `db` run in short turns, and end early if `should_stop`. On a machine
/// with few cores, a thread that kept its core for milliseconds would hold up the players' moves.
fn give_way(
    db: &Connection,
    should_stop: impl Fn() -> bool + Send + 'static,
) -> rusqlite::Result<()> {
    const STEPS_PER_TURN: i32 = 1_000;
    db.progress_handler(
        STEPS_PER_TURN,
        Some(move || {
            std::thread::yield_now();
            should_stop()
        }),
    )
}
