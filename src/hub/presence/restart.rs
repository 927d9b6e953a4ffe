//! Which rooms outlast a restart, and how they are put away and brought back.

use super::rule::TEN_MINUTES;
use crate::game::ByMark;
use crate::hub::{Disconnect, Hub, Player, PlayerId, Room, RoomId, RoomKind, SavedRoom, Timer};
use crate::protocol::{Event, Notice};

impl Hub {
    /// A running game is saved, unless it is a tournament's. Between games, a named room is saved
    /// if it is held for someone whose socket may end at any moment.
    pub(in crate::hub) fn is_saved(&self, room: &Room) -> bool {
        let wants_it = |id| self.sessions.is_page(id);
        room.can_be_saved() && (room.is_playing() || room.seats().both().into_iter().any(wants_it))
    }

    /// Whether a drop or a restart could leave a player with something to come back to.
    pub(in crate::hub) fn needs_code(&self, id: PlayerId) -> bool {
        self.can_be_resumed(id)
            || self.players[id].seat().is_some_and(|room| self.is_saved(&self.rooms[room]))
    }

    /// Follows a change to what is saved with a player's seat, such as their name or their code.
    pub(in crate::hub) fn save_seat_again(&mut self, id: PlayerId) {
        if let Some(room) = self.players[id].seat() {
            self.rooms.update(room, |_| ());
        }
    }

    /// Brings a room back with both of its players away.
    pub(in crate::hub) fn restore_room(&mut self, saved: &SavedRoom) {
        let seats = ByMark::from_fn(|mark| {
            let seat = &saved.seats[mark];
            let id = self.players.add(Player::restore(seat, &self.config, self.deadlines.now()));
            self.access().restore(id);
            self.codes.restore(id, &seat.codes);
            self.sessions.restore(id, seat.hold_kind);
            self.deadlines.start(Timer::Hold(id), TEN_MINUTES);
            id
        });
        let kind = saved.name.clone().map_or(RoomKind::Strangers, RoomKind::Friends);
        let room = self.add_room(&kind, seats);
        self.update_room(room, |room, cx| room.restore(saved, cx));
    }

    /// Sends away everyone in a room that is saved, without ending its game.
    pub(in crate::hub) fn suspend(&mut self, id: RoomId) {
        if !self.is_saved(&self.rooms[id]) {
            return;
        }
        let seats = self.rooms[id].seats().both();
        for member in self.update_room(id, Room::suspend) {
            self.sessions.tell(member, Notice::ShuttingDown);
            if let Some(code) = self.codes.of(member).filter(|_| seats.contains(&member)) {
                self.sessions.tell(member, Event::GameSaved(code));
            }
            self.close_session(member, Disconnect::Shutdown);
            self.forget(member);
        }
    }

    /// The room as a store is to keep it, if it is to be kept.
    pub(in crate::hub) fn saved_room(&self, id: RoomId) -> Option<SavedRoom> {
        let room = self.rooms.get(id).filter(|room| self.is_saved(room))?;
        let seat =
            |id| self.players[id].save(self.codes.hashes_of(id), self.sessions.hold_kind(id));
        Some(room.save(room.seats().map(seat)))
    }
}
