//! Every room, found by id or name; the games that anyone may watch; and which are unsaved.

use std::collections::{BTreeMap, HashSet};
use std::ops::Index;

use slotmap::{Key, SecondaryMap, SlotMap};

use super::Room;
use crate::hub::{Changes, PlayerId, Players, SavedRoom};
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
    /// Those that have changed since a store last asked, or `None` if there is no store.
    changed: Option<HashSet<RoomId>>,
    /// Those that the store has, or `None` until it has been given this run's.
    stored: Option<HashSet<RoomId>>,
}

impl Rooms {
    pub fn add(&mut self, room: impl FnOnce(RoomId) -> Room) -> RoomId {
        let id = self.by_id.insert_with_key(room);
        self.by_name.extend(self.by_id[id].kind().name().map(|name| (name.key(), id)));
        id
    }

    /// The only way to change a room, so that the list and the store always follow it, and a
    /// room that has closed is gone.
    pub fn update<T>(&mut self, id: RoomId, change: impl FnOnce(&mut Room) -> T) -> T {
        let result = change(&mut self.by_id[id]);
        let room = &self.by_id[id];
        if !room.is_playing() {
            self.listed_under.remove(id).and_then(|number| self.listed.remove(&number));
        } else if room.kind().name().is_none() && !self.is_listed(id) {
            self.listings += 1;
            self.listed.insert(self.listings, id);
            self.listed_under.insert(id, self.listings);
        }
        if let Some(changed) = &mut self.changed {
            // A game that came and went between two saves need never be written.
            let is_stored = || self.stored.as_ref().is_some_and(|stored| stored.contains(&id));
            let is_news = room.can_be_saved() || is_stored();
            _ = if is_news { changed.insert(id) } else { changed.remove(&id) };
        }
        if room.is_closed() {
            room.kind().name().and_then(|name| self.by_name.remove(&name.key()));
            self.by_id.remove(id);
        }
        result
    }

    /// From now on [`Rooms::take_changed`] has something to take.
    pub fn start_noting_changes(&mut self) {
        self.changed = Some(HashSet::new());
    }

    pub fn take_changed(&mut self) -> Vec<RoomId> {
        self.changed.iter_mut().flat_map(HashSet::drain).collect()
    }

    /// Adds to `changes` each of `rooms` that is to be stored, or that was and no longer is.
    pub fn note_saved(&mut self, rooms: Vec<(RoomId, Option<SavedRoom>)>, changes: &mut Changes) {
        changes.replaces_rooms = self.stored.is_none();
        let stored = self.stored.get_or_insert_default();
        for (id, room) in rooms {
            if room.is_some() {
                stored.insert(id);
            } else if !stored.remove(&id) {
                continue;
            }
            changes.rooms.push((id.data().as_ffi(), room));
        }
    }

    pub fn get(&self, id: RoomId) -> Option<&Room> {
        self.by_id.get(id)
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

    /// The other player in the room where this one has a seat.
    pub fn partner(&self, id: PlayerId, players: &Players) -> Option<PlayerId> {
        self[players[id].seat()?].opponent(id)
    }

    pub fn is_listed(&self, id: RoomId) -> bool {
        self.listed_under.contains_key(id)
    }

    /// The listed rooms, oldest game first.
    pub fn listed(&self) -> impl Iterator<Item = RoomId> {
        self.listed.values().copied()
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
