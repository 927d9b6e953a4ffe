//! A store in memory, from which the simulation restarts.

use std::collections::BTreeMap;
use std::time::{Instant, SystemTime};

use crate::game::Score;
use crate::hub::{Account, AccountId, Hub, Saved, SavedRoom};

#[derive(Default)]
pub struct Store {
    accounts: BTreeMap<AccountId, Account>,
    tallies: BTreeMap<[AccountId; 2], Score>,
    rooms: BTreeMap<u64, SavedRoom>,
    pub games: usize,
}

impl Store {
    /// Saves the hub's changes, which must leave this an exact copy of what it keeps.
    pub fn save(&mut self, hub: &mut Hub, now: Instant) {
        let changes = hub.poll_changes(now, SystemTime::UNIX_EPOCH);
        if changes.replaces_rooms {
            self.rooms.clear();
        }
        apply(&mut self.accounts, changes.accounts);
        apply(&mut self.tallies, changes.tallies);
        apply(&mut self.rooms, changes.rooms);
        self.games += changes.games.len();
        self.assert_matches(hub);
    }

    pub fn load(&self) -> Saved {
        Saved {
            accounts: self.accounts.clone().into_iter().collect(),
            tallies: self.tallies.clone().into_iter().collect(),
            rooms: self.rooms.values().cloned().collect(),
            ..Saved::default()
        }
    }

    /// With the rooms equal, no game that has finished is still saved as running.
    pub fn assert_matches(&self, hub: &Hub) {
        let accounts = hub.records.accounts.iter().map(|(id, account)| (id, account.clone()));
        assert_eq!(self.accounts, accounts.collect());

        let ids = || self.accounts.keys().copied();
        let pairs = ids().flat_map(|a| ids().filter(move |&b| a < b).map(move |b| [a, b]));
        let tallies = pairs.filter_map(|[a, b]| Some(([a, b], hub.records.tallies.get(a, b)?)));
        assert_eq!(self.tallies, tallies.collect());

        let running: Vec<_> =
            hub.rooms.ids().into_iter().filter_map(|id| hub.saved_room(id)).collect();
        assert_eq!(running.len(), self.rooms.len());
        assert!(self.rooms.values().all(|room| running.contains(room)), "{running:?}");
    }
}

fn apply<K: Ord, V>(table: &mut BTreeMap<K, V>, changes: Vec<(K, Option<V>)>) {
    for (key, value) in changes {
        match value {
            Some(value) => table.insert(key, value),
            None => table.remove(&key),
        };
    }
}
