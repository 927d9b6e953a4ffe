//! Names, chat and watching.

use std::time::Duration;

use tracing::info;

use super::Handled;
use crate::hub::room::RoomKind;
use crate::hub::{Hub, Place, PlayerId, RoomId};
use crate::protocol::{Event, Name, Refusal, Role, Switch};
use crate::rate::Rate;

const CHAT_RATE: Rate = Rate { interval: Duration::from_secs(1), burst: 5 };
const GAMES_LISTED: usize = 20;

impl Hub {
    pub(super) fn rename(&mut self, id: PlayerId, name: Name) -> Handled {
        self.require_no_opponent(id)?;
        let old = self.players.name(id);
        self.players.rename(id, name.clone())?;
        info!(from = %old, to = %name, "renamed");
        self.tell(id, Event::Renamed(name));
        // The other's waiting line may show the name.
        if let Some(partner) = self.partner(id) {
            self.sessions.touch(self.players[partner].session);
        }
        Ok(())
    }

    pub(super) fn say(&mut self, id: PlayerId, text: String) -> Handled {
        let partner = self.partner(id).ok_or(Refusal::NobodyToTalkTo)?;
        if self.players[partner].is_away() {
            return Err(Refusal::ChatAway(self.players.name(partner)));
        }
        if self.players[partner].settings.chat == Switch::Off {
            return Err(Refusal::ChatOff(self.players.name(partner)));
        }
        if !self.players[id].chat.try_take(CHAT_RATE, self.now) {
            return Err(Refusal::ChatTooFast);
        }
        self.tell(partner, Event::Chat { from: self.players.name(id), text });
        Ok(())
    }

    pub(super) fn list_games(&mut self, id: PlayerId) {
        let oldest = self.rooms.listed().take(GAMES_LISTED);
        let games = Event::Games {
            online: self.players.len(),
            waiting: self.lobby.waiting_for(&RoomKind::Strangers).into_iter().count(),
            running: oldest.map(|room| self.names(room.lineup())).collect(),
        };
        self.tell(id, games);
    }

    pub(super) fn watch(&mut self, id: PlayerId, name: &Name) -> Handled {
        self.require_no_game(id)?;
        let room = self.rooms.named(name).or_else(|| self.listed_room_of(name));
        let room = room.ok_or(Refusal::NothingToWatch)?;
        if self.players[id].seat() == Some(room) {
            return Err(Refusal::OwnRoom);
        }
        if !self.rooms[room].has_space_for(id) {
            return Err(Refusal::TooManyWatchers);
        }
        self.move_player(id, Place::Watching(room));
        self.rooms[room].add_watcher(id);
        self.show_game(id, room, Role::Watcher);
        Ok(())
    }

    fn listed_room_of(&self, name: &Name) -> Option<RoomId> {
        let room = self.players[self.players.named(name)?].seat()?;
        self.rooms.is_listed(room).then_some(room)
    }

    /// The other player in this one's room.
    fn partner(&self, id: PlayerId) -> Option<PlayerId> {
        Some(self.rooms[self.players[id].seat()?].opponent(id))
    }
}
