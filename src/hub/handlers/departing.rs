//! Closing a session, and then holding or forgetting its player.

use tracing::info;

use crate::hub::{Disconnect, Hub, Place, PlayerId, Timer};
use crate::protocol::{Event, Farewell, Withdrawal};

impl Hub {
    /// Closes a player's session. If it was not their own wish, what they had is held for them.
    pub(in crate::hub) fn disconnect(&mut self, id: PlayerId, reason: Disconnect) {
        let may_return =
            !matches!(reason, Disconnect::Quit | Disconnect::Kicked) && !self.is_draining;
        if let Some(room) = self.players[id].seat().filter(|_| may_return)
            && let Some(time) =
                self.rooms[room].hold_time(id, self.config.timing.resume, &self.sessions)
            && self.deserted.allows_holding(id, room, &self.rooms, &self.sessions)
        {
            self.sessions.tell(id, Event::Held);
            self.close_session(id, reason);
            return self.update_room(room, |room, cx| room.hold_seat(id, time, cx));
        }
        // This comes first, so that they hear of their game's end.
        if !matches!(self.players[id].place(), Place::Standings(_)) {
            self.leave(id);
        }
        if let Some(hosted) = self.tournaments.hosted_by(id).filter(|_| !may_return) {
            self.tournaments.update(hosted).lose_host(&mut self.sessions);
        }
        if self.has_tournament_place(id) && may_return {
            self.sessions.tell(id, Event::Held);
        }
        self.close_session(id, reason);
        if !may_return {
            self.forget(id);
        } else if let Some(own) = self.tournament_of(id) {
            self.update_tournament(own, |own, cx| own.hold_place(id, cx));
        }
    }

    pub(super) fn kick(&mut self, id: PlayerId) {
        info!(player = %self.players.name(id), "kicked");
        self.disconnect(id, Disconnect::Kicked);
    }

    /// Leaves the player away, for [`Hub::hold_or_forget`] to see to at the end of the step.
    pub(in crate::hub) fn close_session(&mut self, id: PlayerId, reason: Disconnect) {
        let farewell = match (reason, self.config.timing.idle) {
            (Disconnect::Idle, Some(time)) => Farewell::Idle(time),
            (Disconnect::Kicked, _) => Farewell::Kicked,
            _ if reason.is_abrupt() => Farewell::Silent,
            _ => Farewell::Bye,
        };
        let Some(session) = self.sessions.close(id, farewell) else { return };
        self.deadlines.cancel(Timer::Idle(session));
        if let Some(hosted) = self.tournaments.hosted_by(id) {
            self.tournaments.update(hosted).set_stand_in(None, &mut self.sessions);
        }
        self.stats.count_disconnect(reason);
        info!(player = %self.players.name(id), %reason, "disconnected");
    }

    /// Waits for a player who is away, if they have something to come back to.
    pub(in crate::hub) fn hold_or_forget(&mut self, id: PlayerId) {
        // An owner whose connection is hosting from another seat is kept with no time limit.
        let has_stand_in = self.tournaments.owned_by(id) != self.tournaments.hosted_by(id);
        if !self.can_come_back(id) || self.is_draining {
            self.forget(id);
        } else if self.players[id].seat().is_some() && !self.has_seat_to_hold(id) {
            // Only their tournament is left to come back to.
            self.leave(id);
        } else if !has_stand_in && !self.deadlines.is_running(Timer::Hold(id)) {
            match self.config.timing.resume {
                Some(time) => self.deadlines.start(Timer::Hold(id), time),
                None => self.forget(id),
            }
        }
    }

    /// Forgets a player who has no session.
    pub(in crate::hub) fn forget(&mut self, id: PlayerId) {
        self.leave(id);
        if let Some(own) = self.tournament_of(id) {
            self.update_tournament(own, |own, cx| own.withdraw(id, Withdrawal::OwnWish, cx));
        }
        if let Some(own) = self.tournaments.owned_by(id) {
            self.tournaments.update(own).lose_host(&mut self.sessions);
        }
        self.deadlines.cancel(Timer::Hold(id));
        self.access().forget(id);
        self.lobby.set_last_room(id, None);
        self.sessions.forget(id);
        self.players.remove(id);
        if self.players.len() == 0 {
            self.deadlines.cancel(Timer::Drain);
        }
    }
}
