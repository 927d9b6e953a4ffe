//! The networks that the operator has shut out, and until when.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::SystemTime;
use std::{iter, mem};

use ipnet::IpNet;

const MAX_BANS: usize = 10_000;

#[derive(Default)]
pub struct Bans {
    until: BTreeMap<IpNet, SystemTime>,
    /// They have changed since a store last asked.
    is_unsaved: bool,
}

impl Bans {
    /// Says whether there was room. Bans that have run out go now.
    pub fn add(&mut self, network: IpNet, until: SystemTime, today: SystemTime) -> bool {
        self.until.retain(|_, until| *until > today);
        let has_room = self.until.len() < MAX_BANS || self.until.contains_key(&network);
        self.until.extend(has_room.then_some((network, until)));
        self.is_unsaved = true;
        has_room
    }

    /// Says whether there was such a ban.
    pub fn lift(&mut self, network: IpNet) -> bool {
        self.is_unsaved = true;
        self.until.remove(&network).is_some()
    }

    pub fn covers(&self, peer: IpAddr, today: SystemTime) -> bool {
        let mut networks = iter::successors(Some(IpNet::from(peer)), IpNet::supernet);
        !self.until.is_empty() && networks.any(|network| self.until.get(&network) > Some(&today))
    }

    /// All of them, if any has changed since a store last asked.
    pub fn take_changes(&mut self, today: SystemTime) -> Option<Vec<(IpNet, SystemTime)>> {
        mem::take(&mut self.is_unsaved).then(|| self.in_force(today))
    }

    pub fn in_force(&self, today: SystemTime) -> Vec<(IpNet, SystemTime)> {
        self.until.clone().into_iter().filter(|&(_, until)| until > today).collect()
    }
}

impl FromIterator<(IpNet, SystemTime)> for Bans {
    fn from_iter<I: IntoIterator<Item = (IpNet, SystemTime)>>(bans: I) -> Self {
        Self { until: bans.into_iter().collect(), is_unsaved: false }
    }
}

#[test]
fn a_ban_covers_its_network_until_its_time() {
    let at = |seconds| SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(seconds);
    let bans = ["192.0.2.0/25", "2001:db8::/64"].map(|network| (network.parse().unwrap(), at(10)));
    let bans = Bans::from_iter(bans);
    for (peer, seconds, is_covered) in [
        ("192.0.2.127", 9, true),
        ("192.0.2.127", 10, false),
        ("192.0.2.128", 0, false),
        ("2001:db8::7", 0, true),
        ("2001:db8:0:1::7", 0, false),
    ] {
        assert_eq!(bans.covers(peer.parse().unwrap(), at(seconds)), is_covered, "{peer}");
    }
}
