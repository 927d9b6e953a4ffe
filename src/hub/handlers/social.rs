//! Names, chat and watching.

use std::time::Duration;

use tracing::info;

use super::Handled;
use crate::hub::{Hub, Place, PlayerId, Rate, RoomId};
use crate::protocol::{Message, Name, Refusal, Switch};

const CHAT_RATE: Rate = Rate { interval: Duration::from_secs(1), burst: 5 };
const GAMES_LISTED: usize = 20;

impl Hub {
    pub(super) fn rename(&mut self, id: PlayerId, name: Name) -> Handled {
        self.require_no_opponent(id)?;
        let old = self.players.name(id);
        self.players.rename(id, name.clone())?;
        info!(from = %old, to = %name, "renamed");
        self.players.tell(id, &Message::Renamed(name));
        // The other's waiting line may show the name.
        if let Some(partner) = self.partner(id) {
            self.players.touch(partner);
        }
        Ok(())
    }

    pub(super) fn say(&mut self, id: PlayerId, text: &str) -> Handled {
        let partner = self.partner(id).ok_or(Refusal::NobodyToTalkTo)?;
        if !self.players[partner].is_connected() {
            return Err(Refusal::ChatAway(self.players.name(partner)));
        }
        if self.players[partner].profile.settings.chat == Switch::Off {
            return Err(Refusal::ChatOff(self.players.name(partner)));
        }
        if !self.players[id].profile.chat_pace.admit(CHAT_RATE, self.now) {
            return Err(Refusal::ChatTooFast);
        }
        let chat = Message::Chat(self.players.name(id), text.to_owned());
        self.players.tell(partner, &chat);
        Ok(())
    }

    pub(super) fn list_games(&mut self, id: PlayerId) {
        let oldest = self.rooms.listed().take(GAMES_LISTED);
        let games = Message::Games {
            online: self.players.len(),
            waiting: self.lobby.waiting_in(None).into_iter().count(),
            running: oldest.map(|room| room.pairing(&self.players)).collect(),
        };
        self.players.tell(id, &games);
    }

    pub(super) fn watch(&mut self, id: PlayerId, name: &Name) -> Handled {
        self.require_no_game(id)?;
        let room = self.rooms.named(name).or_else(|| self.listed_room_of(name));
        let room = room.ok_or(Refusal::NothingToWatch)?;
        if self.players[id].place.seat() == Some(room) {
            return Err(Refusal::OwnRoom);
        }
        if !self.rooms[room].has_space_for(id) {
            return Err(Refusal::TooManyWatchers);
        }
        self.leave(id);
        self.players[id].place = Place::Watching(room);
        self.rooms[room].add_watcher(id, &mut self.players);
        Ok(())
    }

    fn listed_room_of(&self, name: &Name) -> Option<RoomId> {
        let room = self.players[self.players.named(name)?].place.seat()?;
        self.rooms.is_listed(room).then_some(room)
    }

    /// The other player in this one's room.
    fn partner(&self, id: PlayerId) -> Option<PlayerId> {
        Some(self.rooms[self.players[id].place.seat()?].opponent(id))
    }
}
