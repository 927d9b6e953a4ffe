//! Listing games, and watching one.

use crate::game::ByMark;
use crate::hub::{Handled, Hub, Place, PlayerId, RoomId, RoomKind};
use crate::protocol::{Event, Name, Refusal, Watched};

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
            None if self.tournaments.is_known(name) => self.watch_tournament(id, name),
            None => self.watch_named_room(id, name),
        }
    }

    pub(super) fn watch_named_room(&mut self, id: PlayerId, name: &Name) -> Handled {
        self.require_no_game(id)?;
        match self.rooms.named(name) {
            Some(room) => self.watch_room(id, room),
            None => self.wait_to_watch(id, Watched::Room(name.clone())),
        }
    }

    pub(super) fn watch_player(
        &mut self,
        id: PlayerId,
        name: &Name,
        opponent: Option<&Name>,
    ) -> Handled {
        self.require_no_game(id)?;
        let room = self.listed_room_of(name);
        let room = room.filter(|_| opponent.is_none_or(|other| self.listed_room_of(other) == room));
        self.watch_room(id, room.ok_or(Refusal::NothingToWatch)?)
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
        let Some(tournament) = self.tournaments.named(name) else {
            self.wait_to_watch(id, Watched::Tournament(name.clone()))?;
            return if self.tournaments.has_result(name) {
                self.show_standings(id, name)
            } else {
                Ok(())
            };
        };
        if !self.tournaments[tournament].has_space_for(id) {
            self.displace_watcher(self.tournaments[tournament].watchers().collect())?;
        }
        self.move_to(id, Place::Standings(tournament));
        self.show_standings(id, name)
    }

    /// A page waits for what is not open yet. Anyone else is told that there is nothing to watch.
    fn wait_to_watch(&mut self, id: PlayerId, watched: Watched) -> Handled {
        if !self.sessions.is_page(id) {
            return Err(Refusal::NothingToWatch);
        }
        self.move_to(id, Place::PendingWatch(watched));
        Ok(())
    }

    /// Brings in those who waited for something that has just opened, as far as it has space.
    pub(in crate::hub) fn admit_pending_watchers(&mut self, watched: &Watched) {
        for id in self.players.pending_watchers.of(watched).to_vec() {
            let admitted = match watched {
                Watched::Room(name) => self.watch_named_room(id, name),
                Watched::Tournament(name) => self.watch_tournament(id, name),
            };
            if admitted.is_err() {
                self.leave(id);
            }
        }
    }

    /// The room or tournament whose name a player follows.
    pub(in crate::hub) fn watched_by(&self, id: PlayerId) -> Option<Watched> {
        match self.players[id].place() {
            Place::Watching(room) => self.rooms[*room].kind().name().cloned().map(Watched::Room),
            Place::Standings(own) => {
                Some(Watched::Tournament(self.tournaments[*own].name().clone()))
            }
            Place::PendingWatch(watched) => Some(watched.clone()),
            _ => None,
        }
    }
}
