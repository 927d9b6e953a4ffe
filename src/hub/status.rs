//! How things stand for one player, which follows from their place.

use std::mem;

use super::room::{Room, RoomKind};
use super::{Disconnect, Hub, Place, PlayerId, RoomId, SessionId, Timer};
use crate::game::Board;
use crate::protocol::{Program, Status};

impl Hub {
    /// Ends a step for one session: with its status, or with goodbye if nothing is left.
    pub(super) fn send_status(&mut self, session: SessionId) {
        let id = self.sessions[session].player;
        if self.is_draining && !self.is_playing(id) {
            return self.disconnect(id, Disconnect::Shutdown);
        }
        if self.config.program == Program::Classic && !self.is_playing(id) {
            return self.disconnect(id, Disconnect::Quit);
        }

        let status = self.status(id);
        let was_idling = mem::replace(&mut self.sessions[session].is_idling, status.can_idle());
        if status.can_idle() && !was_idling {
            self.start_timer(Timer::Idle(session), self.config.timing.idle);
        }
        self.sessions.send_status(session, status);
    }

    /// Idle time starts again with the player's next status.
    pub(super) fn restart_idle_time(&mut self, id: PlayerId) {
        if let Some(session) = self.players[id].session {
            self.sessions[session].is_idling = false;
            self.sessions.touch(Some(session));
        }
    }

    pub(super) fn status(&self, id: PlayerId) -> Status {
        match self.players[id].place() {
            Place::Menu => Status::Menu,
            Place::Pause => Status::Pause,
            Place::Table(table) => Status::YourMove(table.game().board().turn()),
            Place::Queue(RoomKind::Strangers) => Status::AwaitingStranger,
            Place::Queue(RoomKind::Friends(room)) => Status::AwaitingFriend { room: room.clone() },
            Place::Seat(room) => self.status_in_room(id, &self.rooms[*room]),
            Place::Watching(_) => Status::Watching,
        }
    }

    fn status_in_room(&self, id: PlayerId, room: &Room) -> Status {
        let opponent = || self.players.name(room.opponent(id));
        match room.is_playing() {
            true if room.mover() == id => Status::YourMove(room.mark(id)),
            true => Status::AwaitingMove(opponent(), room.mark(id).other()),
            false if room.has_offer_from(id) => Status::AwaitingRematch(opponent()),
            false => Status::Menu,
        }
    }

    /// The room in which this player is in the middle of a game.
    pub(super) fn running_room(&self, id: PlayerId) -> Option<RoomId> {
        self.players[id].seat().filter(|&room| self.rooms[room].is_playing())
    }

    pub(super) fn is_playing(&self, id: PlayerId) -> bool {
        matches!(self.players[id].place(), Place::Table(_)) || self.running_room(id).is_some()
    }

    /// The board that this player is playing on or watching.
    pub(super) fn board(&self, id: PlayerId) -> Option<Board> {
        match self.players[id].place() {
            Place::Table(table) => Some(table.game().board()),
            Place::Watching(room) => Some(self.rooms[*room].board()),
            _ => self.running_room(id).map(|room| self.rooms[room].board()),
        }
    }
}
