//! Holding a seat for a player who was cut off, and giving it back.

use tracing::info;

use super::Handled;
use crate::hub::{Disconnect, Hub, Place, PlayerId, RoomId, Timer};
use crate::protocol::{Event, Refusal, ResumeCode, Role};

impl Hub {
    /// A draining server takes no new connection, so nobody could come back to it.
    pub(super) fn can_hold_seat(&self, id: PlayerId) -> bool {
        self.config.timing.resume.is_some()
            && !self.is_draining
            && self
                .running_room(id)
                .is_some_and(|room| self.absentee(room).is_none() && self.rooms[room].may_hold(id))
    }

    pub(super) fn hold_seat(&mut self, id: PlayerId) {
        if let (Some(room), Some(time)) = (self.running_room(id), self.config.timing.resume) {
            self.rooms[room].count_hold(id);
            let name = self.players.name(id);
            self.tell_room(room, |_, _| Some(Event::SeatHeld(name.clone(), time)));
            self.start_timer(Timer::Hold(id), Some(time));
        }
    }

    /// The player whose seat in `room` is being held, if any.
    pub(super) fn absentee(&self, room: RoomId) -> Option<PlayerId> {
        self.rooms[room].seats().both().into_iter().find(|&id| self.players[id].is_away())
    }

    pub(super) fn resume(&mut self, id: PlayerId, code: ResumeCode) -> Handled {
        self.require_no_opponent(id)?;
        let owner = self.codes.owner(code).ok_or(Refusal::WrongCode)?;
        let room = self.running_room(owner).ok_or(Refusal::WrongCode)?;
        self.codes.go_back_to(code, owner, &mut self.players[owner].code);
        self.take_seat(id, owner, room);
        Ok(())
    }

    /// Binds the session of `guest` to `owner`, and forgets the guest.
    pub(super) fn take_seat(&mut self, guest: PlayerId, owner: PlayerId, room: RoomId) {
        self.move_player(guest, Place::Menu);
        let Some(session) = self.players[guest].session.take() else { return };
        let name = self.players.name(owner);
        info!(player = %name, arrived_as = %self.players[guest].name, "resumed");
        self.remove(guest);

        if self.players[owner].is_away() {
            self.deadlines.cancel(Timer::Hold(owner));
            self.tell_room(room, |_, _| Some(Event::Returned(name.clone())));
        } else {
            self.tell(owner, Event::Replaced);
            self.close_session(owner, Disconnect::Replaced);
        }
        self.bind(session, owner);
        self.tell(owner, Event::WelcomeBack(name));
        self.show_game(owner, room, Role::AgainstPerson(self.rooms[room].mark(owner)));
        self.repeat_warning(owner, room);
    }

    /// Shows a game to someone who comes to it late.
    pub(super) fn show_game(&mut self, id: PlayerId, room: RoomId, role: Role) {
        let (names, board) = (self.names(self.rooms[room].lineup()), self.rooms[room].board());
        self.tell(id, Event::GameEntered { role, names, board });
    }
}
