//! Which resume code leads to which player. Each player has at most one.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};
use slotmap::SecondaryMap;

use crate::hub::{PlayerId, Sessions};
use crate::protocol::{Event, ResumeCode};

/// All that a store keeps of a code: the first 64 bits of its SHA-256.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CodeHash(pub u64);

#[derive(Default)]
pub struct Codes {
    /// Codes are of no use if no seat is ever held.
    are_off: bool,
    by_hash: BTreeMap<CodeHash, PlayerId>,
    by_player: SecondaryMap<PlayerId, Entry>,
}

enum Entry {
    /// Only the player has been shown it.
    Issued(ResumeCode),
    /// It has been typed, perhaps by someone other than its first holder.
    Typed(ResumeCode),
    /// After a restart a code is unknown until it is typed. A seat in an older store may have
    /// several, and the first to be typed ends the others.
    Restored(Box<[CodeHash]>),
}

impl From<ResumeCode> for CodeHash {
    fn from(code: ResumeCode) -> Self {
        let digest = Sha256::digest(code.symbols());
        Self(digest.iter().take(8).fold(0, |bits, &byte| bits << 8 | u64::from(byte)))
    }
}

impl Codes {
    pub fn new(are_issued: bool) -> Self {
        Self { are_off: !are_issued, ..Self::default() }
    }

    pub fn of(&self, id: PlayerId) -> Option<ResumeCode> {
        match self.by_player.get(id)? {
            Entry::Issued(code) | Entry::Typed(code) => Some(*code),
            Entry::Restored(_) => None,
        }
    }

    /// What a store keeps of a player's code.
    pub fn hashes_of(&self, id: PlayerId) -> Vec<CodeHash> {
        match self.by_player.get(id) {
            Some(Entry::Restored(hashes)) => hashes.to_vec(),
            _ => self.of(id).map(CodeHash::from).into_iter().collect(),
        }
    }

    /// Whether [`Codes::issue`] would make one for this player.
    pub fn is_missing(&self, id: PlayerId) -> bool {
        !self.are_off && !self.by_player.contains_key(id)
    }

    pub fn owner(&self, code: ResumeCode) -> Option<PlayerId> {
        self.by_hash.get(&code.into()).copied()
    }

    /// Shows a player their code, which is made if they have none yet.
    pub fn show(&mut self, id: PlayerId, sessions: &mut Sessions) {
        match self.of(id) {
            Some(code) => sessions.tell(id, Event::ResumeCode(code)),
            None => self.issue(id, sessions),
        }
    }

    /// Makes a code for a player who has none, and shows it to them.
    pub fn issue(&mut self, id: PlayerId, sessions: &mut Sessions) {
        if !self.is_missing(id) {
            return;
        }
        match ResumeCode::generate() {
            Ok(code) => {
                self.set(id, Entry::Issued(code));
                sessions.tell(id, Event::ResumeCode(code));
            }
            Err(error) => tracing::warn!(%error, "cannot make a resume code"),
        }
    }

    pub fn restore(&mut self, id: PlayerId, hashes: &[CodeHash]) {
        self.set(id, Entry::Restored(hashes.into()));
    }

    pub(super) fn note_typed(&mut self, id: PlayerId, code: ResumeCode) {
        self.set(id, Entry::Typed(code));
    }

    /// Ends a code that someone else may know, so that it cannot open this player's account.
    pub(super) fn end_if_typed(&mut self, id: PlayerId) {
        if let Some(Entry::Typed(_)) = self.by_player.get(id) {
            self.end(id);
        }
    }

    pub(super) fn end(&mut self, id: PlayerId) {
        for hash in self.hashes_of(id) {
            self.by_hash.remove(&hash);
        }
        self.by_player.remove(id);
    }

    fn set(&mut self, id: PlayerId, entry: Entry) {
        self.end(id);
        self.by_player.insert(id, entry);
        self.by_hash.extend(self.hashes_of(id).into_iter().map(|hash| (hash, id)));
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.by_hash.is_empty() && self.by_player.is_empty()
    }
}
