//! This queue holds the events until the driver takes them, in the order in which they happened.
//!
//! It also remembers which sessions are dirty, so that each gets one status however much it was
//! told.

use std::collections::VecDeque;

use slotmap::SecondaryMap;

use super::SessionId;
use crate::protocol::{Event, Status};

/// However much a step tells a session, one status follows it all.
#[derive(Default)]
pub struct EventQueue {
    events: VecDeque<(SessionId, Event)>,
    /// The sessions that are owed a status.
    is_dirty: SecondaryMap<SessionId, ()>,
    /// The same, in the order in which they were marked.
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
