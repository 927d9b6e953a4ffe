//! Which resume code leads to which player.

use std::collections::{BTreeMap, HashMap, HashSet};

use slotmap::SecondaryMap;

use crate::hub::{PlayerId, Players, RoomId, Sessions};
use crate::protocol::{Event, Name, ResumeCode, Settings};

/// How many lenders a seat remembers. The first, whose seat it was, is always kept.
const MAX_LENDERS: usize = 8;

#[derive(Default)]
pub struct Codes {
    /// Codes are of no use if no seat is ever held.
    are_off: bool,
    by_code: BTreeMap<ResumeCode, PlayerId>,
    /// Each player's one code, and whether they have seen it.
    own: SecondaryMap<PlayerId, (ResumeCode, bool)>,
    /// Players whose code has been typed, perhaps by someone other than its first holder.
    typed: HashSet<PlayerId>,
    /// Earlier holders of a player's seat, oldest first. Each lost it to a `join ROOM`.
    lenders: HashMap<PlayerId, Vec<Lender>>,
}

/// All that an earlier code gives back: a seat in this room, under this name and these settings.
pub struct Lender {
    code: ResumeCode,
    room: Option<RoomId>,
    pub name: Name,
    pub settings: Settings,
}

impl Codes {
    pub fn new(are_issued: bool) -> Self {
        Self { are_off: !are_issued, ..Self::default() }
    }

    pub fn of(&self, id: PlayerId) -> Option<ResumeCode> {
        self.own.get(id).map(|&(code, _)| code)
    }

    pub fn is_known_to(&self, id: PlayerId) -> bool {
        self.own.get(id).is_some_and(|&(_, is_known)| is_known)
    }

    /// Shows a player their code, which is made if they have none yet.
    pub fn show(&mut self, id: PlayerId, players: &Players, sessions: &mut Sessions) {
        if self.of(id).is_none() && !self.are_off {
            self.issue(id, players);
        }
        if let Some((code, is_known)) = self.own.get_mut(id) {
            *is_known = true;
            sessions.tell(id, Event::ResumeCode(*code));
        }
    }

    /// Every code that leads to a player, oldest first. A lender's ends with the room.
    pub fn leading_to(&self, id: PlayerId, players: &Players) -> Vec<ResumeCode> {
        let lenders = self.lenders.get(&id).into_iter().flatten();
        let in_this_room = lenders.filter(|lender| lender.room == players[id].seat());
        in_this_room.map(|lender| lender.code).chain(self.of(id)).collect()
    }

    pub fn owner(&self, code: ResumeCode, players: &Players) -> Option<PlayerId> {
        self.by_code.get(&code).copied().filter(|&id| self.leading_to(id, players).contains(&code))
    }

    /// Gives a player a new code. If they had one, their seat is now on loan from its holder.
    pub(super) fn issue(&mut self, id: PlayerId, players: &Players) {
        match ResumeCode::generate() {
            Ok(code) => self.add(id, code, players),
            Err(error) => {
                tracing::warn!(%error, "cannot make a resume code");
                self.end_all(id);
            }
        }
    }

    /// Takes in the codes of a saved seat, oldest first.
    pub fn restore(&mut self, id: PlayerId, codes: &[ResumeCode], players: &Players) {
        for &code in codes {
            self.add(id, code, players);
        }
        // Several codes mean that a `join ROOM` took the seat, and the last may be unseen.
        self.own.extend(self.of(id).map(|code| (id, (code, codes.len() == 1))));
    }

    /// Notes that a code was typed. A lender's becomes the player's own again, and later ones end.
    pub(super) fn redeem(&mut self, id: PlayerId, used: ResumeCode) -> Option<Lender> {
        self.typed.insert(id);
        let lenders = self.lenders.get_mut(&id)?;
        let index = lenders.iter().position(|lender| lender.code == used)?;
        let replaced = self.own.insert(id, (used, true)).map(|(code, _)| code);
        for later in lenders.drain(index + 1..).map(|lender| lender.code).chain(replaced) {
            self.by_code.remove(&later);
        }
        lenders.pop()
    }

    /// Ends any code that someone else may know, so that it cannot open this player's account.
    pub(super) fn end_shared(&mut self, id: PlayerId) {
        if self.typed.contains(&id) { self.end_all(id) } else { self.end_loans(id) }
    }

    pub fn end_all(&mut self, id: PlayerId) {
        self.typed.remove(&id);
        self.end_loans(id);
        self.own.remove(id).and_then(|(code, _)| self.by_code.remove(&code));
    }

    fn end_loans(&mut self, id: PlayerId) {
        for lender in self.lenders.remove(&id).unwrap_or_default() {
            self.by_code.remove(&lender.code);
        }
    }

    fn add(&mut self, id: PlayerId, code: ResumeCode, players: &Players) {
        if self.leading_to(id, players).len() < 2 {
            // Any lenders are those of a room that has closed.
            self.end_loans(id);
        }
        self.typed.remove(&id);
        self.by_code.insert(code, id);
        let Some((code, _)) = self.own.insert(id, (code, false)) else { return };
        let (room, name, settings) = (players[id].seat(), players.name(id), players[id].settings());
        let lenders = self.lenders.entry(id).or_default();
        lenders.push(Lender { code, room, name, settings });
        if lenders.len() > MAX_LENDERS {
            self.by_code.remove(&lenders.remove(1).code);
        }
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.by_code.len() + self.own.len() + self.typed.len() + self.lenders.len() == 0
    }
}
