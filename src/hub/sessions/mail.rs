//! The events on their way to sessions, in the order in which they were said.

use std::collections::VecDeque;

use slotmap::SecondaryMap;

use super::SessionId;
use crate::protocol::{Event, Status};

/// However much a step tells a session, one status follows it all.
#[derive(Default)]
pub struct Mail {
    events: VecDeque<(SessionId, Event)>,
    /// The sessions that have been touched, and so are owed a status.
    owed: SecondaryMap<SessionId, ()>,
    /// The same, in the order in which they were touched.
    line: VecDeque<SessionId>,
}

impl Mail {
    pub fn post(&mut self, to: SessionId, event: Event) {
        self.events.push_back((to, event));
    }

    pub fn owe_status(&mut self, to: SessionId) {
        if !self.owed.contains_key(to) {
            self.owed.insert(to, ());
            self.line.push_back(to);
        }
    }

    /// Until [`Mail::settle`], whatever else this session is told goes before the same status.
    pub fn next_owed(&mut self) -> Option<SessionId> {
        self.line.pop_front()
    }

    pub fn settle(&mut self, to: SessionId, status: Option<Status>) {
        self.owed.remove(to);
        if let Some(status) = status {
            self.post(to, Event::Status(status));
        }
    }

    pub fn next_event(&mut self) -> Option<(SessionId, Event)> {
        self.events.pop_front()
    }
}
