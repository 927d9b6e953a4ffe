//! The one thread that writes.
//!
//! It asks for changes when it is ready for them, so there is no queue to grow while the
//! disk is slow: ten moves in one room are still one row.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use tracing::{info, warn};

use super::erase::Erased;
use super::handle::WriterRequest;
use super::{Error, SaveError, Store, WriterHandle, erase, give_way};
use crate::hub::Changes;
use crate::protocol::NameKey;

const SAVE_INTERVAL: Duration = Duration::from_millis(50);
const RETRY_INTERVAL: Duration = Duration::from_millis(500);
/// How often an idle writer makes sure that it still could write.
const PROBE_INTERVAL: Duration = Duration::from_millis(500);
/// How long another program may hold the write lock before that is trouble.
const WRITE_LOCK_WAIT: Duration = Duration::from_secs(1);
/// How long a shutdown waits for the last save. It is shorter than the time for which the next
/// server waits for the directory, so that a restart succeeds.
const LAST_SAVE_WAIT: Duration = Duration::from_secs(4);

/// The hub, as the writer's thread sees it.
pub trait ChangeSource: Send + Sync + 'static {
    /// What has changed since the last call. `meanwhile` runs under the same lock of the hub.
    fn poll_changes(&self, meanwhile: impl FnOnce()) -> Changes;
    fn report(&self, progress: Progress);
}

/// How an attempt to save went.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    /// All that was polled is on the disk.
    Saved,
    Failed,
    /// Nothing will be saved for a while, although nothing is wrong.
    Paused,
}

/// Saves a [`ChangeSource`]'s changes until it is told to finish.
pub struct Writer {
    dir: PathBuf,
    handle: WriterHandle,
    is_finishing: Arc<AtomicBool>,
    thread: thread::Thread,
    /// Gives the result of the last save, and hangs up when the directory is free.
    last_save: Receiver<Result<(), String>>,
}

impl Writer {
    pub fn start(store: Store, source: Arc<impl ChangeSource>) -> io::Result<Self> {
        let (queue, requests) = mpsc::channel();
        let (report, last_save) = mpsc::channel();
        let (dir, is_finishing) = (store.dir.clone(), Arc::default());
        store.db.busy_timeout(WRITE_LOCK_WAIT).map_err(io::Error::other)?;
        let mut saver = Saver {
            store,
            source,
            requests,
            taken: Vec::new(),
            is_finishing: Arc::clone(&is_finishing),
            unsaved: None,
            is_failing: false,
            next_chores: Instant::now(),
        };
        let thread = thread::Builder::new().name("store".into()).spawn(move || {
            let _ = report.send(saver.run());
            drop(saver);
            drop(report);
        })?;
        let (handle, thread) = (WriterHandle { queue }, thread.thread().clone());
        Ok(Self { dir, handle, is_finishing, thread, last_save })
    }

    pub fn handle(&self) -> WriterHandle {
        self.handle.clone()
    }

    /// Blocks while the last changes are saved and the directory is freed, though not for
    /// ever if the disk hangs.
    pub fn finish(self) -> Result<(), Error> {
        let asked = Instant::now();
        self.is_finishing.store(true, Ordering::Release);
        self.thread.unpark();
        let result = self.last_save.recv_timeout(LAST_SAVE_WAIT);
        let result = result.unwrap_or_else(|_| Err("the disk did not answer in time".to_owned()));
        let _hung_up = self.last_save.recv_timeout(LAST_SAVE_WAIT.saturating_sub(asked.elapsed()));
        // The caller reports a failure only after the running games end, so log it now.
        result
            .inspect_err(|error| warn!(%error, "the last save failed"))
            .map_err(|why| Error::LastSave(self.dir, why))
    }
}

/// What the thread owns.
struct Saver<S> {
    store: Store,
    source: Arc<S>,
    requests: Receiver<WriterRequest>,
    /// The requests whose changes have been polled.
    taken: Vec<WriterRequest>,
    is_finishing: Arc<AtomicBool>,
    /// A batch that failed. Later changes build on it, so it goes first.
    unsaved: Option<Changes>,
    is_failing: bool,
    /// When to commit even with nothing to save, which prunes old rows and notices trouble.
    next_chores: Instant,
}

impl<S: ChangeSource> Saver<S> {
    /// Returns the result of the last save.
    fn run(&mut self) -> Result<(), String> {
        while !self.is_finishing.load(Ordering::Acquire) {
            let began = Instant::now();
            self.take_turn();
            let interval = if self.is_failing { RETRY_INTERVAL } else { SAVE_INTERVAL };
            thread::park_timeout(interval.saturating_sub(began.elapsed()));
        }
        let saved = self.catch_up().and_then(|()| self.store.check());
        let saved = saved.map_err(|error| error.to_string());
        self.source.report(if saved.is_ok() { Progress::Saved } else { Progress::Failed });
        // There is no time left to erase anything.
        for request in self.taken.drain(..).filter(|request| request.erase.is_none()) {
            let _ = request.reply.send(saved.clone().map(|()| Erased::default()));
        }
        saved
    }

    fn take_turn(&mut self) {
        if let Err(error) = self.catch_up().and_then(|()| self.do_chores()) {
            self.fail(&error);
            if !mem::replace(&mut self.is_failing, true) {
                // After the hub knows, so that the line is true for whoever reads it.
                warn!(%error, "cannot save records");
            }
            return;
        }
        self.source.report(Progress::Saved);
        if mem::take(&mut self.is_failing) {
            info!("saving records again");
        }
        // Whoever waits only for the save must not wait for an erasure too.
        self.taken.sort_by_key(|request| request.erase.is_some());
        for WriterRequest { erase, reply } in mem::take(&mut self.taken) {
            let result = erase.map_or(Ok(Erased::default()), |name| self.erase(&name));
            let _ = reply.send(result.map_err(|error| error.to_string()));
        }
    }

    /// The hub now takes back every key that is not saved, so all who wait for one are refused.
    fn fail(&mut self, error: &SaveError) {
        self.source.report(Progress::Failed);
        for request in self.taken.drain(..).chain(self.requests.try_iter()) {
            let _ = request.reply.send(Err(error.to_string()));
        }
    }

    /// Saves everything that has changed up to now.
    fn catch_up(&mut self) -> Result<(), SaveError> {
        if let Some(batch) = self.unsaved.take() {
            self.save(batch)?;
        }
        let batch = self.source.poll_changes(|| self.taken.extend(self.requests.try_iter()));
        if batch.is_empty() { Ok(()) } else { self.save(batch) }
    }

    fn do_chores(&mut self) -> Result<(), SaveError> {
        let is_due = self.is_failing || Instant::now() >= self.next_chores;
        if is_due { self.save(Changes::default()) } else { Ok(()) }
    }

    fn save(&mut self, batch: Changes) -> Result<(), SaveError> {
        let may_have_old_rows =
            self.store.commit(&batch).inspect_err(|_| self.unsaved = Some(batch))?;
        self.next_chores =
            Instant::now() + if may_have_old_rows { Duration::ZERO } else { PROBE_INTERVAL };
        self.store.ownership.check_files(&self.store.db)
    }

    /// This can take long, so the hub is told not to wait for a save, and a shutdown cuts it short.
    fn erase(&mut self, name: &NameKey) -> Result<Erased, SaveError> {
        self.source.report(Progress::Paused);
        let (db, is_finishing) = (&self.store.db, Arc::clone(&self.is_finishing));
        give_way(db, move || is_finishing.load(Ordering::Acquire))?;
        let erased = erase::erase(db, &self.store.dir, name);
        db.progress_handler(0, None::<fn() -> bool>)?;
        let erased = erased?;
        info!("erased a name");
        // Whoever is told that it is done may go on at once.
        self.source.report(Progress::Saved);
        Ok(erased)
    }
}
