//! How things stand for one player, worked out from their place, and sending it to them.

use super::{Hub, Output, Place, PlayerId, RoomId, Timer};
use crate::game::Board;
use crate::protocol::Status;

impl Hub {
    pub(super) fn send_status(&mut self, id: PlayerId) {
        let status = self.status(id);
        let screen = &mut self.players[id].screen;
        // Idle time runs from a typed line, or from the end of a wait that was not idle.
        let idles_from_now = status.can_idle()
            && (screen.is_answering() || screen.status().is_some_and(|old| !old.can_idle()));
        screen.finish(status);

        let text = screen.take_unsent();
        if !text.is_empty() {
            self.outputs.push(Output { to: id, text, is_last: false });
        }
        if idles_from_now {
            self.start_timer(Timer::Idle(id), self.options.timing.idle_time);
        }
    }

    pub(super) fn status(&self, id: PlayerId) -> Status {
        match &self.players[id].place {
            Place::Menu => Status::Menu,
            Place::Interlude => Status::Interlude,
            Place::Table(table) => Status::YourMove(table.board().turn()),
            Place::Queue(None) => Status::AwaitingStranger,
            Place::Queue(Some(room)) => Status::AwaitingFriend { room: room.clone() },
            Place::Seat(room) => self.rooms[*room].status(id, &self.players),
            Place::Watching(_) => Status::Watching,
        }
    }

    /// The room in which this player is in the middle of a game.
    pub(super) fn running_room(&self, id: PlayerId) -> Option<RoomId> {
        let room = self.players[id].place.seat()?;
        self.rooms[room].is_playing().then_some(room)
    }

    pub(super) fn is_playing(&self, id: PlayerId) -> bool {
        matches!(self.players[id].place, Place::Table(_)) || self.running_room(id).is_some()
    }

    /// The board that this player is playing on or watching.
    pub(super) fn board(&self, id: PlayerId) -> Option<Board> {
        match &self.players[id].place {
            Place::Table(table) => Some(table.board()),
            Place::Watching(room) => Some(self.rooms[*room].board()),
            _ => self.running_room(id).map(|room| self.rooms[room].board()),
        }
    }
}
