//! Lets a store reach the hub behind its lock.

use std::sync::atomic::Ordering;

use super::Server;
use crate::hub::{Changes, Saved};
use crate::store::Source;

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

impl Source for Server {
    fn poll_changes(&self) -> Changes {
        self.hub.with(|hub, _| hub.poll_changes())
    }

    fn saving_failed(&self) {
        self.store_errors.fetch_add(1, Ordering::Relaxed);
        self.hub.with(|hub, _| hub.handle_store_health(false));
    }

    fn saving_recovered(&self) {
        self.hub.with(|hub, _| hub.handle_store_health(true));
    }
}
