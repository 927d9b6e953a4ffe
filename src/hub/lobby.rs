//! Who is looking for an opponent.

use std::collections::{BTreeMap, BTreeSet};

use super::PlayerId;
use super::room::RoomKind;
use crate::protocol::{Name, NameKey};

/// A second arrival is paired at once, so no queue is ever longer than one.
#[derive(Default)]
pub struct Lobby {
    /// By room name. Whoever waits for a stranger is under `None`.
    waiting: BTreeMap<Option<NameKey>, PlayerId>,
    /// Players who settled for the computer, and have not yet heard of anyone else.
    standby: BTreeSet<PlayerId>,
}

impl Lobby {
    pub fn waiting_for(&self, kind: &RoomKind) -> Option<PlayerId> {
        self.waiting.get(&key(kind)).copied()
    }

    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    /// Starts a wait, and returns a player on standby who should hear of it.
    pub fn enter(&mut self, id: PlayerId, kind: &RoomKind) -> Option<PlayerId> {
        self.waiting.insert(key(kind), id);
        if *kind == RoomKind::Strangers { self.standby.pop_first() } else { None }
    }

    pub fn withdraw(&mut self, id: PlayerId, kind: &RoomKind) {
        let key = key(kind);
        if self.waiting.get(&key) == Some(&id) {
            self.waiting.remove(&key);
        }
    }

    pub fn stand_by(&mut self, id: PlayerId) {
        self.standby.insert(id);
    }

    pub fn stand_down(&mut self, id: PlayerId) {
        self.standby.remove(&id);
    }

    #[cfg(test)]
    pub fn standby(&self) -> impl Iterator<Item = PlayerId> {
        self.standby.iter().copied()
    }
}

fn key(kind: &RoomKind) -> Option<NameKey> {
    kind.name().map(Name::key)
}
