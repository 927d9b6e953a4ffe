//! Lets a store reach the hub behind its lock.

use std::sync::atomic::Ordering;

use super::Server;
use crate::hub::{Changes, Saved};
use crate::store::{ChangeSource, Progress};

impl Server {
    /// Comes before anyone is accepted.
    pub fn load(&self, saved: Saved) {
        self.hub.with(|hub, now| hub.handle_load(saved, now));
    }

    /// Comes between the store's last save and [`Server::start_draining`].
    pub fn end_saving(&self, was_saved: bool) {
        self.hub.with(|hub, now| hub.handle_last_save(was_saved, now));
    }
}

impl ChangeSource for Server {
    fn poll_changes(&self, meanwhile: impl FnOnce()) -> Changes {
        self.hub.with(|hub, _| {
            meanwhile();
            hub.poll_changes()
        })
    }

    fn report(&self, progress: Progress) {
        self.store_errors.fetch_add((progress == Progress::Failed).into(), Ordering::Relaxed);
        self.hub.with(|hub, now| hub.handle_save(progress == Progress::Saved, now));
    }
}
