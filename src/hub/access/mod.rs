//! Who may open what.
//!
//! A resume code and a key each lead to one player, and a room's name leads to a guest's held
//! seat. Opening any of them binds the session to that player, in [`Hub::take_over`].

mod accounts;
mod codes;

use tracing::info;

use super::handlers::Handled;
use super::tournament::show_standings;
use super::{Disconnect, Hub, Place, PlayerId, RoomId, Timer};
use crate::protocol::{Name, Notice, Refusal, ResumeCode};
pub use codes::Codes;

impl Hub {
    pub(super) fn can_come_back(&self, id: PlayerId) -> bool {
        self.running_room(id).is_some() || self.has_tournament_place(id)
    }

    pub(super) fn resume(&mut self, id: PlayerId, code: ResumeCode) -> Handled {
        self.require_no_opponent(id)?;
        let owner =
            self.codes.owner(code).filter(|&owner| owner != id && self.can_come_back(owner));
        let owner = owner.ok_or(Refusal::WrongCode)?;
        self.codes.reclaim_seat(owner, code);
        self.take_over(id, owner, Notice::Replaced);
        Ok(())
    }

    /// Anyone may know a room's name, so it opens a seat only if nothing else comes with that.
    pub(super) fn take_held_seat(&mut self, id: PlayerId, room: RoomId, name: &Name) -> Handled {
        let room = &self.rooms[room];
        let owner = room.absentee(&self.players).ok_or_else(|| Refusal::RoomFull(name.clone()))?;
        let are_both_away = room.seats().both().iter().all(|&id| self.players[id].is_away());
        let has_more_than_a_seat =
            self.players[owner].account.is_some() || self.has_tournament_place(owner);
        if has_more_than_a_seat || are_both_away {
            return Err(Refusal::RoomHeld(name.clone()));
        }
        self.codes.lend_seat(owner);
        self.take_over(id, owner, Notice::Replaced);
        Ok(())
    }

    /// Binds the session of `guest` to `owner`, and forgets the guest. Any session that the
    /// owner has is told `why`, and closed.
    fn take_over(&mut self, guest: PlayerId, owner: PlayerId, why: Notice) {
        let name = self.players.name(owner);
        if let Notice::Replaced = why {
            info!(player = %name, arrived_as = %self.players[guest].name, "resumed");
        }
        self.leave(guest);
        // A host stays the host while connected, whoever they become.
        if let (Some(id), None) =
            (self.tournaments.hosted_by(guest), self.tournaments.hosted_by(owner))
        {
            self.tournaments.update(id).set_host(Some(owner));
        }
        // Only a seat or a tournament is kept for a new connection.
        if let Place::Pause | Place::Solo(_) | Place::Queue(_) | Place::Watching(_) =
            self.players[owner].place()
        {
            self.leave(owner);
        }

        let were_away = self.players[owner].is_away();
        self.deadlines.cancel(Timer::Hold(owner));
        self.players.tell(owner, why);
        self.close_session(owner, Disconnect::Replaced);
        self.players.move_session(guest, owner);
        self.forget(guest);
        self.players.tell(owner, Notice::WelcomeBack(name));
        self.show_game(owner);
        if let Some(room) = self.running_room(owner) {
            self.update_room(room, |room, cx| room.welcome_back(owner, were_away, cx));
        } else if let Place::Standings(id) = *self.players[owner].place() {
            show_standings(owner, &self.tournaments[id].standings(false), &mut self.players);
        }
        self.check_if_free(owner);
    }
}
