//! Each player's connection, and the events on their way to it.

use std::mem;
use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroU64;
use std::sync::Weak;
use std::time::Instant;

use ipnet::IpNet;

use super::{Player, PlayerId, Players};
use crate::config::{Address, Config};
use crate::hub::{AccountId, KeyHash};
use crate::protocol::{Event, Farewell, Format, Notice, Refusal, Settings, Status, Switch};

const MAX_BLOCKED: usize = 8;

slotmap::new_key_type! {
    /// Carries a generation, so the id of a session that has closed never finds another.
    pub struct SessionId;
}

/// One connection. It is bound to one player at a time.
pub struct Session {
    player: PlayerId,
    /// Only the network has one.
    pub peer: Option<IpAddr>,
    /// What limits and blocks count it as, or `None` if it is local or exempt.
    address: Option<Address>,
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
    /// It can show the full screen.
    has_terminal: bool,
    proved_key: Option<KeyHash>,
    /// The account that it last logged in to by key or SSH key, which a resume code is not.
    proved_account: Option<AccountId>,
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
    /// It asked for a terminal, and not for a dumb one.
    pub has_terminal: bool,
}

/// Looks ahead on a connection, past the input that has not been handled yet.
pub trait Probe: Send + Sync {
    /// Whether the client has closed its side. This must not block.
    fn has_hung_up(&self) -> bool;
}

impl Session {
    pub fn block(&mut self, player: PlayerId, address: Option<Address>) {
        // Blocking one's own address would keep away a whole household or class.
        let address = address.filter(|_| address != self.address);
        let blocked = &mut self.extras.get_or_insert_default().blocked;
        // Someone who is blocked again from a new address stays blocked at the old one.
        blocked.retain(|&earlier| earlier != (player, address));
        blocked.push((player, address));
        blocked.drain(..blocked.len().saturating_sub(MAX_BLOCKED));
    }

    fn blocks(&self, player: PlayerId, address: Option<Address>) -> bool {
        let mut blocked = self.extras.iter().flat_map(|extras| &extras.blocked);
        blocked.any(|&(other, at)| other == player || (at.is_some() && at == address))
    }

    pub fn set_proved_account(&mut self, account: Option<AccountId>) {
        self.extras.get_or_insert_default().proved_account = account;
    }

    pub fn proved_account(&self) -> Option<AccountId> {
        self.extras.as_ref()?.proved_account
    }

    pub fn proved_key(&self) -> Option<KeyHash> {
        self.extras.as_ref()?.proved_key
    }
}

impl Players {
    /// Adds a guest, with a session.
    pub fn admit(
        &mut self,
        from: Option<&Origin>,
        config: &Config,
        now: Instant,
    ) -> (PlayerId, SessionId) {
        let id = self.add_guest(config, now);
        let peer = from.map(|from| from.peer.ip());
        let ssh = from.and_then(|from| from.ssh.as_ref());
        let has_ssh_terminal = ssh.is_some_and(|ssh| ssh.has_terminal);
        if has_ssh_terminal {
            self[id].settings.color = Switch::On;
        }
        let has_terminal =
            cfg!(feature = "screen") && (has_ssh_terminal || config.has_local_terminal);
        let proved_key = ssh.and_then(|ssh| ssh.proved_key);
        let session = self.sessions.insert(Session {
            player: id,
            peer,
            address: peer.and_then(|peer| config.limits.counted_as(peer)),
            is_ssh: ssh.is_some(),
            probe: from.map(|from| Weak::clone(&from.probe)),
            extras: (has_terminal || proved_key.is_some())
                .then(|| Box::new(Extras { has_terminal, proved_key, ..Extras::default() })),
            format: Format::Text,
            turn: None,
            is_idling: false,
            is_touched: false,
        });
        self[id].session = Some(session);
        self.send_settings(id);
        (id, session)
    }

    /// Moves a session to a player who has none, and leaves `from` away.
    pub fn move_session(&mut self, from: PlayerId, to: PlayerId) {
        self[to].session = self.unbind(from);
        self.last_peers.remove(&to);
        if let Some(session) = self.session_mut(to) {
            session.player = to;
        }
        self.send_settings(to);
    }

    /// A player keeps their choice of screen for a terminal, but other sessions do not hear of it.
    pub fn send_settings(&mut self, id: PlayerId) {
        let screen = self[id].settings.screen.filter(|_| self.has_terminal(id));
        self.tell(id, Event::Settings(Settings { screen, ..self[id].settings }));
    }

    pub fn has_terminal(&self, id: PlayerId) -> bool {
        self.session(id)
            .and_then(|session| session.extras.as_ref())
            .is_some_and(|extras| extras.has_terminal)
    }

    /// Leaves the player away, and returns the session that they had.
    pub fn close_session(&mut self, id: PlayerId, farewell: Farewell) -> Option<SessionId> {
        let session = self.unbind(id)?;
        self.sessions.remove(session);
        self.events.push_back((session, Event::Closed(farewell)));
        Some(session)
    }

    fn unbind(&mut self, id: PlayerId) -> Option<SessionId> {
        let session = self[id].session.take()?;
        self.last_peers.extend(self.sessions[session].peer.map(|peer| (id, peer)));
        self.touch(id);
        Some(session)
    }

    /// Where a player is connected from, or was before they were cut off.
    pub fn peer(&self, id: PlayerId) -> Option<IpAddr> {
        self.session(id).map_or_else(|| self.last_peers.get(&id).copied(), |session| session.peer)
    }

    /// Everyone who is connected from a network, or was before they were cut off.
    pub fn in_network(&self, network: IpNet) -> Vec<PlayerId> {
        let is_inside = |&id: &PlayerId| self.peer(id).is_some_and(|peer| network.contains(&peer));
        self.by_id.keys().filter(is_inside).collect()
    }

    /// Whom a session is bound to, unless it has closed.
    pub fn of_session(&self, session: SessionId) -> Option<PlayerId> {
        self.sessions.get(session).map(|session| session.player)
    }

    pub fn connected(&self) -> usize {
        self.sessions.len()
    }

    pub fn session(&self, id: PlayerId) -> Option<&Session> {
        Some(&self.sessions[self[id].session?])
    }

    pub fn session_mut(&mut self, id: PlayerId) -> Option<&mut Session> {
        Some(&mut self.sessions[self.by_id[id].session?])
    }

    /// `None` if the player is away, or the rules that go by address skip them.
    pub fn address(&self, id: PlayerId) -> Option<Address> {
        self.session(id)?.address
    }

    pub fn format(&self, id: PlayerId) -> Option<Format> {
        self.session(id).map(|session| session.format)
    }

    pub fn has_hung_up(&self, id: PlayerId) -> bool {
        self.session(id).is_none_or(|session| {
            let probe = session.probe.as_ref().and_then(Weak::upgrade);
            probe.is_some_and(|probe| probe.has_hung_up())
        })
    }

    pub fn blocks(&self, id: PlayerId, other: PlayerId) -> bool {
        self.session(id).is_some_and(|session| session.blocks(other, None))
    }

    /// Whether either has blocked the other, or the other's address.
    pub fn are_kept_apart(&self, a: PlayerId, b: PlayerId) -> bool {
        let (Some(first), Some(second)) = (self.session(a), self.session(b)) else { return false };
        first.blocks(b, second.address) || second.blocks(a, first.address)
    }

    /// Refuses chat that would not reach `to`.
    pub fn require_listener(&self, id: PlayerId, to: PlayerId) -> Result<(), Refusal> {
        if self[to].is_away() {
            Err(Refusal::ChatAway(self.name(to)))
        } else if self[to].settings.chat == Switch::Off || self.blocks(to, id) {
            Err(Refusal::ChatOff(self.name(to)))
        } else {
            Ok(())
        }
    }

    /// Sends a player an event, and later their status, unless they are away.
    pub fn tell(&mut self, id: PlayerId, event: impl Into<Event>) {
        if let Some(session) = self[id].session {
            let event = event.into();
            if event.ends_turn() {
                self.sessions[session].turn = None;
            }
            self.events.push_back((session, event));
        }
        self.touch(id);
    }

    /// Tells a new session something, ahead of any game that it has come back to.
    pub fn tell_after_greeting(&mut self, session: SessionId, notice: Notice) {
        let greeting = self.events.iter().rposition(|(to, event)| {
            *to == session
                && matches!(event, Event::Notice(Notice::Welcome(_) | Notice::WelcomeBack(_)))
        });
        let place = greeting.map_or(self.events.len(), |greeting| greeting + 1);
        self.events.insert(place, (session, notice.into()));
    }

    /// Notes that something has happened to a player, so that the step ends with a look at them.
    pub fn touch(&mut self, id: PlayerId) {
        let Some(session) = self[id].session else { return self.touched_absentees.push(id) };
        if !mem::replace(&mut self.sessions[session].is_touched, true) {
            self.touched.push_back(session);
        }
    }

    /// Idle time starts again with the player's next status.
    pub fn restart_idle_time(&mut self, id: PlayerId) {
        if let Some(session) = self.session_mut(id) {
            session.is_idling = false;
        }
        self.touch(id);
    }

    /// Whose session this is, if its idle time is running.
    pub fn idler(&self, session: SessionId) -> Option<PlayerId> {
        self.sessions.get(session).filter(|own| own.is_idling).map(|own| own.player)
    }

    pub fn next_touched_absentee(&mut self) -> Option<PlayerId> {
        let mut touched = std::iter::from_fn(|| self.touched_absentees.pop());
        touched.find(|&id| self.by_id.get(id).is_some_and(Player::is_away))
    }

    pub fn next_touched(&mut self) -> Option<(SessionId, PlayerId)> {
        let mut touched = std::iter::from_fn(|| self.touched.pop_front());
        touched.find_map(|session| Some((session, self.sessions.get(session)?.player)))
    }

    /// Ends a step for a session, with no status if its answer has to wait.
    pub fn send_status(&mut self, session: SessionId, status: Option<Status>) {
        self.sessions[session].is_touched = false;
        if let Some(status) = status {
            self.events.push_back((session, Event::Status(status)));
        }
    }

    pub fn next_event(&mut self) -> Option<(SessionId, Event)> {
        self.events.pop_front()
    }
}
