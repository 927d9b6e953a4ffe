//! Everything about a server that can be chosen, and its default.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::sync::Arc;
use std::time::Duration;

use ipnet::IpNet;

use crate::protocol::{Program, Settings, SshAddress, WebAddress};
use crate::util::rate::Rate;

const LOOPBACK: [IpNet; 2] = [
    IpNet::new_assert(IpAddr::V4(Ipv4Addr::new(127, 0, 0, 0)), 8),
    IpNet::new_assert(IpAddr::V6(Ipv6Addr::LOCALHOST), 128),
];

/// How a server behaves: its limits, its timings, and what new players start with.
///
/// The default is `tictactoe serve` with no flags; [`Config::from_flags`] makes any other.
#[derive(Clone, Debug, Default)]
pub struct Config {
    pub(crate) program: Program,
    /// What each player starts with.
    pub(crate) settings: Settings,
    /// Seeds the computer's choices against each player, so that their games can be repeated.
    pub(crate) seed: Option<u64>,
    pub(crate) timing: Timing,
    pub(crate) limits: Limits,
    /// What the operator tells everyone who arrives.
    pub(crate) motd: Option<String>,
    /// Where an invitation tells a friend to `ssh` to.
    pub(crate) public_ssh: Option<Arc<SshAddress>>,
    /// Where an invitation sends a friend's browser.
    pub(crate) public_web: Option<WebAddress>,
    pub(crate) web: Option<Web>,
    /// The one local player is at a terminal that can show the full screen.
    pub(crate) has_local_terminal: bool,
    /// Networks whose connections begin with a PROXY header.
    pub(crate) proxies: Vec<IpNet>,
}

impl Config {
    /// Whether `network` has a listed proxy in it, or this machine, where a tunnel would end.
    pub(crate) fn may_have_proxy_in(&self, network: IpNet) -> bool {
        let forwarders = self.web.iter().flat_map(|web| &web.forwarders);
        let mut proxies = LOOPBACK.iter().chain(&self.proxies).chain(forwarders);
        proxies.any(|proxy| proxy.contains(&network) || network.contains(proxy))
    }
}

/// What is known of the web port, once it is open.
#[derive(Clone, Debug)]
pub struct Web {
    pub port: u16,
    /// The page, as another device on the same network reaches it.
    pub nearby: WebAddress,
    /// Networks whose `X-Forwarded-For` is believed.
    pub forwarders: Vec<IpNet>,
}

/// How long things may take.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// For a stranger to come. `None` brings the computer at once.
    pub wait: Option<Duration>,
    /// For a move between strangers. `None` is no clock.
    pub turn: Option<Duration>,
    /// For a player who was cut off to come back. `None` holds no seat.
    pub resume: Option<Duration>,
    /// For a player to type something. `None` is no limit.
    pub idle: Option<Duration>,
    /// For running games to finish at shutdown. `None` ends them at once.
    pub drain: Option<Duration>,
}

impl Timing {
    /// For one local player, whom nothing hurries.
    pub const UNHURRIED: Self =
        Self { wait: None, turn: None, resume: None, idle: None, drain: None };
}

impl Default for Timing {
    fn default() -> Self {
        let seconds = |count| Some(Duration::from_secs(count));
        Self {
            wait: seconds(20),
            turn: seconds(2 * 60),
            resume: seconds(60),
            idle: seconds(30 * 60),
            drain: seconds(30),
        }
    }
}

/// How much clients may take. `None` is no limit.
#[derive(Clone, Debug)]
pub struct Limits {
    pub lines_per_second: Option<NonZeroU32>,
    /// From one address.
    pub connects_per_second: Option<NonZeroU32>,
    pub max_connections: Option<NonZeroUsize>,
    pub max_per_address: Option<NonZeroUsize>,
    pub max_registered: Option<NonZeroUsize>,
    /// Networks that skip the line rate and the rules that go by address.
    pub exempt: Vec<IpNet>,
}

impl Limits {
    pub fn line_rate(&self) -> Option<Rate> {
        self.lines_per_second.map(|count| Rate::per_second(count, 200))
    }

    pub fn connect_rate(&self) -> Option<Rate> {
        self.connects_per_second.map(|count| Rate::per_second(count, 128))
    }

    /// The page has about twenty files, and may be loaded as often as a client may connect.
    pub fn request_rate(&self) -> Option<Rate> {
        let rate = self.connect_rate()?;
        Some(Rate { interval: rate.interval / 20, burst: rate.burst * 20 })
    }

    pub fn is_exempt(&self, peer: IpAddr) -> bool {
        self.exempt.iter().any(|network| network.contains(&peer))
    }

    /// A listener for both IP versions reports an IPv4 client as `::ffff:a.b.c.d`, which this undoes.
    pub fn peer(&self, socket: SocketAddr) -> Peer {
        let ip = socket.ip().to_canonical();
        Peer { ip, port: socket.port(), is_exempt: self.is_exempt(ip) }
    }

    /// The address that `peer` is counted under, unless the rules by address skip it.
    pub fn counted_as(&self, peer: Peer) -> Option<Address> {
        if self.max_per_address.is_none() || peer.is_exempt {
            return None;
        }
        // No /64 in use starts with 32 zero bits, so none is taken for an IPv4 address. None is
        // all ones either, so `!bits` is not zero, and an `Option<Address>` fits in 8 bytes.
        let bits = match peer.ip {
            IpAddr::V4(v4) => v4.to_bits().into(),
            IpAddr::V6(v6) => (v6.to_bits() >> 64) as u64,
        };
        NonZeroU64::new(!bits).map(Address)
    }
}

/// The other end of a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Peer {
    pub ip: IpAddr,
    pub port: u16,
    /// Whether it skips the line rate and the rules that go by address.
    pub is_exempt: bool,
}

impl fmt::Display for Peer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        SocketAddr::new(self.ip, self.port).fmt(f)
    }
}

/// One IPv4 address, or one IPv6 /64, which is what a single customer gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address(NonZeroU64);

impl Default for Limits {
    fn default() -> Self {
        Self {
            lines_per_second: NonZeroU32::new(20),
            connects_per_second: NonZeroU32::new(5),
            max_connections: NonZeroUsize::new(10_000),
            max_per_address: NonZeroUsize::new(64),
            max_registered: NonZeroUsize::new(100_000),
            exempt: LOOPBACK.into(),
        }
    }
}
