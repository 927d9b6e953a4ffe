//! Names and chat: what one player can put on another's screen, and how to stop them.

use tracing::info;

use super::Handled;
use crate::hub::{Hub, PlayerId, RoomId};
use crate::protocol::{Event, Name, Notice, Refusal};

impl Hub {
    pub(super) fn say(&mut self, id: PlayerId, text: String) -> Handled {
        let partner = self.reach_partner(id)?;
        self.players.tell(partner, Event::Chat { from: self.players.name(id), text });
        Ok(())
    }

    pub(super) fn rename(&mut self, id: PlayerId, name: Name) -> Handled {
        self.require_may_rename(id)?;
        let (old, game) = (self.players.name(id), self.running_room(id));
        match self.players[id].account {
            Some(_) if name != old => return Err(Refusal::NameIsFixed),
            Some(_) => {}
            None => self.require_name_is_free(id, &name)?,
        }
        let listener = self.set_name(id, name.clone());
        self.players.tell(id, Notice::Renamed(name.clone()));
        if let Some(room) = game {
            self.rooms.mark_changed(room);
            if let Some(listener) = listener {
                self.players.tell(listener, Notice::NowCalled { old, new: name });
            }
        }
        Ok(())
    }

    /// An invitation can start a game before the friend has had time to take a name.
    pub(in crate::hub) fn require_may_rename(&self, id: PlayerId) -> Handled {
        let is_named = |room: RoomId| self.rooms[room].kind().name().is_some();
        let is_guest = self.players.name(id).guest_number().is_some();
        if is_guest && self.running_room(id).is_some_and(is_named) {
            return Ok(());
        }
        self.require_no_opponent(id)
    }

    pub(in crate::hub) fn require_name_is_free(&self, id: PlayerId, name: &Name) -> Handled {
        self.records.accounts().require_free(name)?;
        self.bans.require_allowed(name, self.deadlines.today())?;
        if self.players.is_free_for(Some(id), name) { Ok(()) } else { Err(Refusal::NameInUse) }
    }

    /// Returns the other player in the room, if they may be shown the name now.
    pub(in crate::hub) fn set_name(&mut self, id: PlayerId, name: Name) -> Option<PlayerId> {
        info!(from = %self.players.name(id), to = %name, "renamed");
        self.players.rename(id, name);
        // The other's waiting line may show the name, which makes it a way to chat.
        self.reach_partner(id).ok().inspect(|&partner| self.players.touch(partner))
    }

    /// The other player in this one's room, if a message may go to them now. It is counted.
    fn reach_partner(&mut self, id: PlayerId) -> Result<PlayerId, Refusal> {
        let partner = self.rooms.partner(id, &self.players).ok_or(Refusal::NobodyToTalkTo)?;
        self.players.require_listener(id, partner)?;
        self.players[id]
            .may_chat(self.deadlines.now())
            .then_some(partner)
            .ok_or(Refusal::ChatTooFast)
    }

    pub(super) fn block(&mut self, id: PlayerId) -> Handled {
        let last = self.players[id].last_person.clone().ok_or(Refusal::NobodyToBlock)?;
        let partner = self.rooms.partner(id, &self.players);
        let name = partner.map_or(last.name, |partner| self.players.name(partner));
        if let Some(session) = self.players.session_mut(id) {
            session.block(last.id, last.address);
        }
        if let Some(room) = self.players[id].seat() {
            self.rooms.update(room, |room| room.withdraw_offer(id));
        }
        self.players.tell(id, Notice::Blocked(name));
        Ok(())
    }
}
