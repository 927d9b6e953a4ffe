//! Which resume code leads to which player.

use std::collections::{BTreeMap, HashMap};

use crate::hub::{PlayerId, Players};
use crate::protocol::{Event, ResumeCode};

/// How many earlier codes a seat keeps. The first is never the one to go.
const MAX_EARLIER: usize = 8;

/// A player is shown one code, kept in their `Player`. When their seat is taken by the
/// room's name it may be by a stranger, so that code is hidden here and goes on working.
pub struct Codes {
    /// Codes are of use only if seats are held.
    are_issued: bool,
    by_code: BTreeMap<ResumeCode, PlayerId>,
    /// Oldest first.
    earlier: HashMap<PlayerId, Vec<ResumeCode>>,
}

impl Codes {
    pub fn new(are_issued: bool) -> Self {
        Self { are_issued, by_code: BTreeMap::new(), earlier: HashMap::new() }
    }

    /// Shows a player their code, which is made if they have none yet.
    pub fn show(&mut self, id: PlayerId, players: &mut Players) {
        if players[id].code.is_none() && self.are_issued {
            self.issue(id, &mut players[id].code);
        }
        if let Some(code) = players[id].code {
            players.tell(id, Event::ResumeCode(code));
        }
    }

    pub fn show_if_new(&mut self, id: PlayerId, players: &mut Players) {
        if players[id].code.is_none() {
            self.show(id, players);
        }
    }

    pub fn owner(&self, code: ResumeCode) -> Option<PlayerId> {
        self.by_code.get(&code).copied()
    }

    /// Gives a player a new code to be `shown`. Without a secure generator there is none.
    pub fn issue(&mut self, id: PlayerId, shown: &mut Option<ResumeCode>) {
        match ResumeCode::generate() {
            Ok(code) => self.add(code, id, shown),
            Err(error) => {
                tracing::warn!(%error, "cannot make a resume code");
                self.revoke(id, shown);
            }
        }
    }

    /// Makes `code` the one that is `shown`, and hides the one that was.
    pub fn add(&mut self, code: ResumeCode, id: PlayerId, shown: &mut Option<ResumeCode>) {
        self.by_code.insert(code, id);
        if let Some(old) = shown.replace(code) {
            let earlier = self.earlier.entry(id).or_default();
            earlier.push(old);
            if earlier.len() > MAX_EARLIER {
                self.by_code.remove(&earlier.remove(1));
            }
        }
    }

    pub fn earlier(&self, id: PlayerId) -> &[ResumeCode] {
        self.earlier.get(&id).map_or(&[], Vec::as_slice)
    }

    /// Makes `used` the code that is `shown` again, and ends those that came after it.
    pub fn go_back_to(&mut self, used: ResumeCode, id: PlayerId, shown: &mut Option<ResumeCode>) {
        let Some(earlier) = self.earlier.get_mut(&id) else { return };
        if let Some(index) = earlier.iter().position(|&code| code == used) {
            for later in earlier.drain(index..).skip(1).chain(shown.replace(used)) {
                self.by_code.remove(&later);
            }
        }
    }

    /// Ends all of a player's codes.
    pub fn revoke(&mut self, id: PlayerId, shown: &mut Option<ResumeCode>) {
        self.revoke_earlier(id);
        if let Some(code) = shown.take() {
            self.by_code.remove(&code);
        }
    }

    pub fn revoke_earlier(&mut self, id: PlayerId) {
        for code in self.earlier.remove(&id).unwrap_or_default() {
            self.by_code.remove(&code);
        }
    }

    /// How many codes work, hidden ones aside.
    #[cfg(test)]
    pub fn shown(&self) -> usize {
        self.by_code.len() - self.earlier.values().map(Vec::len).sum::<usize>()
    }
}
