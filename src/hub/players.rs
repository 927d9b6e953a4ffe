//! Every player, found by id or name.

use std::collections::BTreeMap;
use std::mem;
use std::ops::{Index, IndexMut};
use std::time::Instant;

use slotmap::SlotMap;

use super::Player;
use crate::config::Config;
use crate::protocol::{Name, NameKey, Refusal};

slotmap::new_key_type! {
    pub struct PlayerId;
}

#[derive(Default)]
pub struct Players {
    by_id: SlotMap<PlayerId, Player>,
    /// A tree, because a hash table under churn ends up doubling for its tombstones.
    by_name: BTreeMap<NameKey, PlayerId>,
    guests: u64,
}

impl Players {
    pub fn add_guest(&mut self, config: &Config, now: Instant) -> PlayerId {
        self.guests += 1;
        let name = Name::guest(self.guests);
        let key = name.key();
        let id = self.by_id.insert(Player::new(name, config, now));
        self.by_name.insert(key, id);
        id
    }

    pub fn remove(&mut self, id: PlayerId) {
        if let Some(player) = self.by_id.remove(id) {
            self.by_name.remove(&player.name.key());
        }
    }

    pub fn get(&self, id: PlayerId) -> Option<&Player> {
        self.by_id.get(id)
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
        self.by_name.get(&name.key()).copied()
    }

    pub fn rename(&mut self, id: PlayerId, name: Name) -> Result<(), Refusal> {
        if name.is_reserved() || self.named(&name).is_some_and(|holder| holder != id) {
            return Err(Refusal::NameInUse);
        }
        let key = name.key();
        let old = mem::replace(&mut self[id].name, name);
        self.by_name.remove(&old.key());
        self.by_name.insert(key, id);
        Ok(())
    }

    #[cfg(test)]
    pub fn indexed_names(&self) -> usize {
        self.by_name.len()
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
