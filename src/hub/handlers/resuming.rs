//! Holding a seat for a player who was cut off, and giving it back.

use tracing::info;

use super::Handled;
use crate::hub::{Disconnect, Hub, Place, PlayerId, RoomId, Timer};
use crate::protocol::{Message, Refusal, ResumeCode};

impl Hub {
    /// Holds the seat of a player who has just been cut off, if there is a game to hold.
    pub(super) fn try_to_hold_seat(&mut self, id: PlayerId) -> bool {
        let time = self.options.timing.resume_time;
        let Some(room) = self.running_room(id).map(|room| &self.rooms[room]) else {
            return false;
        };
        // A draining server takes no new connection, so nobody could come back.
        if time.is_zero() || self.draining || !self.players[room.opponent(id)].is_connected() {
            return false;
        }
        let holding = Message::Holding(self.players.name(id), time);
        room.tell_all_but(id, &holding, &mut self.players);
        self.start_timer(Timer::Hold(id), time);
        true
    }

    pub(super) fn resume(&mut self, id: PlayerId, code: ResumeCode) -> Handled {
        self.require_no_opponent(id)?;
        let old = self.players.with_code(code).ok_or(Refusal::WrongCode)?;
        let room = self.running_room(old).ok_or(Refusal::WrongCode)?;
        self.take_seat(id, old, room);
        Ok(())
    }

    /// Makes `id` the person that `old` was, in the same seat, and removes `old`.
    pub(super) fn take_seat(&mut self, id: PlayerId, old: PlayerId, room: RoomId) {
        self.leave(id);
        self.players.swap_profiles(id, old);
        self.rooms[room].reseat(old, id);
        self.players[id].place = Place::Seat(room);
        self.players[old].place = Place::Menu;

        let name = self.players.name(id);
        info!(player = %name, arrived_as = %self.players.name(old), "resumed");
        if self.players[old].is_connected() {
            self.end_connection(old, Disconnect::Replaced);
        } else {
            self.remove(old);
            self.rooms[room].tell_all_but(id, &Message::Back(name.clone()), &mut self.players);
        }
        self.players.tell(id, &Message::WelcomeBack(name));
        self.players.show(id, self.rooms[room].board());
    }
}
