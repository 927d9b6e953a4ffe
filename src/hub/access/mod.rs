//! Who may open what.
//!
//! A resume code and a key each lead to one player, and a room's name leads to a guest's held
//! seat. Opening any of them binds the session to that player, in [`Hub::take_over`].
//!
//! One rule holds throughout: a secret gives back what its owner had, and never what a later
//! sitter brought.

mod accounts;
mod codes;

use tracing::info;

use super::handlers::Handled;
use super::tournament::show_standings;
use super::{Disconnect, Hub, Place, PlayerId, RoomId, Timer};
use crate::protocol::{Name, Notice, Refusal, ResumeCode};
pub use codes::Codes;
use codes::Lender;

impl Hub {
    pub(super) fn can_come_back(&self, id: PlayerId) -> bool {
        self.running_room(id).is_some() || self.has_tournament_place(id)
    }

    pub(super) fn resume(&mut self, id: PlayerId, code: ResumeCode) -> Handled {
        self.require_no_opponent(id)?;
        let owner = self.codes.owner(code, &self.players);
        let owner = owner.filter(|&owner| owner != id && self.can_come_back(owner));
        let owner = owner.ok_or(Refusal::WrongCode)?;
        if let Some(Lender { name, settings, .. }) = self.codes.redeem(owner, code) {
            self.players[owner].settings = settings;
            // A guest's number is never given out again, but a chosen name may be taken by now.
            if name.guest_number().is_some() || self.require_name_is_free(owner, &name).is_ok() {
                self.players.rename(owner, name);
            }
            if let Some(partner) = self.rooms.partner(owner, &self.players) {
                self.players.touch(partner);
            }
        }
        self.take_over(id, owner, Notice::Replaced);
        Ok(())
    }

    /// Anyone may know a room's name, so it opens only a guest's seat, and only to a guest.
    pub(super) fn take_held_seat(&mut self, id: PlayerId, room: RoomId, name: &Name) -> Handled {
        let room = &self.rooms[room];
        let owner = room.absentee(&self.players).ok_or_else(|| Refusal::RoomFull(name.clone()))?;
        let are_both_away = room.seats().both().iter().all(|&id| self.players[id].is_away());
        let has_more_than_a_seat =
            self.players[owner].account.is_some() || self.has_tournament_place(owner);
        if has_more_than_a_seat || are_both_away || self.players[id].account.is_some() {
            return Err(Refusal::RoomHeld(name.clone()));
        }
        // This may be a stranger, who must not learn the owner's code.
        self.codes.issue(owner, &self.players);
        self.take_over(id, owner, Notice::Replaced);
        Ok(())
    }

    /// Binds the session of `guest` to `owner`. Any session that the owner has is told `why`,
    /// and closed. The guest is forgotten at the end of the step, unless they own a hosting.
    fn take_over(&mut self, guest: PlayerId, owner: PlayerId, why: Notice) {
        let name = self.players.name(owner);
        if let Notice::Replaced = why {
            info!(player = %name, arrived_as = %self.players.name(guest), "resumed");
        }
        self.leave(guest);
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
        self.tournaments.follow_host(guest, owner, &mut self.players);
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
