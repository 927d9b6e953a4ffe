//! This file limits how many sockets may be open, in all and from one address, and how fast they
//! may come.
//!
//! A socket holds a [`Permit`] for as long as it is open, so the limits need no other bookkeeping.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tracing::{error, warn};

use super::now;
use crate::config::{Address, Config, Limits, Peer};
use crate::protocol::Rejection;
use crate::util::rate::Buckets;

/// Descriptors for the standard streams, listeners, the runtime, and metrics scrapes.
const OVERHEAD: usize = 24;
const USUAL_OPEN_FILE_LIMIT: u64 = 1024;

/// The open-file limit, shared out so that no use of it can starve another.
pub struct Admission {
    pub players: Arc<Quota>,
    /// Sockets that linger after a session, so that its last lines arrive.
    pub closing: Arc<Quota>,
    /// Sockets that linger after being turned away.
    pub rejected: Arc<Quota>,
    /// How many sockets the web port may have that have not become a WebSocket.
    pub http_sockets: usize,
    arrivals: Mutex<Buckets<Address>>,
}

/// Raises the process's open-file limit as far as it may, and returns it.
pub fn raise_open_file_limit() -> usize {
    let limit = rlimit::increase_nofile_limit(u64::MAX).unwrap_or_else(|error| {
        warn!(%error, "cannot raise the open-file limit");
        USUAL_OPEN_FILE_LIMIT
    });
    usize::try_from(limit).unwrap_or(usize::MAX)
}

impl Admission {
    pub fn new(Config { limits, web, .. }: &Config, descriptors: usize) -> Self {
        let http_sockets = if web.is_some() { (descriptors / 8).min(1024) } else { 0 };
        let lingering = (descriptors / 16).min(256);
        let room = descriptors.saturating_sub(2 * lingering + http_sockets + OVERHEAD);
        let wanted = limits.max_connections.map_or(room, NonZero::get);
        if room == 0 {
            error!(
                descriptors,
                "the open-file limit leaves room for no player; raise it with ulimit -n"
            );
        } else if wanted > room {
            warn!(
                max_connections = room,
                "the open-file limit allows fewer connections than configured"
            );
        }
        let quota = |total, per_address| {
            Arc::new(Quota { limits: limits.clone(), total, per_address, used: Mutex::default() })
        };
        Self {
            players: quota(wanted.min(room), limits.max_per_address.map_or(0, NonZero::get)),
            closing: quota(lingering, lingering.div_ceil(4)),
            rejected: quota(lingering, lingering.div_ceil(4)),
            http_sockets,
            arrivals: Mutex::new(Buckets::new(now())),
        }
    }

    /// Counts a new connection, and says how long its greeting must wait, if at all.
    pub fn delay_for(&self, peer: Peer) -> Option<Duration> {
        let limits = &self.players.limits;
        self.arrivals.lock().reserve(limits.counted_as(peer)?, limits.connect_rate()?, now())
    }
}

/// A semaphore that also counts by address.
pub struct Quota {
    limits: Limits,
    total: usize,
    per_address: usize,
    used: Mutex<Used>,
}

#[derive(Default)]
struct Used {
    total: usize,
    by_address: HashMap<Address, usize>,
}

/// One place in a [`Quota`], given back when it is dropped.
pub struct Permit {
    quota: Arc<Quota>,
    peer: Peer,
    is_counted: bool,
}

impl Permit {
    pub fn peer(&self) -> Peer {
        self.peer
    }
}

impl Quota {
    pub fn try_acquire(self: &Arc<Self>, peer: Peer) -> Result<Permit, Rejection> {
        self.acquire(peer, true)
    }

    /// A proxy's own address stands for all of its clients, so it is not counted.
    pub fn try_acquire_for_proxy(self: &Arc<Self>, proxy: Peer) -> Result<Permit, Rejection> {
        self.acquire(proxy, false)
    }

    fn acquire(self: &Arc<Self>, peer: Peer, is_counted: bool) -> Result<Permit, Rejection> {
        let mut used = self.used.lock();
        if used.total >= self.total {
            return Err(Rejection::ServerFull);
        }
        if let Some(address) = self.limits.counted_as(peer).filter(|_| is_counted) {
            let count = used.by_address.entry(address).or_default();
            if *count >= self.per_address {
                return Err(Rejection::AddressFull);
            }
            *count += 1;
        }
        used.total += 1;
        Ok(Permit { quota: Arc::clone(self), peer, is_counted })
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut used = self.quota.used.lock();
        used.total -= 1;
        if let Some(address) = self.quota.limits.counted_as(self.peer).filter(|_| self.is_counted)
            && let Entry::Occupied(mut count) = used.by_address.entry(address)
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
    let limits = Limits { max_per_address: NonZero::new(1), ..Limits::default() };
    let Admission { players, .. } =
        Admission::new(&Config { limits: limits.clone(), ..Config::default() }, 100);
    let mut permits = Vec::new();
    for (peer, is_admitted) in [
        ("::ffff:192.0.2.1", true),
        ("::ffff:192.0.2.2", true),
        ("192.0.2.1", false),
        ("2001:db8::1", true),
        ("2001:db8::2", false),
        ("2001:db8:0:1::1", true),
        ("::ffff:127.0.0.1", true),
        ("127.0.0.1", true),
    ] {
        let permit =
            players.try_acquire(limits.peer(std::net::SocketAddr::new(peer.parse().unwrap(), 1)));
        assert_eq!(permit.is_ok(), is_admitted, "{peer}");
        permits.push(permit);
    }
    drop(permits);
    let used = players.used.lock();
    assert_eq!((used.total, used.by_address.len()), (0, 0));
}
