//! The networks and the names that the operator has shut out, and until when.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::SystemTime;
use std::{iter, mem};

use ipnet::IpNet;

use super::name_index::NameIndex;
use crate::protocol::admin::{Ban, Target};
use crate::protocol::{Name, Refusal};

/// The limit for networks, and separately for names.
const MAX_BANS: usize = 10_000;

/// A ban that has run out stays here, with no effect, until the next is added.
#[derive(Default)]
pub struct Bans {
    networks: BTreeMap<IpNet, SystemTime>,
    /// Kept apart from the accounts, because a ban outlasts the account that had the name.
    names: NameIndex<SystemTime>,
    /// Whether the bans have changed since a store last asked.
    is_unsaved: bool,
}

impl Bans {
    pub fn has_room_for(&self, target: &Target, wall_time: SystemTime) -> bool {
        let count = match target {
            Target::Network(_) => {
                self.networks.values().filter(|&&until| until > wall_time).count()
            }
            Target::Name(_) => self.names(wall_time).count(),
        };
        count < MAX_BANS || self.end_of(target, wall_time).is_some()
    }

    /// Takes the place of any ban on the same target.
    pub fn add(&mut self, ban: Ban, wall_time: SystemTime) {
        self.networks.retain(|_, until| *until > wall_time);
        let over = self.names.iter().filter(|&&(_, until)| until <= wall_time);
        for (name, _) in over.cloned().collect::<Vec<_>>() {
            self.names.remove(&name);
        }
        self.insert(ban);
        self.is_unsaved = true;
    }

    /// Leaves no trace of a ban on `target`, even of one that has run out.
    pub fn lift(&mut self, target: &Target) {
        match target {
            Target::Network(network) => _ = self.networks.remove(network),
            Target::Name(name) => self.names.remove(name),
        }
        self.is_unsaved = true;
    }

    /// The end of the ban that is in force on this very network or name, if any.
    pub fn end_of(&self, target: &Target, wall_time: SystemTime) -> Option<SystemTime> {
        let until = match target {
            Target::Network(network) => self.networks.get(network).copied(),
            Target::Name(name) => self.names.get(name),
        };
        until.filter(|&until| until > wall_time)
    }

    /// Of the bans that cover all of `network`, the one that lasts longest.
    pub fn covering(&self, network: IpNet, wall_time: SystemTime) -> Option<Ban> {
        let targets = iter::successors(Some(network), IpNet::supernet).map(Target::Network);
        let bans = targets
            .filter_map(|target| Some(Ban { until: self.end_of(&target, wall_time)?, target }));
        bans.max_by_key(|ban| ban.until)
    }

    pub fn on_a_network_until(&self, until: SystemTime) -> Option<Ban> {
        let (&network, _) = self.networks.iter().find(|&(_, &own)| own == until)?;
        Some(Ban { target: Target::Network(network), until })
    }

    pub fn covers(&self, peer: IpAddr, wall_time: SystemTime) -> bool {
        !self.networks.is_empty() && self.covering(peer.into(), wall_time).is_some()
    }

    /// Refuses a name that is, or looks like, one that is banned.
    pub fn require_allowed(&self, name: &Name, wall_time: SystemTime) -> Result<(), Refusal> {
        let ban = self.names.find_double(name, |&until| until > wall_time);
        ban.map_or(Ok(()), |_| Err(Refusal::NameBanned))
    }

    /// The names that are banned.
    pub fn names(&self, wall_time: SystemTime) -> impl Iterator<Item = &Name> {
        self.names.iter().filter(move |&&(_, until)| until > wall_time).map(|(name, _)| name)
    }

    /// All of them, if any has changed since a store last asked.
    pub fn take_changes(&mut self, wall_time: SystemTime) -> Option<Vec<Ban>> {
        mem::take(&mut self.is_unsaved).then(|| self.in_force(wall_time))
    }

    /// The networks in order, and then the names.
    pub fn in_force(&self, wall_time: SystemTime) -> Vec<Ban> {
        let networks =
            self.networks.iter().map(|(&network, &until)| (Target::Network(network), until));
        let names = self.names.iter().map(|(name, until)| (Target::Name(name.clone()), *until));
        let bans = networks.chain(names).map(|(target, until)| Ban { target, until });
        bans.filter(|ban| ban.until > wall_time).collect()
    }

    fn insert(&mut self, Ban { target, until }: Ban) {
        match target {
            Target::Network(network) => _ = self.networks.insert(network, until),
            Target::Name(name) => self.names.insert(&name, until),
        }
    }
}

impl FromIterator<Ban> for Bans {
    fn from_iter<I: IntoIterator<Item = Ban>>(saved: I) -> Self {
        let mut bans = Self::default();
        for ban in saved {
            bans.insert(ban);
        }
        bans
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn at(seconds: u64) -> SystemTime {
        SystemTime::UNIX_EPOCH + Duration::from_secs(seconds)
    }

    fn ban(target: &str, until: u64) -> Ban {
        Ban { target: Target::parse(target).unwrap(), until: at(until) }
    }

    #[test]
    fn a_ban_covers_its_network_until_its_time() {
        let bans = Bans::from_iter([ban("192.0.2.0/25", 10), ban("2001:db8::/64", 10)]);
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

    #[test]
    fn a_ban_covers_its_name_and_the_doubles_of_it_until_its_time() {
        let bans = Bans::from_iter([ban("a1", 5), ban("al", 10)]);
        for (name, seconds, is_allowed) in [
            ("AL", 9, false),
            ("AL", 10, true),
            ("a1", 5, true),
            ("\u{430}l", 9, false),
            ("\u{430}l", 10, true),
        ] {
            let verdict = bans.require_allowed(&Name::parse(name).unwrap(), at(seconds));
            assert_eq!(verdict.is_ok(), is_allowed, "{name} at {seconds}");
        }
    }

    #[test]
    fn names_have_a_bound_of_their_own_and_make_room_as_they_run_out() {
        let mut bans: Bans = (0..MAX_BANS).map(|number| ban(&format!("n{number}"), 10)).collect();
        let has_room = |target, seconds| bans.has_room_for(&ban(target, 0).target, at(seconds));
        assert!(!has_room("ada", 9));
        assert!(has_room("n7", 9) && has_room("192.0.2.7", 9) && has_room("ada", 10));
        bans.add(ban("ada", 20), at(10));
        assert_eq!(bans.names.len(), 1);
    }
}
