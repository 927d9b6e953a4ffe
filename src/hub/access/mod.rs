//! Who may open what.
//!
//! A resume code and a key each lead to one player, and a room's name leads to a guest's held
//! seat. Showing any of them gives a [`Claim`], and the hub then moves the session to that player.
//!
//! One rule holds throughout: a secret gives back what its owner had, and never the name or the
//! account of someone who took the seat later.

mod accounts;
mod codes;
mod naming;
#[cfg(test)]
mod tests;

use slotmap::SecondaryMap;

use super::{AccountId, Bans, Deadlines, PlayerId, Players, Records, Rooms, Sessions};
use crate::config::Limits;
use crate::protocol::{Name, Refusal, ResumeCode};
pub use codes::Codes;
use codes::Lender;

/// All that these rules may touch. They look at rooms, but move nobody and end no game.
pub struct Access<'a> {
    pub players: &'a mut Players,
    pub sessions: &'a mut Sessions,
    pub codes: &'a mut Codes,
    pub logins: &'a mut Logins,
    pub records: &'a mut Records,
    pub rooms: &'a Rooms,
    pub bans: &'a Bans,
    pub deadlines: &'a Deadlines,
    pub limits: &'a Limits,
}

/// Which account each player is logged in to. Only this module can change that.
#[derive(Default)]
pub struct Logins(SecondaryMap<PlayerId, AccountId>);

/// A session's right to be another player.
#[must_use = "it is for `Hub::take_over`"]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub owner: PlayerId,
    pub proof: Proof,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    Code,
    RoomName,
    Key,
}

impl Logins {
    pub fn of(&self, id: PlayerId) -> Option<AccountId> {
        self.0.get(id).copied()
    }
}

impl Access<'_> {
    /// Takes a code that leads to `owner`. If someone has sat in the seat since that code was
    /// given out, the seat gets its earlier name and settings back.
    pub fn redeem(&mut self, owner: PlayerId, code: ResumeCode) -> Claim {
        if let Some(Lender { name, settings, .. }) = self.codes.redeem(owner, code) {
            self.players.get_mut(owner).set_settings(settings);
            // A guest's number is never given out again, but a chosen name may be taken by now.
            if name.guest_number().is_some() || self.require_name_is_free(owner, &name).is_ok() {
                self.players.rename(owner, name);
            }
            if let Some(partner) = self.rooms.partner(owner, self.players) {
                self.sessions.touch(partner);
            }
        }
        Claim { owner, proof: Proof::Code }
    }

    /// Anyone may know a room's name, so it opens only a guest's seat, and only to a guest. A whole
    /// group may have a link, so it opens no seat that was left from the web.
    /// `is_host` says whether the player whose seat is held has a tournament too.
    pub fn claim_held_seat(
        &mut self,
        id: PlayerId,
        name: &Name,
        is_host: bool,
    ) -> Result<Claim, Refusal> {
        let room = self.rooms.named(name).map(|room| &self.rooms[room]);
        let absent = room.and_then(|room| Some((room.absentee(self.sessions)?, room)));
        let (owner, room) = absent.ok_or_else(|| Refusal::RoomFull(name.clone()))?;
        let is_for_its_owner = is_host || room.is_deserted(self.sessions) || room.holds_long(owner);
        if is_for_its_owner || self.logins.of(owner).or(self.logins.of(id)).is_some() {
            return Err(Refusal::RoomHeld(name.clone()));
        }
        // This may be a stranger, who must not learn the owner's code.
        self.codes.issue(owner, self.players);
        Ok(Claim { owner, proof: Proof::RoomName })
    }

    /// Logs in a player restored from a saved seat, if an account has their name.
    pub fn restore(&mut self, id: PlayerId) {
        let account = self.records.accounts().named(&self.players.name(id));
        self.logins.0.extend(account.map(|account| (id, account)));
    }

    /// From now on nothing leads to this player.
    pub fn forget(&mut self, id: PlayerId) {
        self.codes.end_all(id);
        self.logins.0.remove(id);
    }
}
