//! Every player, found by id, name or session, and the way to tell them things.

mod player;
mod sessions;

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::mem;
use std::net::IpAddr;
use std::ops::{Index, IndexMut};
use std::time::Instant;

use slotmap::SlotMap;

use super::names::NameIndex;
use crate::config::Config;
use crate::protocol::{Event, Format, Name};
use player::Acquaintance;
pub use player::{Place, Player, Rematch};
pub use sessions::{Origin, Probe, Session, SessionId, SshClient};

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
    sessions: SlotMap<SessionId, Session>,
    /// Where each player who is away was connected from.
    last_peers: HashMap<PlayerId, IpAddr>,
    /// Those whose status is due at the end of this step.
    touched: VecDeque<SessionId>,
    /// Those who are away, and who may have lost their reason to come back during this step.
    touched_absentees: Vec<PlayerId>,
    events: VecDeque<(SessionId, Event)>,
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
            self.last_peers.remove(&id);
        }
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

    pub fn is_free_for(&self, asker: Option<PlayerId>, name: &Name) -> bool {
        !name.is_reserved() && self.by_chosen_name.double_of(name, asker).is_none()
    }

    pub fn rename(&mut self, id: PlayerId, name: Name) {
        let old = mem::replace(&mut self[id].name, name);
        self.release(&old);
        self.claim_name(id);
    }

    /// Only sets the place, and returns the old one. If that may need winding up,
    /// [`Hub::leave`](super::Hub::leave) comes first.
    pub fn set_place(&mut self, id: PlayerId, place: Place) -> Place {
        self.touch(id);
        self[id].set_place(place)
    }

    /// Sends a player to the menu by way of a pause, for which a program has no use.
    pub fn pause(&mut self, id: PlayerId) {
        let is_program = self.format(id) == Some(Format::Json);
        self.set_place(id, if is_program { Place::Menu } else { Place::Pause });
    }

    /// Makes `other` a player's opponent, and says whether they never had one before.
    pub fn introduce(&mut self, id: PlayerId, other: PlayerId) -> bool {
        let met = Acquaintance { id: other, name: self.name(other), address: self.address(other) };
        self[id].is_invited = false;
        self[id].last_person.replace(met).is_none()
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

impl IndexMut<PlayerId> for Players {
    fn index_mut(&mut self, id: PlayerId) -> &mut Player {
        &mut self.by_id[id]
    }
}
