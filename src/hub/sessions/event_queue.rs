//! The events on their way to sessions, in the order in which they were said.

use std::collections::VecDeque;

use slotmap::SecondaryMap;

use super::SessionId;
use crate::protocol::{Event, Status};

/// However much a step tells a session, one status follows it all.
#[derive(Default)]
pub struct EventQueue {
    events: VecDeque<(SessionId, Event)>,
    /// The sessions that have been touched, and so are owed a status.
    is_dirty: SecondaryMap<SessionId, ()>,
    /// The same, in the order in which they were touched.
    dirty: VecDeque<SessionId>,
}

impl EventQueue {
    pub fn push(&mut self, to: SessionId, event: Event) {
        self.events.push_back((to, event));
    }

    pub fn mark_dirty(&mut self, to: SessionId) {
        if !self.is_dirty.contains_key(to) {
            self.is_dirty.insert(to, ());
            self.dirty.push_back(to);
        }
    }

    /// Until [`EventQueue::settle`], whatever else this session is told goes before the same status.
    pub fn next_dirty(&mut self) -> Option<SessionId> {
        self.dirty.pop_front()
    }

    pub fn settle(&mut self, to: SessionId, status: Option<Status>) {
        self.is_dirty.remove(to);
        if let Some(status) = status {
            self.push(to, Event::Status(status));
        }
    }

    pub fn next_event(&mut self) -> Option<(SessionId, Event)> {
        self.events.pop_front()
    }
}
