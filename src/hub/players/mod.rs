//! Every player, found by id or by name.

mod movement;
mod pending_watchers;
mod place;
mod player;

use std::collections::BTreeMap;
use std::mem;
use std::num::NonZeroU64;
use std::ops::Index;
use std::time::Instant;

use slotmap::SlotMap;

use super::name_index::NameIndex;
use crate::config::Config;
use crate::protocol::Name;
use pending_watchers::PendingWatchers;
pub use place::{Place, Venue};
pub use player::{LastOpponent, Player, Rematch};

slotmap::new_key_type! {
    pub struct PlayerId;
}

#[derive(Default)]
pub struct Players {
    by_id: SlotMap<PlayerId, Player>,
    by_chosen_name: NameIndex<PlayerId>,
    /// Nobody may choose a name that looks like a guest's, so a number is index enough.
    by_guest_number: BTreeMap<u64, PlayerId>,
    guests: u64,
    pub pending_watchers: PendingWatchers,
}

impl Players {
    pub fn add(&mut self, player: Player) -> PlayerId {
        let id = self.by_id.insert(player);
        self.claim_name(id);
        id
    }

    pub fn add_guest(&mut self, config: &Config, now: Instant) -> PlayerId {
        self.add(Player::new(Name::guest(self.guests.saturating_add(1)), config, now))
    }

    pub fn remove(&mut self, id: PlayerId) {
        if let Some(player) = self.by_id.remove(id) {
            self.release(&player.name);
        }
    }

    /// This cannot change a name or a place: use [`Players::rename`] or `Hub::move_to`.
    pub fn get_mut(&mut self, id: PlayerId) -> &mut Player {
        &mut self.by_id[id]
    }

    pub fn contains(&self, id: PlayerId) -> bool {
        self.by_id.contains_key(id)
    }

    pub fn ids(&self) -> Vec<PlayerId> {
        self.by_id.keys().collect()
    }

    pub fn len(&self) -> usize {
        self.by_id.len()
    }

    pub fn name(&self, id: PlayerId) -> Name {
        self[id].name.clone()
    }

    pub fn named(&self, name: &Name) -> Option<PlayerId> {
        match name.guest_number() {
            Some(number) => self.by_guest_number.get(&number).copied(),
            None => self.by_chosen_name.get(name),
        }
    }

    /// Whether nobody has `name` or its look-alike, apart from those who would give it up.
    pub fn is_free(&self, name: &Name, would_yield: impl Fn(PlayerId) -> bool) -> bool {
        !name.is_reserved() && self.holder_of(name, |id| !would_yield(id)).is_none()
    }

    /// Someone who is `wanted`, and has `name` or its look-alike.
    pub fn holder_of(&self, name: &Name, wanted: impl Fn(PlayerId) -> bool) -> Option<PlayerId> {
        self.by_chosen_name.find_double(name, |&id| wanted(id))
    }

    /// The name that a player arrived with, or else one that no guest has had.
    pub fn guest_name(&self, id: PlayerId) -> Name {
        Name::guest(self[id].guest_number.map_or(self.guests.saturating_add(1), NonZeroU64::get))
    }

    pub fn rename(&mut self, id: PlayerId, name: Name) {
        let old = mem::replace(&mut self.by_id[id].name, name);
        self.release(&old);
        self.claim_name(id);
    }

    /// No later guest gets this player's number, if they have one.
    fn claim_name(&mut self, id: PlayerId) {
        let name = &self.by_id[id].name;
        if let Some(number) = name.guest_number() {
            self.guests = self.guests.max(number);
            self.by_guest_number.insert(number, id);
        } else {
            self.by_chosen_name.insert(name, id);
        }
    }

    fn release(&mut self, name: &Name) {
        if let Some(number) = name.guest_number() {
            self.by_guest_number.remove(&number);
        } else {
            self.by_chosen_name.remove(name);
        }
    }

    #[cfg(test)]
    pub fn indexed_names(&self) -> usize {
        self.by_chosen_name.len() + self.by_guest_number.len()
    }
}

impl Index<PlayerId> for Players {
    type Output = Player;

    fn index(&self, id: PlayerId) -> &Player {
        &self.by_id[id]
    }
}
