//! One connection, as the hub knows it.

use std::net::IpAddr;
use std::num::NonZeroU64;
use std::sync::Weak;

use super::SuspendedPage;
use super::blocks::Blocks;
use crate::config::{Address, Config, Peer};
use crate::hub::{AccountId, HoldKind, KeyHash, PlayerId, RoomId};
use crate::protocol::{Event, Format, Name, NameKey, TransportKind};
use crate::ui::view::View;

/// A session belongs to one player at a time. `resume`, `login` and `logout` move it to another.
pub struct Session {
    pub(super) player: PlayerId,
    /// The client's IP address, unless it is local.
    pub(super) peer: Option<IpAddr>,
    /// What limits and blocks count it as, or `None` if it is local or exempt.
    pub(super) address: Option<Address>,
    transport: Option<TransportKind>,
    probe: Option<Weak<dyn Probe>>,
    /// Most sessions need none of this, and boxing it saves each of those 5% of its memory.
    pub(super) extras: Option<Box<Extras>>,
    pub format: Format,
    /// The id of the turn that a program has been sent, until the board changes.
    pub turn: Option<NonZeroU64>,
    /// Whether its idle time is running.
    pub is_idling: bool,
    pub hold_kind: HoldKind,
}

#[derive(Default)]
pub(super) struct Extras {
    /// What a WebSocket with `screen on` shows. A terminal keeps its own.
    pub view: Option<Box<View>>,
    pub blocks: Blocks,
    /// The rooms that `games` last listed, for a view to offer.
    listed: Vec<RoomId>,
    /// Whether it can show the full screen.
    has_terminal: bool,
    proved_key: Option<KeyHash>,
    /// The user name that came with that key, if it could be a player's.
    ssh_user: Option<NameKey>,
    /// The account that it last logged in to by key or SSH key, which a resume code is not.
    proved_account: Option<AccountId>,
}

/// Where a session's client is.
pub struct Origin {
    pub peer: Peer,
    pub probe: Weak<dyn Probe>,
    pub client: ClientInfo,
}

/// The transport that a client came by, with what it said of itself there.
pub enum ClientInfo {
    Tcp,
    Ssh(SshClient),
    Web,
}

#[derive(Clone)]
pub struct SshClient {
    /// Any text at all, which is shown to nobody.
    pub user: String,
    /// The SHA-256 fingerprint of a public key that it has signed with.
    pub proved_key: Option<KeyHash>,
    /// Whether it asked for a terminal, and not for a dumb one.
    pub has_terminal: bool,
}

/// Looks ahead on a connection, past the input that has not been handled yet.
pub trait Probe: Send + Sync {
    /// Whether the client has closed its side. This must not block.
    fn has_hung_up(&self) -> bool;
}

impl ClientInfo {
    pub fn transport(&self) -> TransportKind {
        match self {
            Self::Tcp => TransportKind::Tcp,
            Self::Ssh(_) => TransportKind::Ssh,
            Self::Web => TransportKind::Web,
        }
    }

    pub fn ssh(&self) -> Option<&SshClient> {
        if let Self::Ssh(client) = self { Some(client) } else { None }
    }
}

impl Session {
    pub fn new(player: PlayerId, origin: Option<&Origin>, config: &Config) -> Self {
        let peer = origin.map(|origin| origin.peer);
        let transport = origin.map(|origin| origin.client.transport());
        let ssh = origin.and_then(|origin| origin.client.ssh());
        let has_terminal = cfg!(feature = "screen")
            && (config.has_local_terminal || ssh.is_some_and(|ssh| ssh.has_terminal));
        let proved_key = ssh.and_then(|ssh| ssh.proved_key);
        let ssh_user = ssh.and_then(|ssh| Some(Name::parse(&ssh.user).ok()?.key()));
        Self {
            player,
            peer: peer.map(|peer| peer.ip),
            address: peer.and_then(|peer| config.limits.counted_as(peer)),
            transport,
            probe: origin.map(|origin| Weak::clone(&origin.probe)),
            extras: (has_terminal || proved_key.is_some()).then(|| {
                Box::new(Extras { has_terminal, proved_key, ssh_user, ..Extras::default() })
            }),
            format: transport.map_or(Format::Text, TransportKind::first_format),
            turn: None,
            is_idling: false,
            hold_kind: if transport == Some(TransportKind::Web) {
                HoldKind::Room
            } else {
                HoldKind::Game
            },
        }
    }

    /// Where it comes from, and by which transport, unless it is local.
    pub fn origin(&self) -> Option<(IpAddr, TransportKind)> {
        self.peer.zip(self.transport)
    }

    pub fn is_web(&self) -> bool {
        self.transport == Some(TransportKind::Web)
    }

    /// Whether it has text or a view, which a program has no use for.
    pub fn is_person(&self) -> bool {
        self.format == Format::Text || self.view().is_some()
    }

    pub fn view(&self) -> Option<&View> {
        self.extras.as_ref()?.view.as_deref()
    }

    pub fn view_mut(&mut self) -> Option<&mut View> {
        self.extras.as_mut()?.view.as_deref_mut()
    }

    pub fn set_view(&mut self, view: Option<View>) {
        self.extras.get_or_insert_default().view = view.map(Box::new);
    }

    /// Takes note of an event on its way to this session.
    pub(super) fn follow(&mut self, event: &Event) {
        if event.ends_turn() {
            self.turn = None;
        }
        if let Some(view) = self.view_mut() {
            view.follow(event);
        }
    }

    /// Takes on what a page's last session had. Only another page can use its view.
    pub fn inherit(&mut self, kept: SuspendedPage) {
        let (own, old) = (self.extras.get_or_insert_default(), kept.extras);
        (own.blocks, own.listed) = (old.blocks, old.listed);
        if own.view.is_some() && old.view.is_some() {
            (own.view, own.proved_account) = (old.view, old.proved_account);
        }
    }

    pub fn has_terminal(&self) -> bool {
        self.extras.as_ref().is_some_and(|extras| extras.has_terminal)
    }

    pub fn has_hung_up(&self) -> bool {
        self.probe.as_ref().and_then(Weak::upgrade).is_some_and(|probe| probe.has_hung_up())
    }

    pub fn block(&mut self, player: PlayerId, address: Option<Address>) {
        // Blocking one's own address would keep away a whole household or class.
        let address = address.filter(|_| address != self.address);
        self.extras.get_or_insert_default().blocks.add(player, address);
    }

    pub fn set_listed(&mut self, rooms: Vec<RoomId>) {
        self.extras.get_or_insert_default().listed = rooms;
    }

    pub fn listed(&self) -> &[RoomId] {
        self.extras.as_ref().map_or(&[], |extras| &extras.listed)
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

    pub fn has_ssh_user(&self, name: &Name) -> bool {
        self.extras.as_ref().is_some_and(|extras| extras.ssh_user == Some(name.key()))
    }
}
