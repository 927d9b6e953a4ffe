//! Opening a session, binding it to a player, and closing it.

use tracing::info;

use crate::hub::{Disconnect, Hub, Origin, Place, PlayerId, SessionId, Timer};
use crate::protocol::{Farewell, Notice, Program, Withdrawal};

impl Hub {
    pub(in crate::hub) fn admit_guest(&mut self, origin: Option<&Origin>) -> SessionId {
        let (id, session) = self.players.admit(origin, &self.config, self.deadlines.now());
        let (name, ssh) = (self.players.name(id), origin.and_then(|origin| origin.ssh.as_ref()));
        if let Some(Origin { peer, .. }) = origin {
            info!(player = %name, %peer, ssh = ssh.map(|_| true), "connected");
            // The ban came while this one was waiting for its greeting.
            if self.is_banned(peer.ip()) {
                self.disconnect(id, Disconnect::Kicked);
                return session;
            }
        }

        let account = ssh.and_then(|ssh| self.records.accounts().with_ssh_key(ssh));
        match (self.config.program, account) {
            (Program::Server, Some(account)) => _ = self.log_in_as(id, account),
            (Program::Terminal, _) => {}
            _ => self.players.tell(id, Notice::Welcome(name)),
        }
        if self.config.program == Program::Classic {
            self.start_computer_game(id);
        }
        if self.is_draining
            && let Some(id) = self.players.of_session(session)
        {
            self.players.tell(id, Notice::ShuttingDown);
        }
        session
    }

    /// Closes a player's session, and holds their seat or forgets them.
    pub(in crate::hub) fn disconnect(&mut self, id: PlayerId, reason: Disconnect) {
        let may_return =
            !matches!(reason, Disconnect::Quit | Disconnect::Kicked) && !self.is_draining;
        if let Some(room) = self.players[id].seat().filter(|_| may_return)
            && let Some(time) =
                self.rooms[room].hold_time(id, self.config.timing.resume, &self.players)
        {
            self.close_session(id, reason);
            return self.update_room(room, |room, cx| room.hold_seat(id, time, cx));
        }
        let hold =
            self.config.timing.resume.filter(|_| may_return && self.has_tournament_place(id));
        // This comes first, so that they hear of their game's end.
        if !matches!(self.players[id].place(), Place::Standings(_)) {
            self.leave(id);
        }
        self.close_session(id, reason);
        match hold {
            Some(_) => self.deadlines.start(Timer::Hold(id), hold),
            None => self.forget(id),
        }
    }

    /// Leaves the player away. The caller holds their seat, removes them or binds another.
    pub(in crate::hub) fn close_session(&mut self, id: PlayerId, reason: Disconnect) {
        let farewell = match (reason, self.config.timing.idle) {
            (Disconnect::Idle, Some(time)) => Farewell::Idle(time),
            (Disconnect::Kicked, _) => Farewell::Kicked,
            _ if reason.is_abrupt() => Farewell::Silent,
            _ => Farewell::Bye,
        };
        let Some(session) = self.players.close_session(id, farewell) else { return };
        self.deadlines.cancel(Timer::Idle(session));
        self.check_if_free(id);
        self.stats.count_disconnect(reason);
        info!(player = %self.players[id].name, %reason, "disconnected");
    }

    /// Forgets a player who is away, if there is nothing left for them to come back to.
    pub(in crate::hub) fn forget_if_unclaimed(&mut self, id: PlayerId) {
        if !self.can_come_back(id) || self.is_draining {
            self.forget(id);
        } else if self.players[id].seat().is_some() && !self.is_playing(id) {
            // A seat is held for the game, not for the room.
            self.leave(id);
        }
    }

    /// Forgets a player who has no session.
    pub(in crate::hub) fn forget(&mut self, id: PlayerId) {
        self.leave(id);
        if let Some(own) = self.tournament_of(id) {
            self.update_tournament(own, |own, cx| own.withdraw(id, Withdrawal::OwnWish, cx));
        }
        if let Some(own) = self.tournaments.hosted_by(id) {
            self.tournaments.update(own).set_host(None);
        }
        self.deadlines.cancel(Timer::Hold(id));
        self.codes.end_all(id);
        self.lobby.set_last_room(id, None);
        self.players.remove(id);
        if self.players.len() == 0 {
            self.deadlines.cancel(Timer::Drain);
        }
    }
}
