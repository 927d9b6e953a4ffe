//! This file is where the connections' tasks meet the hub.
//!
//! The hub is behind one mutex. A task locks it and passes in a request. Before the lock is
//! released, every event that the request caused is put into words and left in the outbox of the
//! client that it is for. That is how one player's move reaches the other player's task.

use std::mem;
use std::sync::Arc;
use std::time::{Instant, SystemTime};

use parking_lot::Mutex;
use slotmap::SecondaryMap;
use tokio::sync::Notify;
use tokio::time::timeout;

use super::clock::{Clock, HEARTBEAT};
use super::connection::Painter;
use super::outbox::{Flow, Outbox};
use crate::config::Config;
use crate::hub::{Hub, Origin, SessionId};
use crate::protocol::{Dialect, Event, Input, Program};
use crate::ui::view::View;

/// Nothing waits while it holds the lock, so a plain mutex will do.
pub struct SharedHub {
    program: Program,
    state: Mutex<State>,
    alarm_moved: Notify,
}

struct State {
    hub: Hub,
    clock: Clock,
    recipients: SecondaryMap<SessionId, Recipient>,
    /// Each event is worded here first, to save an allocation.
    text: String,
    /// When [`SharedHub::run_timers`] will next wake by itself.
    alarm: Instant,
}

/// All that is needed to get one session's events to its client.
struct Recipient {
    dialect: Dialect,
    outbox: Arc<Outbox>,
    /// The connection's task shares it, to draw it.
    painter: Option<Arc<Mutex<dyn Painter>>>,
    is_awaiting_save: bool,
}

impl SharedHub {
    pub fn new(config: &Config) -> Self {
        let mut clock = Clock::new();
        let now = clock.now();
        let (hub, recipients) = (Hub::new(config.clone(), now), SecondaryMap::new());
        let state = Mutex::new(State { hub, clock, recipients, text: String::new(), alarm: now });
        Self { program: config.program, state, alarm_moved: Notify::new() }
    }

    /// Opens a session for a new client, whose events will go to `outbox`.
    pub fn connect(
        &self,
        origin: &Origin,
        outbox: Arc<Outbox>,
        painter: Option<Arc<Mutex<dyn Painter>>>,
    ) -> SessionId {
        self.update(|State { hub, recipients, .. }, now| {
            let session = hub.handle_connect(Some(origin), now);
            let dialect = Dialect::at(origin.client.transport(), self.program);
            recipients
                .insert(session, Recipient { dialect, outbox, painter, is_awaiting_save: false });
            session
        })
    }

    /// Gives the hub one line from a client, and returns how many sessions it had an effect on.
    pub fn input(&self, session: SessionId, input: &Input) -> u32 {
        let ((), reached) = self.update_and_count(|State { hub, recipients, .. }, now| {
            if let Some(recipient) = recipients.get_mut(session) {
                hub.handle_request(session, recipient.dialect.read(input), now);
                if hub.is_awaiting_save(session) {
                    recipient.is_awaiting_save = true;
                    recipient.outbox.set_flow(Flow::Awaiting);
                }
            }
        });
        reached
    }

    /// Calls `look` with the view of a session, if it has one, and with the hub's time.
    pub fn with_view<T>(
        &self,
        session: SessionId,
        look: impl FnOnce(Option<&View>, Instant) -> T,
    ) -> T {
        let mut state = self.state.lock();
        let now = state.clock.now();
        look(state.hub.view(session), now)
    }

    /// Makes any other call on the hub, given the time. The hub learns the date first.
    pub fn with<T>(&self, call: impl FnOnce(&mut Hub, Instant) -> T) -> T {
        self.update(|State { hub, .. }, now| {
            hub.handle_date(now, SystemTime::now());
            call(hub, now)
        })
    }

    /// Wakes the hub at each of its deadlines, for ever. One timer serves all the players.
    pub async fn run_timers(&self) {
        loop {
            let nap = self.update(|state, now| {
                state.hub.handle_timeout(now);
                let heartbeat = now + HEARTBEAT;
                state.alarm =
                    state.hub.poll_timeout().map_or(heartbeat, |next| next.min(heartbeat));
                state.alarm - now
            });
            let _ = timeout(nap, self.alarm_moved.notified()).await;
        }
    }

    fn update<T>(&self, change: impl FnOnce(&mut State, Instant) -> T) -> T {
        self.update_and_count(change).0
    }

    /// Runs `change` on the hub, and then delivers each event that it caused to the outbox of the
    /// session that it is for. Both happen under one lock, so two changes' events cannot cross.
    /// It also returns how many sessions got a status.
    fn update_and_count<T>(&self, change: impl FnOnce(&mut State, Instant) -> T) -> (T, u32) {
        let mut state = self.state.lock();
        let now = state.clock.now();
        let result = change(&mut state, now);
        let mut statuses = 0;
        while let Some((session, event)) = state.hub.poll_event() {
            statuses += u32::from(matches!(event, Event::Status(_)));
            state.deliver(session, &event);
        }
        if state.hub.poll_timeout().is_some_and(|next| next < state.alarm) {
            self.alarm_moved.notify_one();
        }
        (result, statuses)
    }
}

impl State {
    /// Puts one event into words, and leaves them in its session's outbox.
    fn deliver(&mut self, session: SessionId, event: &Event) {
        let Some(Recipient { dialect, outbox, painter, is_awaiting_save }) =
            self.recipients.get_mut(session)
        else {
            return;
        };
        self.text.clear();
        if let Some(painter) = painter {
            let mut painter = painter.lock();
            painter.write(event, dialect, &mut self.text);
            // Any text wakes the connection by itself.
            if self.text.is_empty() && painter.is_on() {
                outbox.wake();
            }
        } else {
            dialect.write(event, &mut self.text);
        }
        if !self.text.is_empty() {
            outbox.push(&self.text);
        }
        match event {
            Event::Status(_) if mem::take(is_awaiting_save) => outbox.set_flow(Flow::Open),
            Event::Closed(_) => {
                outbox.set_flow(Flow::Closed);
                self.recipients.remove(session);
            }
            _ => {}
        }
    }
}
