//! How many connections are let in, and how fast each may type.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::{IpAddr, Ipv6Addr};
use std::time::{Duration, Instant};

use ipnet::IpNet;
use tracing::warn;

use crate::hub::{Pace, Rate};
use crate::protocol::Message;

const LINE_BURST: u32 = 200;

/// Zero turns a limit off.
#[derive(Clone, Debug)]
pub struct Limits {
    pub lines_per_second: u32,
    pub max_connections: usize,
    pub max_per_address: usize,
    /// Networks that the line rate and the per-address limit skip.
    pub exempt: Vec<IpNet>,
}

impl Limits {
    /// A fresh pace for `peer`, if the line rate applies to it.
    pub fn line_pace(&self, peer: IpAddr, now: Instant) -> Option<Pace> {
        (self.lines_per_second > 0 && !self.is_exempt(peer)).then(|| Pace::new(now))
    }

    pub fn line_rate(&self) -> Rate {
        let interval = Duration::from_secs(1).checked_div(self.lines_per_second);
        Rate { interval: interval.unwrap_or_default(), burst: LINE_BURST }
    }

    /// The address that a peer is counted under, if it is counted. One IPv6 customer
    /// has a whole /64.
    fn counted_as(&self, peer: IpAddr) -> Option<IpAddr> {
        let address = match peer.to_canonical() {
            IpAddr::V6(v6) => Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into(),
            v4 @ IpAddr::V4(_) => v4,
        };
        (self.max_per_address > 0 && !self.is_exempt(peer)).then_some(address)
    }

    fn is_exempt(&self, peer: IpAddr) -> bool {
        self.exempt.iter().any(|network| network.contains(&peer.to_canonical()))
    }
}

/// How the open-file limit is shared out.
#[derive(Clone, Copy, Debug)]
pub struct Descriptors {
    pub for_players: usize,
    /// For sockets being refused, and as many again for sockets being closed.
    pub per_allowance: usize,
}

impl Descriptors {
    /// Standard streams, listeners, the runtime's own, and metrics scrapes.
    const OVERHEAD: usize = 24;
    const USUAL_LIMIT: u64 = 1024;

    /// Raises the open-file limit to its maximum, and divides it.
    pub fn claim() -> Self {
        let limit = rlimit::increase_nofile_limit(u64::MAX).unwrap_or_else(|error| {
            warn!(%error, "cannot raise the open-file limit");
            Self::USUAL_LIMIT
        });
        let limit = usize::try_from(limit).unwrap_or(usize::MAX);
        let per_allowance = (limit / 16).min(256);
        Self {
            for_players: limit.saturating_sub(2 * per_allowance + Self::OVERHEAD),
            per_allowance,
        }
    }
}

/// Why a connection is turned away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Crowding {
    ServerFull,
    AddressFull,
}

impl From<Crowding> for Message {
    fn from(crowding: Crowding) -> Self {
        match crowding {
            Crowding::ServerFull => Self::ServerFull,
            Crowding::AddressFull => Self::AddressFull,
        }
    }
}

/// Counts connections in and out.
pub struct Gate {
    limits: Limits,
    capacity: usize,
    by_address: HashMap<IpAddr, usize>,
}

impl Gate {
    pub fn new(limits: Limits, descriptors: usize) -> Self {
        if limits.max_connections > descriptors {
            warn!(
                max_connections = descriptors,
                "the open-file limit allows fewer connections than configured"
            );
        }
        let capacity = match limits.max_connections {
            0 => descriptors,
            wanted => wanted.min(descriptors),
        };
        Self { limits, capacity, by_address: HashMap::new() }
    }

    /// Lets `peer` in beside the `population` that is already there.
    pub fn enter(&mut self, peer: IpAddr, population: usize) -> Result<(), Crowding> {
        if population >= self.capacity {
            return Err(Crowding::ServerFull);
        }
        if let Some(address) = self.limits.counted_as(peer) {
            let count = self.by_address.entry(address).or_default();
            if *count >= self.limits.max_per_address {
                return Err(Crowding::AddressFull);
            }
            *count += 1;
        }
        Ok(())
    }

    pub fn exit(&mut self, peer: IpAddr) {
        if let Some(address) = self.limits.counted_as(peer)
            && let Entry::Occupied(mut count) = self.by_address.entry(address)
        {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }
}

#[test]
fn an_address_is_one_ipv4_host_or_one_ipv6_network() {
    let limits = Limits {
        lines_per_second: 20,
        max_connections: 0,
        max_per_address: 1,
        exempt: vec!["127.0.0.0/8".parse().unwrap()],
    };
    let mut gate = Gate::new(limits, 100);
    let arrivals = [
        ("::ffff:192.0.2.1", true),
        ("::ffff:192.0.2.2", true),
        ("192.0.2.1", false),
        ("2001:db8::1", true),
        ("2001:db8::2", false),
        ("2001:db8:0:1::1", true),
        ("::ffff:127.0.0.1", true),
        ("127.0.0.1", true),
    ];
    for (peer, admitted) in arrivals {
        assert_eq!(gate.enter(peer.parse().unwrap(), 0).is_ok(), admitted, "{peer}");
    }
    for (peer, _) in arrivals.into_iter().filter(|&(_, admitted)| admitted) {
        gate.exit(peer.parse().unwrap());
    }
    assert!(gate.by_address.is_empty());
}
