//! Every room, found by id or name, and the list of games that anyone may watch.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use slotmap::{SecondaryMap, SlotMap};

use super::room::Room;
use crate::protocol::{Name, NameKey};

slotmap::new_key_type! {
    pub struct RoomId;
}

#[derive(Default)]
pub struct Rooms {
    by_id: SlotMap<RoomId, Room>,
    by_name: BTreeMap<NameKey, RoomId>,
    /// Running games outside named rooms, by the order in which they began.
    listed: BTreeMap<u64, RoomId>,
    listed_under: SecondaryMap<RoomId, u64>,
    listings: u64,
}

impl Rooms {
    pub fn add(&mut self, room: Room) -> RoomId {
        let key = room.kind.name().map(Name::key);
        let id = self.by_id.insert(room);
        self.by_name.extend(key.map(|key| (key, id)));
        id
    }

    pub fn remove(&mut self, id: RoomId) -> Option<Room> {
        let room = self.by_id.remove(id)?;
        if let Some(name) = room.kind.name() {
            self.by_name.remove(&name.key());
        }
        Some(room)
    }

    pub fn contains(&self, id: RoomId) -> bool {
        self.by_id.contains_key(id)
    }

    pub fn ids(&self) -> Vec<RoomId> {
        self.by_id.keys().collect()
    }

    pub fn len(&self) -> usize {
        self.by_id.len()
    }

    pub fn named(&self, name: &Name) -> Option<RoomId> {
        self.by_name.get(&name.key()).copied()
    }

    /// Puts a room's new game at the end of the list. A named room stays private.
    pub fn list(&mut self, id: RoomId) {
        if self[id].kind.is_listed() {
            self.listings += 1;
            self.listed.insert(self.listings, id);
            self.listed_under.insert(id, self.listings);
        }
    }

    pub fn unlist(&mut self, id: RoomId) {
        if let Some(number) = self.listed_under.remove(id) {
            self.listed.remove(&number);
        }
    }

    pub fn is_listed(&self, id: RoomId) -> bool {
        self.listed_under.contains_key(id)
    }

    /// The listed rooms, oldest game first.
    pub fn listed(&self) -> impl Iterator<Item = &Room> {
        self.listed.values().map(|&id| &self[id])
    }

    #[cfg(test)]
    pub fn names(&self) -> usize {
        self.by_name.len()
    }
}

impl Index<RoomId> for Rooms {
    type Output = Room;

    fn index(&self, id: RoomId) -> &Room {
        &self.by_id[id]
    }
}

impl IndexMut<RoomId> for Rooms {
    fn index_mut(&mut self, id: RoomId) -> &mut Room {
        &mut self.by_id[id]
    }
}
