//! Which resume code leads to which player.

use std::collections::{BTreeMap, HashMap};

use slotmap::SecondaryMap;

use crate::hub::{PlayerId, Players};
use crate::protocol::{Event, ResumeCode};

/// How many earlier codes a seat keeps. The first is never the one to go.
const MAX_EARLIER: usize = 8;

#[derive(Default)]
pub struct Codes {
    /// Codes are of no use if no seat is ever held.
    are_off: bool,
    by_code: BTreeMap<ResumeCode, PlayerId>,
    /// The one code that each player is shown.
    own: SecondaryMap<PlayerId, ResumeCode>,
    /// Those of the people who had a lent seat before, oldest first.
    earlier: HashMap<PlayerId, Vec<ResumeCode>>,
}

impl Codes {
    pub fn new(are_issued: bool) -> Self {
        Self { are_off: !are_issued, ..Self::default() }
    }

    pub fn of(&self, id: PlayerId) -> Option<ResumeCode> {
        self.own.get(id).copied()
    }

    pub fn owner(&self, code: ResumeCode) -> Option<PlayerId> {
        self.by_code.get(&code).copied()
    }

    /// Shows a player their code, which is made if they have none yet.
    pub fn show(&mut self, id: PlayerId, players: &mut Players) {
        if self.of(id).is_none() && !self.are_off {
            self.issue(id);
        }
        if let Some(code) = self.of(id) {
            players.tell(id, Event::ResumeCode(code));
        }
    }

    /// Whoever takes a seat by the room's name may be a stranger, so they get a code of their own.
    /// The owner's goes on working.
    pub(super) fn lend_seat(&mut self, id: PlayerId) {
        self.issue(id);
    }

    /// Makes `used` the player's own code again, and ends those that came after it.
    pub(super) fn reclaim_seat(&mut self, id: PlayerId, used: ResumeCode) {
        let Some(earlier) = self.earlier.get_mut(&id) else { return };
        if let Some(index) = earlier.iter().position(|&code| code == used) {
            for later in earlier.drain(index..).skip(1).chain(self.own.insert(id, used)) {
                self.by_code.remove(&later);
            }
        }
    }

    /// Every code that opens a player's seat, oldest first.
    pub fn of_seat(&self, id: PlayerId) -> Vec<ResumeCode> {
        self.earlier.get(&id).into_iter().flatten().copied().chain(self.of(id)).collect()
    }

    /// Makes `code` the player's own. The one that was becomes an earlier one.
    pub fn add(&mut self, id: PlayerId, code: ResumeCode) {
        self.by_code.insert(code, id);
        if let Some(old) = self.own.insert(id, code) {
            let earlier = self.earlier.entry(id).or_default();
            earlier.push(old);
            if earlier.len() > MAX_EARLIER {
                self.by_code.remove(&earlier.remove(1));
            }
        }
    }

    pub fn end_all(&mut self, id: PlayerId) {
        self.end_earlier(id);
        self.own.remove(id).and_then(|code| self.by_code.remove(&code));
    }

    pub(super) fn end_earlier(&mut self, id: PlayerId) {
        for code in self.earlier.remove(&id).unwrap_or_default() {
            self.by_code.remove(&code);
        }
    }

    fn issue(&mut self, id: PlayerId) {
        match ResumeCode::generate() {
            Ok(code) => self.add(id, code),
            Err(error) => {
                tracing::warn!(%error, "cannot make a resume code");
                self.end_all(id);
            }
        }
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.by_code.len()
    }
}
