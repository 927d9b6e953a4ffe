//! Who may open what.
//!
//! A resume code and a key each lead to one player, and nothing else does. Showing either gives a
//! [`Claim`], and the hub then moves the session to that player.

mod codes;
mod login;
mod names;
#[cfg(test)]
mod tests;

use slotmap::SecondaryMap;

use super::{AccountId, Bans, Deadlines, LongHolds, PlayerId, Players, Records, Rooms, Sessions};
use crate::config::Limits;
use crate::protocol::ResumeCode;
pub use codes::{CodeHash, Codes};

/// All that these rules may touch. They look at rooms, but move nobody and end no game.
pub struct Access<'a> {
    pub players: &'a mut Players,
    pub sessions: &'a mut Sessions,
    pub codes: &'a mut Codes,
    pub logins: &'a mut Logins,
    pub records: &'a mut Records,
    pub rooms: &'a Rooms,
    pub long_holds: &'a LongHolds,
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
    Key,
}

impl Logins {
    pub fn of(&self, id: PlayerId) -> Option<AccountId> {
        self.0.get(id).copied()
    }
}

impl Access<'_> {
    /// Takes the code of `owner`, which someone has typed.
    pub fn redeem(&mut self, owner: PlayerId, code: ResumeCode) -> Claim {
        self.codes.note_typed(owner, code);
        Claim { owner, proof: Proof::Code }
    }

    /// Logs in a player restored from a saved seat, if an account has their name.
    pub fn restore(&mut self, id: PlayerId) {
        let account = self.records.accounts().named(&self.players.name(id));
        self.logins.0.extend(account.map(|account| (id, account)));
    }

    /// From now on nothing leads to this player.
    pub fn forget(&mut self, id: PlayerId) {
        self.codes.end(id);
        self.logins.0.remove(id);
    }
}
