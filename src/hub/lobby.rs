//! The lobby knows who is waiting for an opponent, and whom to tell when someone starts to wait.

use std::collections::{BTreeMap, BTreeSet};

use super::{Place, PlayerId, Players, RoomKind, Sessions};
use crate::protocol::{Name, NameKey, Notice};

#[derive(Default)]
pub struct Lobby {
    /// Longest wait first. Any two of them are kept apart by a block, so they are few.
    strangers: Vec<PlayerId>,
    /// By room name. A second arrival is paired at once.
    friends: BTreeMap<NameKey, PlayerId>,
    /// Players who settled for the computer, and have not yet heard of anyone else.
    pub standby: BTreeSet<PlayerId>,
    /// Everyone who is connected and wants a stranger, whether or not they are waiting for one.
    pub looking: BTreeSet<PlayerId>,
    /// The named room that each player last played in.
    last_rooms: BTreeMap<PlayerId, Name>,
    /// The same players, by that room.
    former_players: BTreeMap<NameKey, BTreeSet<PlayerId>>,
    /// Those of them who have heard of someone coming back to it.
    told: BTreeSet<PlayerId>,
}

impl Lobby {
    pub fn waiting_for(&self, kind: &RoomKind) -> &[PlayerId] {
        match kind.name() {
            Some(name) => self.friends.get(&name.key()).map_or(&[], std::slice::from_ref),
            None => &self.strangers,
        }
    }

    /// Whoever has waited longest. A block keeps only strangers apart: someone who types a
    /// room's name means to go there.
    pub fn match_for(
        &self,
        id: PlayerId,
        kind: &RoomKind,
        sessions: &Sessions,
    ) -> Option<PlayerId> {
        let mut waiters = self.waiting_for(kind).iter().copied().filter(|&waiter| waiter != id);
        waiters.find(|&waiter| kind.name().is_some() || !sessions.are_kept_apart(id, waiter))
    }

    pub fn len(&self) -> usize {
        self.strangers.len() + self.friends.len()
    }

    pub fn enter(&mut self, id: PlayerId, kind: &RoomKind) {
        match kind.name() {
            Some(name) => drop(self.friends.insert(name.key(), id)),
            None => self.strangers.push(id),
        }
    }

    pub fn withdraw(&mut self, id: PlayerId, kind: &RoomKind) {
        match kind.name().map(Name::key) {
            Some(key) if self.friends.get(&key) == Some(&id) => drop(self.friends.remove(&key)),
            Some(_) => {}
            None => self.strangers.retain(|&waiter| waiter != id),
        }
    }

    pub fn last_room(&self, id: PlayerId) -> Option<&Name> {
        self.last_rooms.get(&id)
    }

    pub fn set_last_room(&mut self, id: PlayerId, room: Option<&Name>) {
        self.remove_former_player(id);
        if let Some(name) = room {
            self.last_rooms.insert(id, name.clone());
            self.former_players.entry(name.key()).or_default().insert(id);
        } else {
            self.last_rooms.remove(&id);
        }
    }

    pub fn former_players(&self, room: &Name) -> impl Iterator<Item = PlayerId> {
        self.former_players.get(&room.key()).into_iter().flatten().copied()
    }

    pub fn has_told(&self, former_player: PlayerId) -> bool {
        self.told.contains(&former_player)
    }

    /// Whoever is waiting in the room where a player last played.
    pub fn friend_waiting_for(&self, id: PlayerId) -> Option<PlayerId> {
        self.friends.get(&self.last_rooms.get(&id)?.key()).copied()
    }

    /// Tells a player, once, that someone is waiting in the room where they last played.
    pub fn tell_of_waiting_friend(
        &mut self,
        id: PlayerId,
        players: &mut Players,
        sessions: &mut Sessions,
    ) {
        if let Some(waiter) = self.friend_waiting_for(id)
            && let Place::Queue(RoomKind::Friends(room)) = players[waiter].place()
            && !self.told.contains(&id)
            && !sessions.are_kept_apart(id, waiter)
        {
            let notice = Notice::FriendWaits { name: players.name(waiter), room: room.clone() };
            self.told.insert(id);
            players.get_mut(id).remember_person();
            sessions.tell(id, notice);
        }
    }

    fn remove_former_player(&mut self, id: PlayerId) {
        self.told.remove(&id);
        if let Some(key) = self.last_rooms.get(&id).map(Name::key)
            && let Some(former_players) = self.former_players.get_mut(&key)
            && former_players.remove(&id)
            && former_players.is_empty()
        {
            self.former_players.remove(&key);
        }
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        let sets = self.standby.len() + self.looking.len() + self.told.len();
        self.len() + sets + self.last_rooms.len() + self.former_players.len() == 0
    }
}
