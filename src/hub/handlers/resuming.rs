//! Holding a seat for a player who was cut off, and giving it back.

use tracing::info;

use super::Handled;
use crate::hub::tournament::show_standings;
use crate::hub::{Disconnect, Hub, Place, PlayerId, Timer};
use crate::protocol::{Notice, Refusal, ResumeCode};

impl Hub {
    pub(in crate::hub) fn can_come_back(&self, id: PlayerId) -> bool {
        self.running_room(id).is_some() || self.has_tournament_place(id)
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
            self.tournaments.update(id).set_host(Some(owner));
        }
        // Only a seat or a tournament is kept for a new connection.
        if let Place::Pause | Place::Solo(_) | Place::Queue(_) | Place::Watching(_) =
            self.players[owner].place()
        {
            self.leave(owner);
        }

        let (name, room) = (self.players.name(owner), self.running_room(owner));
        let were_away = self.players[owner].is_away();
        self.deadlines.cancel(Timer::Hold(owner));
        self.players.tell(owner, why);
        self.close_session(owner, Disconnect::Replaced);
        self.players.move_session(guest, owner);
        self.forget(guest);
        self.players.tell(owner, Notice::WelcomeBack(name));
        self.show_game(owner);
        match (room, self.players[owner].place()) {
            (Some(room), _) => {
                let (players, deadlines) = (&mut self.players, &mut self.deadlines);
                self.rooms
                    .update(room, |room| room.welcome_back(owner, were_away, players, deadlines));
            }
            (_, &Place::Standings(id)) => {
                show_standings(owner, &self.tournaments[id].standings(false), &mut self.players);
            }
            _ => self.check_if_free(owner),
        }
    }
}
