//! The hub behind its lock, and the way from a player's id to their socket.

use std::sync::Arc;
use std::time::Instant;

use parking_lot::{Mutex, MutexGuard};
use slotmap::SecondaryMap;
use tokio::sync::Notify;
use tracing::info;

use super::limits::{Crowding, Gate};
use super::link::Link;
use super::now;
use super::socket::has_hung_up;
use crate::hub::{Census, Hub, PlayerId, Stats};
use crate::protocol::Input;

pub struct Switchboard {
    state: Mutex<State>,
    alarm_moved: Notify,
}

struct State {
    hub: Hub,
    gate: Gate,
    links: SecondaryMap<PlayerId, Arc<Link>>,
    /// When [`Switchboard::keep_time`] will next wake by itself.
    alarm: Option<Instant>,
}

/// The server's figures at one moment.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub connections: usize,
    pub census: Census,
    pub stats: Stats,
}

impl Switchboard {
    pub fn new(hub: Hub, gate: Gate) -> Self {
        let links = SecondaryMap::new();
        Self {
            state: Mutex::new(State { hub, gate, links, alarm: None }),
            alarm_moved: Notify::new(),
        }
    }

    /// Makes a new connection a player, if there is a place for it.
    pub fn admit(&self, link: &Arc<Link>) -> Result<PlayerId, Crowding> {
        let mut state = self.state.lock();
        let population = state.hub.population();
        state.gate.enter(link.peer().ip(), population)?;

        let id = state.hub.connect(now());
        state.links.insert(id, Arc::clone(link));
        if let Some(player) = state.hub.name(id) {
            info!(%player, peer = %link.peer(), "connected");
        }
        self.deliver(state);
        Ok(id)
    }

    /// Gives the hub a player's input, and sends whatever comes of it.
    pub fn input(&self, id: PlayerId, input: &Input) {
        let mut state = self.state.lock();
        let State { hub, links, .. } = &mut *state;
        // Tasks do not run in the order that packets came, so before a pairing the sockets
        // themselves are asked whether both players are still there.
        if let Some(opponent) = hub.prospective_opponent(id, input) {
            for player in [id, opponent] {
                if links.get(player).is_some_and(|link| has_hung_up(link.stream())) {
                    hub.hanging_up(player, now());
                }
            }
        }
        hub.input(id, input, now());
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
            self.dispatch(Hub::tick);
            let alarm = {
                let mut state = self.state.lock();
                state.alarm = state.hub.next_deadline();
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
        Snapshot {
            connections: state.links.len(),
            census: state.hub.census(),
            stats: state.hub.stats().clone(),
        }
    }

    /// Queues output under the lock, so that two events cannot cross, and writes it after.
    /// Whoever caused the event does the writing, so a move wakes no other task.
    fn deliver(&self, mut state: MutexGuard<'_, State>) {
        let State { hub, gate, links, alarm } = &mut *state;
        let mut recipients = Vec::new();
        for output in hub.outputs() {
            let Some(link) = links.get(output.to).cloned() else {
                continue;
            };
            link.queue_text(&output.text);
            if output.is_last {
                link.finish();
                gate.exit(link.peer().ip());
                links.remove(output.to);
            }
            recipients.push(link);
        }
        if hub.next_deadline().is_some_and(|next| alarm.is_none_or(|alarm| next < alarm)) {
            self.alarm_moved.notify_one();
        }
        drop(state);

        for link in recipients {
            link.flush();
        }
    }
}
