//! How many connections are let in, and how fast each may type.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use tracing::warn;

use crate::config::Limits;
use crate::protocol::Rejection;
use crate::rate::{Bucket, Rate};

const LINE_BURST: u32 = 200;

impl Limits {
    /// A fresh pace for `peer`, if the line rate applies to it.
    pub fn line_pace(&self, peer: IpAddr, now: Instant) -> Option<Bucket> {
        (self.lines_per_second.is_some() && !self.is_exempt(peer)).then(|| Bucket::full(now))
    }

    pub fn line_rate(&self) -> Rate {
        let interval = Duration::from_secs(1)
            .checked_div(self.lines_per_second.map_or(0, std::num::NonZero::get));
        Rate { interval: interval.unwrap_or_default(), burst: LINE_BURST }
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

/// Counts connections in and out.
pub struct Gate {
    limits: Limits,
    capacity: usize,
    by_address: HashMap<IpAddr, usize>,
}

impl Gate {
    pub fn new(limits: Limits, descriptors: usize) -> Self {
        if limits.max_connections.is_some_and(|wanted| wanted.get() > descriptors) {
            warn!(
                max_connections = descriptors,
                "the open-file limit allows fewer connections than configured"
            );
        }
        let capacity =
            limits.max_connections.map_or(descriptors, |wanted| wanted.get().min(descriptors));
        Self { limits, capacity, by_address: HashMap::new() }
    }

    /// Lets `peer` in beside the `population` that is already there.
    pub fn enter(&mut self, peer: IpAddr, population: usize) -> Result<(), Rejection> {
        if population >= self.capacity {
            return Err(Rejection::ServerFull);
        }
        if let Some(address) = self.limits.counted_as(peer) {
            let count = self.by_address.entry(address).or_default();
            if self.limits.max_per_address.is_some_and(|most| *count >= most.get()) {
                return Err(Rejection::AddressFull);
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
    let limits = Limits { max_per_address: std::num::NonZero::new(1), ..Limits::default() };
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
