//! Names and chat: what one player can put on another's screen, and how to stop them.

use std::time::Duration;

use tracing::info;

use super::Handled;
use crate::hub::player::Acquaintance;
use crate::hub::{Hub, PlayerId};
use crate::protocol::{Event, Name, Notice, Refusal, Switch};
use crate::rate::Rate;

pub const CHAT_RATE: Rate = Rate { interval: Duration::from_secs(1), burst: 5 };

impl Hub {
    pub(super) fn say(&mut self, id: PlayerId, text: String) -> Handled {
        let partner = self.reach_partner(id)?;
        self.tell(partner, Event::Chat { from: self.players.name(id), text });
        Ok(())
    }

    pub(super) fn rename(&mut self, id: PlayerId, name: Name) -> Handled {
        self.require_no_opponent(id)?;
        if self.players[id].account.is_some() && name != self.players[id].name {
            return Err(Refusal::NameIsFixed);
        }
        self.require_name_is_free(id, &name)?;
        self.set_name(id, name.clone());
        self.tell(id, Notice::Renamed(name));
        Ok(())
    }

    pub(super) fn require_name_is_free(&self, id: PlayerId, name: &Name) -> Handled {
        let (registered, own) = (&self.records.accounts.by_name, self.players[id].account);
        if registered.get(name).is_some_and(|owner| Some(owner) != own) {
            return Err(Refusal::NameRegistered);
        }
        if registered.clashes(name, own) || !self.players.is_free_for(id, name) {
            return Err(Refusal::NameInUse);
        }
        Ok(())
    }

    pub(super) fn set_name(&mut self, id: PlayerId, name: Name) {
        info!(from = %self.players[id].name, to = %name, "renamed");
        self.players.rename(id, name);
        // The other's waiting line may show the name, which makes it a way to chat.
        if let Ok(partner) = self.reach_partner(id) {
            self.sessions.touch(self.players[partner].session);
        }
    }

    /// The other player in this one's room, if a message may go to them now. It is counted.
    fn reach_partner(&mut self, id: PlayerId) -> Result<PlayerId, Refusal> {
        let partner = self.partner(id).ok_or(Refusal::NobodyToTalkTo)?;
        if self.players[partner].is_away() {
            return Err(Refusal::ChatAway(self.players.name(partner)));
        }
        if self.players[partner].settings.chat == Switch::Off || self.blocks(partner, id) {
            return Err(Refusal::ChatOff(self.players.name(partner)));
        }
        if !self.players[id].chat.try_take(CHAT_RATE, self.now) {
            return Err(Refusal::ChatTooFast);
        }
        Ok(partner)
    }

    pub(super) fn block(&mut self, id: PlayerId) -> Handled {
        let player = &self.players[id];
        let Acquaintance { id: other, name, address } =
            player.last_person.clone().ok_or(Refusal::NobodyToBlock)?;
        let name = self.partner(id).map_or(name, |partner| self.players.name(partner));
        if let Some(session) = player.session {
            // Blocking one's own address would keep away a whole household or class.
            let address = address.filter(|_| address != self.address(id));
            self.sessions[session].block(other, address);
        }
        if let Some(room) = player.seat().filter(|&room| self.rooms[room].has_offer_from(id)) {
            self.rooms[room].withdraw_offer();
        }
        self.tell(id, Notice::Blocked(name));
        Ok(())
    }

    pub(super) fn blocks(&self, id: PlayerId, other: PlayerId) -> bool {
        self.session(id).is_some_and(|session| session.blocks(other, None))
    }

    /// Whether either has blocked the other, or the other's address.
    pub(in crate::hub) fn are_kept_apart(&self, a: PlayerId, b: PlayerId) -> bool {
        let (Some(first), Some(second)) = (self.session(a), self.session(b)) else { return false };
        first.blocks(b, self.address(b)) || second.blocks(a, self.address(a))
    }

    fn partner(&self, id: PlayerId) -> Option<PlayerId> {
        Some(self.rooms[self.players[id].seat()?].opponent(id))
    }
}
