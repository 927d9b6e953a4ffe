//! Names and chat: what one player can put on another's screen, and how to stop them.

use crate::hub::{Handled, Hub, PlayerId};
use crate::protocol::{Event, Name, Notice, Refusal, SecretUse, has_secret_shape};

impl Hub {
    pub(super) fn say(&mut self, id: PlayerId, text: String) -> Handled {
        // Without its dashes a code looks like a room's name, so only the player's own is known.
        let has_own_code = self.codes.of(id).is_some_and(|code| code.is_given_away_by(&text));
        if has_own_code || has_secret_shape(&text) {
            return Err(Refusal::IsASecret(SecretUse::InChat));
        }
        let room = &self.rooms[self.players[id].seat().ok_or(Refusal::NobodyToTalkTo)?];
        let partner =
            room.reach_partner(id, &mut self.players, &self.sessions, self.deadlines.now())?;
        self.sessions.tell(partner, Event::Chat { from: self.players.name(id), text });
        Ok(())
    }

    pub(super) fn rename(&mut self, id: PlayerId, name: Name) -> Handled {
        self.require_may_rename(id)?;
        self.access().rename(id, name)?;
        self.save_seat_again(id);
        Ok(())
    }

    pub(super) fn block(&mut self, id: PlayerId) -> Handled {
        let last = self.players[id].last_person().cloned().ok_or(Refusal::NobodyToBlock)?;
        let partner = self.rooms.partner(id, &self.players);
        let name = partner.map_or(last.name, |partner| self.players.name(partner));
        if let Some(session) = self.sessions.of_mut(id) {
            session.block(last.id, last.address);
        }
        if let Some(room) = self.players[id].seat() {
            self.update_room(room, |room, cx| room.withdraw_offer(id, cx));
        }
        self.mark_offers_dirty(id);
        self.sessions.tell(id, Notice::Blocked(name));
        Ok(())
    }
}
