//! Holding a seat for a player who was cut off, and giving it back.

use std::time::Duration;

use tracing::info;

use super::Handled;
use crate::hub::saving::RESTART_HOLD;
use crate::hub::{Disconnect, Hub, Place, PlayerId, RoomId, Timer};
use crate::protocol::{Event, Refusal, ResumeCode, Role};

impl Hub {
    /// The room in which a seat would be held for a player who was cut off now, and how long.
    pub(super) fn hold_for(&self, id: PlayerId) -> Option<(RoomId, Duration)> {
        // A draining server takes no new connection, so nobody could come back to it.
        let room = self
            .running_room(id)
            .filter(|&room| !self.is_draining && self.rooms[room].may_hold(id))?;
        if self.rooms[room].is_restored {
            return Some((room, RESTART_HOLD));
        }
        Some((room, self.config.timing.resume.filter(|_| self.absentee(room).is_none())?))
    }

    pub(super) fn hold_seat(&mut self, id: PlayerId, room: RoomId, time: Duration) {
        self.rooms[room].count_hold(id);
        let name = self.players.name(id);
        self.tell_room(room, |_, _| Some(Event::SeatHeld(name.clone(), time)));
        self.start_timer(Timer::Hold(id), Some(time));
    }

    /// The player whose seat in `room` is being held, if any.
    pub(super) fn absentee(&self, room: RoomId) -> Option<PlayerId> {
        self.rooms[room].seats().both().into_iter().find(|&id| self.players[id].is_away())
    }

    pub(super) fn resume(&mut self, id: PlayerId, code: ResumeCode) -> Handled {
        self.require_no_opponent(id)?;
        let owner = self.codes.owner(code).filter(|&owner| self.running_room(owner).is_some());
        let owner = owner.ok_or(Refusal::WrongCode)?;
        self.codes.go_back_to(code, owner, &mut self.players[owner].code);
        self.take_seat(id, owner);
        Ok(())
    }

    pub(super) fn take_seat(&mut self, guest: PlayerId, owner: PlayerId) {
        info!(player = %self.players[owner].name, arrived_as = %self.players[guest].name, "resumed");
        self.player_changed(owner);
        self.take_over(guest, owner, Event::Replaced);
    }

    /// Binds the session of `guest` to `owner`, and forgets the guest. Any session that the
    /// owner has is told `why`, and closed.
    pub(super) fn take_over(&mut self, guest: PlayerId, owner: PlayerId, why: Event) {
        self.move_player(guest, Place::Menu);
        let Some(session) = self.players[guest].session.take() else { return };
        self.remove(guest);

        let (name, room) = (self.players.name(owner), self.running_room(owner));
        if let Some(room) = room.filter(|_| self.players[owner].is_away()) {
            self.tell_room(room, |_, _| Some(Event::Returned(name.clone())));
        }
        self.deadlines.cancel(Timer::Hold(owner));
        self.tell(owner, why);
        self.close_session(owner, Disconnect::Replaced);
        self.bind(session, owner);
        self.tell(owner, Event::WelcomeBack(name));
        if let Some(room) = room {
            self.return_to_game(owner, room);
        }
    }

    fn return_to_game(&mut self, id: PlayerId, room: RoomId) {
        self.show_game(id, room, Role::AgainstPerson(self.rooms[room].mark(id)));
        self.repeat_warning(id, room);
        if self.rooms[room].is_restored {
            if let Some(other) = self.absentee(room) {
                self.tell(id, Event::SeatHeld(self.players.name(other), RESTART_HOLD));
            } else {
                self.rooms[room].is_restored = false;
                self.restart_clock(room);
            }
        }
    }

    /// Shows a game to someone who comes to it late.
    pub(super) fn show_game(&mut self, id: PlayerId, room: RoomId, role: Role) {
        let (names, board) = (self.names(self.rooms[room].lineup()), self.rooms[room].board());
        self.tell(id, Event::GameEntered { role, names, board });
    }
}
