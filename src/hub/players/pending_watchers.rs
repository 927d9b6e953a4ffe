//! Who waits to watch a room or a tournament that is not open, found by its name.

use std::collections::BTreeMap;

use super::PlayerId;
use crate::protocol::{NameKey, Watched};

/// A room and a tournament may have the same name.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Room(NameKey),
    Tournament(NameKey),
}

#[derive(Default)]
pub struct PendingWatchers(BTreeMap<Key, Vec<PlayerId>>);

impl PendingWatchers {
    pub fn of(&self, watched: &Watched) -> &[PlayerId] {
        self.0.get(&watched.into()).map_or(&[], Vec::as_slice)
    }

    pub(super) fn add(&mut self, id: PlayerId, watched: &Watched) {
        self.0.entry(watched.into()).or_default().push(id);
    }

    pub(super) fn remove(&mut self, id: PlayerId, watched: &Watched) {
        let key = watched.into();
        let Some(players) = self.0.get_mut(&key) else { return };
        players.retain(|&other| other != id);
        if players.is_empty() {
            self.0.remove(&key);
        }
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.0.values().map(Vec::len).sum()
    }
}

impl From<&Watched> for Key {
    fn from(watched: &Watched) -> Self {
        match watched {
            Watched::Room(name) => Self::Room(name.key()),
            Watched::Tournament(name) => Self::Tournament(name.key()),
        }
    }
}
