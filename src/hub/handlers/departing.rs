//! Opening a session, binding it to a player, and closing it.

use tracing::info;

use crate::hub::{Disconnect, Hub, Origin, Place, PlayerId, SessionId, SshClient, Timer};
use crate::protocol::{Event, Farewell, Notice, Program, Switch, Withdrawal};

impl Hub {
    pub(in crate::hub) fn admit_guest(&mut self, origin: Option<&Origin>) -> SessionId {
        let (id, session) = self.players.admit(origin, &self.config, self.deadlines.now());
        let ssh = origin.and_then(|origin| origin.ssh.as_ref());
        if let Some(Origin { peer, .. }) = origin {
            info!(player = %self.players.name(id), %peer, ssh = ssh.map(|_| true), "connected");
            // The ban came while this one was waiting for its greeting.
            if self.is_banned(peer.ip()) {
                self.disconnect(id, Disconnect::Kicked);
                return session;
            }
        }

        if self.config.program != Program::Terminal {
            self.greet(id, ssh);
        }
        if let Some(id) = self.players.of_session(session)
            && self.players.has_terminal(id)
            && self.players[id].settings.screen.or(self.config.settings.screen) != Some(Switch::On)
        {
            self.players.tell_after_greeting(session, Notice::CouldUseScreen);
        }
        if let Some(words) = &self.config.motd {
            self.players.tell_after_greeting(session, Notice::Announcement(words.clone()));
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

    /// Logs a newcomer in if their SSH key allows it, and otherwise welcomes a guest.
    fn greet(&mut self, id: PlayerId, ssh: Option<&SshClient>) {
        let accounts = self.records.accounts();
        let why_not = match ssh.and_then(|ssh| accounts.asked_for_by(ssh)) {
            Some((account, true)) => {
                match accounts.unless_banned(account, &self.bans, self.deadlines.today()) {
                    Ok(account) => {
                        self.log_in_as(id, account);
                        return;
                    }
                    Err(refusal) => Some(Event::Refused(refusal)),
                }
            }
            Some((account, false)) => {
                Some(Notice::NotTheirSshKey(accounts[account].name.clone()).into())
            }
            None => None,
        };
        self.players.tell(id, Notice::Welcome(self.players.name(id)));
        if let Some(why_not) = why_not {
            self.players.tell(id, why_not);
        }
    }

    /// Closes a player's session. If it was not their own wish, what they had is held for them.
    pub(in crate::hub) fn disconnect(&mut self, id: PlayerId, reason: Disconnect) {
        let may_return =
            !matches!(reason, Disconnect::Quit | Disconnect::Kicked) && !self.is_draining;
        if let Some(room) = self.players[id].seat().filter(|_| may_return)
            && let Some(time) =
                self.rooms[room].hold_time(id, self.config.timing.resume, &self.players)
        {
            self.players.tell(id, Event::Held);
            self.close_session(id, reason);
            return self.update_room(room, |room, cx| room.hold_seat(id, time, cx));
        }
        // This comes first, so that they hear of their game's end.
        if !matches!(self.players[id].place(), Place::Standings(_)) {
            self.leave(id);
        }
        if let Some(hosted) = self.tournaments.hosted_by(id).filter(|_| !may_return) {
            self.tournaments.update(hosted).lose_host(&mut self.players);
        }
        if self.has_tournament_place(id) && may_return {
            self.players.tell(id, Event::Held);
        }
        self.close_session(id, reason);
        if !may_return {
            self.forget(id);
        } else if let Some(own) = self.tournament_of(id) {
            self.update_tournament(own, |own, cx| own.hold_place(id, cx));
        }
    }

    /// Leaves the player away, for [`Hub::hold_or_forget`] to see to at the end of the step.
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
        if let Some(hosted) = self.tournaments.hosted_by(id) {
            self.tournaments.update(hosted).set_stand_in(None, &mut self.players);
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
        } else if self.players[id].seat().is_some() && !self.is_playing(id) {
            // A seat is held for the game, not for the room.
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
            self.tournaments.update(own).lose_host(&mut self.players);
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
