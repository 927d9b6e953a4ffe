//! Connections as the hub sees them, and the events on their way to them.

use std::collections::VecDeque;
use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroU64;
use std::ops::{Index, IndexMut};
use std::sync::Weak;

use slotmap::SlotMap;

use super::{KeyHash, PlayerId};
use crate::config::Address;
use crate::protocol::{Event, Farewell, Format, Status};

const MAX_BLOCKED: usize = 8;

slotmap::new_key_type! {
    /// Carries a generation, so the id of a session that has closed never finds another.
    pub struct SessionId;
}

/// One connection. It is bound to one player at a time.
pub struct Session {
    pub player: PlayerId,
    /// Only the network has one.
    pub peer: Option<IpAddr>,
    pub is_ssh: bool,
    probe: Option<Weak<dyn Probe>>,
    /// Boxed, because most sessions have none of it.
    extras: Option<Box<Extras>>,
    pub format: Format,
    /// The id of the turn that a program has been sent, until the board changes.
    pub turn: Option<NonZeroU64>,
    /// Its idle time is running.
    pub is_idling: bool,
    /// It is in line for its status.
    is_touched: bool,
}

#[derive(Default)]
struct Extras {
    /// Oldest first.
    blocked: Vec<(PlayerId, Option<Address>)>,
    proved_key: Option<KeyHash>,
}

/// Where a session's client is.
pub struct Origin {
    pub peer: SocketAddr,
    pub probe: Weak<dyn Probe>,
    pub ssh: Option<SshClient>,
}

/// What a client has said of itself in an SSH handshake.
#[derive(Clone)]
pub struct SshClient {
    /// Any text at all, which is shown to nobody.
    pub user: String,
    /// The SHA-256 fingerprint of a public key that it has signed with.
    pub proved_key: Option<KeyHash>,
    pub has_color: bool,
}

/// Looks ahead on a connection, past the input that has not been handled yet.
pub trait Probe: Send + Sync {
    /// Whether the client has closed its side. This must not block.
    fn has_hung_up(&self) -> bool;
}

#[derive(Default)]
pub struct Sessions {
    by_id: SlotMap<SessionId, Session>,
    touched: VecDeque<SessionId>,
    events: VecDeque<(SessionId, Event)>,
}

impl Session {
    pub fn block(&mut self, player: PlayerId, address: Option<Address>) {
        let blocked = &mut self.extras.get_or_insert_default().blocked;
        blocked.retain(|&(other, _)| other != player);
        blocked.push((player, address));
        blocked.drain(..blocked.len().saturating_sub(MAX_BLOCKED));
    }

    pub fn blocks(&self, player: PlayerId, address: Option<Address>) -> bool {
        let mut blocked = self.extras.iter().flat_map(|extras| &extras.blocked);
        blocked.any(|&(other, at)| other == player || (at.is_some() && at == address))
    }

    pub fn proved_key(&self) -> Option<KeyHash> {
        self.extras.as_ref()?.proved_key
    }

    pub fn has_hung_up(&self) -> bool {
        let probe = self.probe.as_ref().and_then(Weak::upgrade);
        probe.is_some_and(|probe| probe.has_hung_up())
    }
}

impl Sessions {
    pub fn open(&mut self, player: PlayerId, origin: Option<&Origin>) -> SessionId {
        let ssh = origin.and_then(|origin| origin.ssh.as_ref());
        self.by_id.insert(Session {
            player,
            peer: origin.map(|origin| origin.peer.ip()),
            is_ssh: ssh.is_some(),
            probe: origin.map(|origin| Weak::clone(&origin.probe)),
            extras: ssh
                .map(|ssh| Box::new(Extras { proved_key: ssh.proved_key, ..Extras::default() })),
            format: Format::Text,
            turn: None,
            is_idling: false,
            is_touched: false,
        })
    }

    pub fn close(&mut self, id: SessionId, farewell: Farewell) {
        self.by_id.remove(id);
        self.events.push_back((id, Event::Closed(farewell)));
    }

    pub fn len(&self) -> usize {
        self.by_id.len()
    }

    /// Whom a session is bound to, unless it has closed.
    pub fn player(&self, id: SessionId) -> Option<PlayerId> {
        self.by_id.get(id).map(|session| session.player)
    }

    /// Sends an event, and later the status. A player who is away has `None` to send to.
    pub fn send(&mut self, to: Option<SessionId>, event: Event) {
        let Some(id) = to else { return };
        if let Event::GameEntered { .. }
        | Event::Moved(..)
        | Event::TakenBack(_)
        | Event::GameOver { .. }
        | Event::Format(_) = event
        {
            self[id].turn = None;
        }
        self.events.push_back((id, event));
        self.touch(to);
    }

    /// Puts a session in line for its status, which may have changed.
    pub fn touch(&mut self, id: Option<SessionId>) {
        if let Some(id) = id.filter(|&id| !self[id].is_touched) {
            self[id].is_touched = true;
            self.touched.push_back(id);
        }
    }

    pub fn next_touched(&mut self) -> Option<SessionId> {
        std::iter::from_fn(|| self.touched.pop_front()).find(|&id| self.by_id.contains_key(id))
    }

    pub fn send_status(&mut self, id: SessionId, status: Status) {
        self[id].is_touched = false;
        self.events.push_back((id, Event::Status(status)));
    }

    pub fn next_event(&mut self) -> Option<(SessionId, Event)> {
        self.events.pop_front()
    }
}

impl Index<SessionId> for Sessions {
    type Output = Session;

    fn index(&self, id: SessionId) -> &Session {
        &self.by_id[id]
    }
}

impl IndexMut<SessionId> for Sessions {
    fn index_mut(&mut self, id: SessionId) -> &mut Session {
        &mut self.by_id[id]
    }
}
