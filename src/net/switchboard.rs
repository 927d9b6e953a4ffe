//! The hub behind its lock, and the way from a player's id to their socket.

use std::sync::Arc;
use std::time::Instant;

use parking_lot::{Mutex, MutexGuard};
use slotmap::SecondaryMap;
use tokio::sync::Notify;

use super::limits::Gate;
use super::link::Link;
use super::now;
use super::socket::has_hung_up;
use crate::hub::{Census, Hub, Origin, Probe, SessionId, Stats};
use crate::protocol::{Dialect, Event, Input, Program, Rejection};

pub struct Switchboard {
    state: Mutex<State>,
    alarm_moved: Notify,
    program: Program,
}

struct State {
    hub: Hub,
    gate: Gate,
    links: SecondaryMap<SessionId, (Dialect, Arc<Link>)>,
    /// When [`Switchboard::keep_time`] will next wake by itself.
    alarm: Option<Instant>,
}

/// The server's figures at one moment.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub census: Census,
    pub stats: Stats,
}

impl Switchboard {
    pub fn new(program: Program, hub: Hub, gate: Gate) -> Self {
        let links = SecondaryMap::new();
        Self {
            state: Mutex::new(State { hub, gate, links, alarm: None }),
            alarm_moved: Notify::new(),
            program,
        }
    }

    /// Makes a new connection a player, if there is a place for it.
    pub fn admit(&self, link: &Arc<Link>) -> Result<SessionId, Rejection> {
        let mut state = self.state.lock();
        let census = state.hub.census();
        state.gate.enter(link.peer().ip(), census.connections + census.held_seats)?;

        let origin = Origin { peer: link.peer(), probe: Arc::<Link>::downgrade(link) };
        let id = state.hub.handle_connect(Some(origin), now());
        state.links.insert(id, (Dialect::new(self.program), Arc::clone(link)));
        self.deliver(state);
        Ok(id)
    }

    /// Gives the hub a player's input, and sends whatever comes of it.
    pub fn input(&self, id: SessionId, input: &Input) {
        let mut state = self.state.lock();
        let State { hub, links, .. } = &mut *state;
        if let Some((dialect, _)) = links.get_mut(id) {
            hub.handle_request(id, dialect.read(input), now());
        }
        self.deliver(state);
    }

    /// Gives the hub any other event and the time, and sends whatever comes of it.
    pub fn dispatch<T>(&self, event: impl FnOnce(&mut Hub, Instant) -> T) -> T {
        let mut state = self.state.lock();
        let result = event(&mut state.hub, now());
        self.deliver(state);
        result
    }

    /// Ticks the hub at each of its deadlines, for ever. It is the only timer players need.
    pub async fn keep_time(&self) {
        loop {
            self.dispatch(Hub::handle_timeout);
            let alarm = {
                let mut state = self.state.lock();
                state.alarm = state.hub.poll_timeout();
                state.alarm
            };
            let moved = self.alarm_moved.notified();
            match alarm {
                Some(alarm) => drop(tokio::time::timeout_at(alarm.into(), moved).await),
                None => moved.await,
            }
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        let state = self.state.lock();
        Snapshot { census: state.hub.census(), stats: state.hub.stats().clone() }
    }

    /// Queues output under the lock, so that two events cannot cross, and writes it after.
    /// Whoever caused the event does the writing, so a move wakes no other task.
    fn deliver(&self, mut state: MutexGuard<'_, State>) {
        let State { hub, gate, links, alarm } = &mut *state;
        let mut recipients = Vec::new();
        while let Some((id, event)) = hub.poll_event() {
            let Some((dialect, link)) = links.get_mut(id) else {
                continue;
            };
            let (mut text, link) = (String::new(), Arc::clone(link));
            dialect.write(&event, &mut text);
            link.queue_text(&text);
            if let Event::Closed(_) = event {
                link.finish();
                gate.exit(link.peer().ip());
                links.remove(id);
            }
            recipients.push(link);
        }
        if hub.poll_timeout().is_some_and(|next| alarm.is_none_or(|alarm| next < alarm)) {
            self.alarm_moved.notify_one();
        }
        drop(state);

        for link in recipients {
            link.flush();
        }
    }
}

impl Probe for Link {
    fn has_hung_up(&self) -> bool {
        has_hung_up(self.stream())
    }
}
