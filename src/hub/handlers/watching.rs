//! Listing games, and watching one.

use crate::game::ByMark;
use crate::hub::{Handled, Hub, Place, PlayerId, RoomId, RoomKind};
use crate::protocol::{Event, Name, Refusal};

const GAMES_LISTED: usize = 20;

impl Hub {
    pub(super) fn list_games(&mut self, id: PlayerId) {
        let oldest: Vec<_> = self.rooms.listed().take(GAMES_LISTED).collect();
        let running = self.running_games(&oldest);
        if let Some(session) = self.sessions.of_mut(id) {
            session.set_listed(oldest);
        }
        let waiting = self.lobby.waiting_for(&RoomKind::Strangers).len();
        self.sessions.tell(id, Event::Games { online: self.online(), waiting, running });
    }

    /// Who plays in each of `rooms` that is still listed.
    pub(in crate::hub) fn running_games(&self, rooms: &[RoomId]) -> Vec<ByMark<Name>> {
        let listed = rooms.iter().filter(|&&room| self.rooms.is_listed(room));
        listed.map(|&room| self.rooms[room].lineup().names(&self.players)).collect()
    }

    pub(super) fn watch(&mut self, id: PlayerId, name: &Name) -> Handled {
        self.require_no_game(id)?;
        match self.rooms.named(name).or_else(|| self.listed_room_of(name)) {
            Some(room) => self.watch_room(id, room),
            None => self.watch_tournament(id, name),
        }
    }

    pub(super) fn watch_player(&mut self, id: PlayerId, name: &Name) -> Handled {
        self.require_no_game(id)?;
        self.watch_room(id, self.listed_room_of(name).ok_or(Refusal::NothingToWatch)?)
    }

    fn listed_room_of(&self, player: &Name) -> Option<RoomId> {
        self.players[self.players.named(player)?].seat().filter(|&room| self.rooms.is_listed(room))
    }

    fn watch_room(&mut self, id: PlayerId, room: RoomId) -> Handled {
        if self.players[id].seat() == Some(room) {
            return Err(Refusal::OwnRoom);
        }
        if !self.rooms[room].has_space_for(id) {
            self.displace_watcher(self.rooms[room].watchers().collect())?;
        }
        self.move_to(id, Place::Watching(room));
        self.show_game(id);
        Ok(())
    }

    pub(super) fn watch_tournament(&mut self, id: PlayerId, name: &Name) -> Handled {
        self.require_no_game(id)?;
        let tournament = self.tournaments.named(name).ok_or(Refusal::NothingToWatch)?;
        if !self.tournaments[tournament].has_space_for(id) {
            self.displace_watcher(self.tournaments[tournament].watchers().collect())?;
        }
        self.move_to(id, Place::Standings(tournament));
        self.show_standings(id, name)
    }
}
