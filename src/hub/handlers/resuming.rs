//! Holding a seat for a player who was cut off, and giving it back.

use std::time::Duration;

use tracing::info;

use super::Handled;
use crate::hub::saving::RESTART_HOLD;
use crate::hub::{Disconnect, Hub, Place, PlayerId, RoomId, Timer};
use crate::protocol::{Event, Notice, Refusal, ResumeCode};

impl Hub {
    /// The room in which a seat would be held for a player who was cut off now, and how long.
    pub(super) fn hold_for(&self, id: PlayerId) -> Option<(RoomId, Duration)> {
        let room = self.running_room(id).filter(|&room| self.rooms[room].may_hold(id))?;
        if self.rooms[room].is_restored {
            return Some((room, RESTART_HOLD));
        }
        let is_worth_holding =
            self.absentee(room).is_none() || self.rooms[room].kind.is_tournament();
        Some((room, self.config.timing.resume.filter(|_| is_worth_holding)?))
    }

    pub(super) fn hold_seat(&mut self, id: PlayerId, room: RoomId, time: Duration) {
        self.rooms[room].count_hold(id);
        let name = self.players.name(id);
        self.tell_room(room, |_, _| Some(Notice::SeatHeld(name.clone(), time)));
        self.deadlines.start(Timer::Hold(id), time);
    }

    /// The player whose seat in `room` is being held, if any.
    pub(super) fn absentee(&self, room: RoomId) -> Option<PlayerId> {
        self.rooms[room].seats().both().into_iter().find(|&id| self.players[id].is_away())
    }

    pub(in crate::hub) fn can_come_back(&self, id: PlayerId) -> bool {
        self.running_room(id).is_some() || self.has_tournament_place(id)
    }

    /// Shows a player their code, which is made if they have none yet.
    pub(super) fn show_code(&mut self, id: PlayerId) {
        let code = &mut self.players[id].code;
        if code.is_none() && self.config.timing.resume.is_some() {
            self.codes.issue(id, code);
        }
        if let Some(code) = *code {
            self.players.tell(id, Event::ResumeCode(code));
        }
    }

    pub(super) fn resume(&mut self, id: PlayerId, code: ResumeCode) -> Handled {
        self.require_no_opponent(id)?;
        let owner =
            self.codes.owner(code).filter(|&owner| owner != id && self.can_come_back(owner));
        let owner = owner.ok_or(Refusal::WrongCode)?;
        self.codes.go_back_to(code, owner, &mut self.players[owner].code);
        self.take_seat(id, owner);
        Ok(())
    }

    pub(super) fn take_seat(&mut self, guest: PlayerId, owner: PlayerId) {
        info!(player = %self.players[owner].name, arrived_as = %self.players[guest].name, "resumed");
        self.player_changed(owner);
        self.take_over(guest, owner, Notice::Replaced);
    }

    /// Binds the session of `guest` to `owner`, and forgets the guest. Any session that the
    /// owner has is told `why`, and closed.
    pub(super) fn take_over(&mut self, guest: PlayerId, owner: PlayerId, why: Notice) {
        self.leave(guest);
        // A host stays the host while connected, whoever they become.
        if let (Some(id), None) =
            (self.tournaments.hosted_by(guest), self.tournaments.hosted_by(owner))
        {
            self.tournaments[id].host = Some(owner);
        }
        // Only a seat or a tournament is kept for a new connection.
        if let Place::Pause | Place::Solo(_) | Place::Queue(_) | Place::Watching(_) =
            self.players[owner].place()
        {
            self.leave(owner);
        }

        let (name, room) = (self.players.name(owner), self.running_room(owner));
        if let Some(room) = room.filter(|_| self.players[owner].is_away()) {
            self.tell_room(room, |_, _| Some(Notice::Returned(name.clone())));
        }
        self.deadlines.cancel(Timer::Hold(owner));
        self.players.tell(owner, why);
        self.close_session(owner, Disconnect::Replaced);
        self.players.move_session(guest, owner);
        self.forget(guest);
        self.players.tell(owner, Notice::WelcomeBack(name));
        self.show_game(owner);
        match (room, self.players[owner].place()) {
            (Some(room), _) => self.return_to_game(owner, room),
            (_, &Place::Standings(id)) => {
                self.tell_standings(owner, &self.tournaments[id].standings(false).into());
            }
            _ => self.offer_game(owner),
        }
    }

    fn return_to_game(&mut self, id: PlayerId, room: RoomId) {
        self.repeat_warning(id, room);
        if self.rooms[room].is_restored {
            if let Some(other) = self.absentee(room) {
                self.players.tell(id, Notice::SeatHeld(self.players.name(other), RESTART_HOLD));
            } else {
                self.rooms[room].is_restored = false;
                self.restart_clock(room);
            }
        }
    }
}
