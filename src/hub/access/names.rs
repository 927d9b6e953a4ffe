//! Who may be called what.

use tracing::info;

use super::Access;
use crate::hub::{Handled, PlayerId};
use crate::protocol::{LoginKey, Name, Notice, Refusal, ResumeCode, Role, SecretUse};

impl Access<'_> {
    /// During a game, the other player is told.
    pub fn rename(&mut self, id: PlayerId, name: Name) -> Handled {
        let old = self.players.name(id);
        match self.logins.of(id) {
            Some(_) if name != old => return Err(Refusal::NameIsFixed),
            Some(_) => {}
            None => {
                self.require_name_is_free(id, &name)?;
                self.take_name_from_absentees(&name);
            }
        }
        let listener = self.set_name(id, name.clone());
        self.sessions.tell(id, Notice::Renamed(name.clone()));
        let is_in_game = self.players[id].seat().is_some_and(|room| self.rooms[room].is_playing());
        if let Some(listener) = listener.filter(|_| is_in_game) {
            self.sessions.tell(listener, Notice::NowCalled { old, new: name });
        }
        Ok(())
    }

    /// Refuses a key or a code that works. Any sixteen letters may be a name, so this cannot go by
    /// shape. It tests one guess, as `login` and `resume` do.
    pub fn require_no_secret(&self, text: &str) -> Handled {
        if LoginKey::parse(text).and_then(|key| self.records.accounts().with_key(key)).is_some() {
            Err(Refusal::IsASecret(SecretUse::KeyAsName))
        } else if ResumeCode::parse(text).and_then(|code| self.codes.owner(code)).is_some() {
            Err(Refusal::IsASecret(SecretUse::CodeAsName))
        } else {
            Ok(())
        }
    }

    pub(super) fn require_name_is_free(&self, id: PlayerId, name: &Name) -> Handled {
        self.records.accounts().require_free(name)?;
        self.bans.require_allowed(name, self.deadlines.wall_time())?;
        let would_yield = |holder| holder == id || self.long_holds.is_evictable(holder);
        if self.players.is_free(name, would_yield) { Ok(()) } else { Err(Refusal::NameInUse) }
    }

    /// A guest who is away with no seat, room or tournament keeps no name from anyone.
    pub fn take_name_from_absentees(&mut self, name: &Name) {
        while let Some(id) = self.players.holder_of(name, |id| self.long_holds.is_evictable(id)) {
            let (old, new) = (self.players.name(id), self.players.guest_name(id));
            self.set_name(id, new.clone());
            self.sessions.tell(id, Notice::NameTaken { old, new });
        }
    }

    /// Returns the other player in the room, if they may be shown the name now.
    pub(super) fn set_name(&mut self, id: PlayerId, name: Name) -> Option<PlayerId> {
        info!(from = %self.players.name(id), to = %name, "renamed");
        self.players.rename(id, name);
        let room = &self.rooms[self.players[id].seat()?];
        for (watcher, _) in room.everyone().filter(|&(_, role)| role == Role::Watcher) {
            self.sessions.mark_dirty(watcher);
        }
        // The partner's waiting line shows the name, so a rename is limited as chat is.
        let partner =
            room.reach_partner(id, self.players, self.sessions, self.deadlines.now()).ok()?;
        self.sessions.mark_dirty(partner);
        Some(partner)
    }
}
