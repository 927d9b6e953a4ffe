//! The one thread that writes.
//!
//! It asks for changes when it is ready for them, so there is no queue to grow while the
//! disk is slow: ten moves in one room are still one row.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{io, thread};

use rusqlite::TransactionBehavior;
use tracing::{info, warn};

use super::{Error, Store, prune, save};
use crate::hub::Changes;

const SAVE_INTERVAL: Duration = Duration::from_millis(50);
const RETRY_INTERVAL: Duration = Duration::from_millis(500);
/// How often an idle writer makes sure that it still could write.
const PROBE_INTERVAL: Duration = Duration::from_secs(2);
/// How long another program may hold the write lock before that is trouble.
const WRITE_LOCK_WAIT: Duration = Duration::from_secs(1);
/// How long a shutdown waits for the last save. It is shorter than the time for which the next
/// server waits for the directory, so that a restart succeeds.
const LAST_SAVE_WAIT: Duration = Duration::from_secs(4);

/// The hub, as the writer's thread sees it.
pub trait Source: Send + Sync + 'static {
    /// What has changed since the last call.
    fn poll_changes(&self) -> Changes;
    /// Called for each attempt that fails.
    fn saving_failed(&self);
    /// Called when everything is saved again after that.
    fn saving_recovered(&self);
}

/// Saves a [`Source`]'s changes until it is told to finish.
pub struct Writer {
    dir: PathBuf,
    /// Dropping this tells the thread to finish.
    running: Sender<()>,
    /// Gives the result of the last save, and hangs up when the directory is free.
    last_save: Receiver<rusqlite::Result<()>>,
}

impl Writer {
    pub fn start(store: Store, source: Arc<impl Source>) -> io::Result<Self> {
        let dir = store.dir.clone();
        let (running, finish) = mpsc::channel();
        let (report, last_save) = mpsc::channel();
        store.db.busy_timeout(WRITE_LOCK_WAIT).map_err(io::Error::other)?;
        thread::Builder::new().name("store".into()).spawn(move || {
            let mut saver = Saver::new(store, source);
            saver.run_until(&finish);
            let _ = report.send(saver.catch_up());
            drop(saver);
            drop(report);
        })?;
        Ok(Self { dir, running, last_save })
    }

    /// Blocks while the last changes are saved and the directory is freed, though not for
    /// ever if the disk hangs.
    pub fn finish(self) -> Result<(), Error> {
        let Self { dir, running, last_save } = self;
        let asked = Instant::now();
        drop(running);
        let result = match last_save.recv_timeout(LAST_SAVE_WAIT) {
            Ok(result) => result.map_err(|error| error.to_string()),
            Err(_) => Err("the disk did not answer in time".to_owned()),
        };
        let _hung_up = last_save.recv_timeout(LAST_SAVE_WAIT.saturating_sub(asked.elapsed()));
        // The caller reports a failure only after the running games end, so log it now.
        result
            .inspect_err(|error| warn!(%error, "the last save failed"))
            .map_err(|why| Error::LastSave(dir, why))
    }
}

/// What the thread owns.
struct Saver<S> {
    store: Store,
    source: Arc<S>,
    /// A batch that failed. Later changes build on it, so it goes first.
    unsaved: Option<Changes>,
    is_failing: bool,
    may_have_old_games: bool,
    last_commit: Instant,
}

impl<S: Source> Saver<S> {
    fn new(store: Store, source: Arc<S>) -> Self {
        Self {
            store,
            source,
            unsaved: None,
            is_failing: false,
            may_have_old_games: true,
            last_commit: Instant::now(),
        }
    }

    fn run_until(&mut self, finish: &Receiver<()>) {
        let mut pause = Duration::ZERO;
        while finish.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
            let began = Instant::now();
            let result = self.catch_up().and_then(|()| self.do_chores());
            self.report(result);
            let interval = if self.is_failing { RETRY_INTERVAL } else { SAVE_INTERVAL };
            pause = interval.saturating_sub(began.elapsed());
        }
    }

    /// Saves everything that has changed up to now.
    fn catch_up(&mut self) -> rusqlite::Result<()> {
        if let Some(batch) = self.unsaved.take() {
            self.save(batch)?;
        }
        self.save(self.source.poll_changes())
    }

    fn save(&mut self, batch: Changes) -> rusqlite::Result<()> {
        if batch.is_empty() {
            return Ok(());
        }
        self.commit(&batch).inspect_err(|_| self.unsaved = Some(batch))
    }

    /// Commits now and then with nothing to save, which prunes old games and notices if another
    /// program holds the write lock.
    fn do_chores(&mut self) -> rusqlite::Result<()> {
        let interval = if self.may_have_old_games { SAVE_INTERVAL } else { PROBE_INTERVAL };
        if self.last_commit.elapsed() < interval {
            return Ok(());
        }
        self.commit(&Changes::default())
    }

    fn commit(&mut self, batch: &Changes) -> rusqlite::Result<()> {
        let Store { db, keep_games, .. } = &mut self.store;
        let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        save::changes(&transaction, batch)?;
        let pruned = keep_games.map(|keep| prune::step(&transaction, keep, batch.games.len()));
        let may_have_old_games = pruned.transpose()?.unwrap_or(false);
        transaction.commit()?;
        (self.may_have_old_games, self.last_commit) = (may_have_old_games, Instant::now());
        Ok(())
    }

    /// Tells the hub how an attempt went. The log gets a line only when saving starts to fail
    /// or recovers, and after the hub knows, so that the line is true for whoever reads it.
    fn report(&mut self, result: rusqlite::Result<()>) {
        let was_failing = std::mem::replace(&mut self.is_failing, result.is_err());
        if let Err(error) = result {
            self.source.saving_failed();
            if !was_failing {
                warn!(%error, "cannot save records");
            }
        } else if was_failing {
            self.source.saving_recovered();
            info!("saving records again");
        }
    }
}
