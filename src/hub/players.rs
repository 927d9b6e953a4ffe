//! Every player, found by id, name or resume code.

use std::collections::{BTreeMap, VecDeque};
use std::mem;
use std::ops::{Index, IndexMut};
use std::time::Instant;

use slotmap::SlotMap;

use super::{Options, Player};
use crate::game::Board;
use crate::protocol::{Drawing, Message, Name, NameKey, Refusal, ResumeCode};

slotmap::new_key_type! {
    /// Carries a generation, so the id of a player who has gone never finds another.
    pub struct PlayerId;
}

#[derive(Default)]
pub struct Players {
    by_id: SlotMap<PlayerId, Player>,
    /// Trees, because a hash table under churn ends up doubling for its tombstones.
    by_name: BTreeMap<NameKey, PlayerId>,
    by_code: BTreeMap<ResumeCode, PlayerId>,
    /// Those whose screens the current event may have changed.
    touched: VecDeque<PlayerId>,
    arrivals: u64,
}

impl Players {
    pub fn add_guest(&mut self, options: &Options, now: Instant) -> PlayerId {
        self.arrivals += 1;
        let guest = Player::new(Name::guest(self.arrivals), options, now);
        let id = self.by_id.insert(guest);
        self.add_to_indexes(id);
        self.touch(id);
        id
    }

    pub fn remove(&mut self, id: PlayerId) {
        if let Some(Player { profile, .. }) = self.by_id.remove(id) {
            self.by_name.remove(&profile.name.key());
            if let Some(code) = profile.code {
                self.by_code.remove(&code);
            }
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
        self[id].profile.name.clone()
    }

    pub fn named(&self, name: &Name) -> Option<PlayerId> {
        self.by_name.get(&name.key()).copied()
    }

    pub fn with_code(&self, code: ResumeCode) -> Option<PlayerId> {
        self.by_code.get(&code).copied()
    }

    pub fn rename(&mut self, id: PlayerId, name: Name) -> Result<(), Refusal> {
        if name.is_reserved() || self.named(&name).is_some_and(|holder| holder != id) {
            return Err(Refusal::NameInUse);
        }
        let old = mem::replace(&mut self[id].profile.name, name);
        self.by_name.remove(&old.key());
        self.add_to_indexes(id);
        Ok(())
    }

    /// Gives a player their code. Without a secure generator there is none.
    pub fn issue_code(&mut self, id: PlayerId) -> Option<ResumeCode> {
        let code = ResumeCode::generate()
            .inspect_err(|error| tracing::warn!(%error, "cannot make a resume code"))
            .ok()?;
        self[id].profile.code = Some(code);
        self.by_code.insert(code, id);
        Some(code)
    }

    pub fn swap_profiles(&mut self, a: PlayerId, b: PlayerId) {
        if let Some([first, second]) = self.by_id.get_disjoint_mut([a, b]) {
            mem::swap(&mut first.profile, &mut second.profile);
            self.add_to_indexes(a);
            self.add_to_indexes(b);
        }
    }

    /// A player whose screen is about to change, and who will get their status after it.
    pub fn touch(&mut self, id: PlayerId) -> &mut Player {
        if self.touched.back() != Some(&id) {
            self.touched.push_back(id);
        }
        &mut self[id]
    }

    /// The next touched player who is still there to see it.
    pub fn next_touched(&mut self) -> Option<PlayerId> {
        std::iter::from_fn(|| self.touched.pop_front())
            .find(|&id| self.by_id.get(id).is_some_and(Player::is_connected))
    }

    /// Says something to a player, unless they are away.
    pub fn tell(&mut self, id: PlayerId, message: &Message) {
        if self[id].is_connected() {
            self.touch(id).screen.say(message);
        }
    }

    pub fn show(&mut self, id: PlayerId, board: Board) {
        let drawing = Drawing::new(board, self[id].profile.settings);
        self.tell(id, &Message::Board(drawing));
    }

    fn add_to_indexes(&mut self, id: PlayerId) {
        let profile = &self.by_id[id].profile;
        self.by_name.insert(profile.name.key(), id);
        self.by_code.extend(profile.code.map(|code| (code, id)));
    }

    #[cfg(test)]
    pub fn index_sizes(&self) -> (usize, usize) {
        (self.by_name.len(), self.by_code.len())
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
