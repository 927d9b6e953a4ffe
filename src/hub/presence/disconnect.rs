//! Closing a session, and then holding or forgetting its player.

use std::time::Duration;

use tracing::info;

use super::HoldKind;
use super::hold_limit::Vacancy;
use super::rule::Hold;
use crate::hub::{Disconnect, Handled, Hub, Place, PlayerId, RoomKind, Timer};
use crate::protocol::{Event, Farewell, Notice, Refusal, Withdrawal};

impl Hub {
    /// Closes a player's session. If it was not their own wish, what they had is held for them.
    pub(in crate::hub) fn disconnect(&mut self, id: PlayerId, reason: Disconnect) {
        if matches!(reason, Disconnect::Quit | Disconnect::Kicked) || self.is_draining {
            self.close_and_forget(id, reason);
        } else {
            self.close_and_hold(id, reason);
        }
    }

    fn close_and_forget(&mut self, id: PlayerId, reason: Disconnect) {
        self.leave_before_closing(id);
        if let Some(hosted) = self.tournaments.hosted_by(id) {
            self.tournaments.update(hosted).lose_host(&mut self.sessions);
        }
        self.close_session(id, reason);
        self.forget(id);
    }

    fn close_and_hold(&mut self, id: PlayerId, reason: Disconnect) {
        if self.sessions.is_page(id) || self.hold_for(id) == Some(Hold::Long) {
            self.start_long_hold(id, self.time_of(Hold::Long));
        }
        let (hold, keeps_everything) = (self.hold_for(id), self.keeps_everything(id));
        if hold.is_none() && !keeps_everything {
            self.leave_before_closing(id);
        }
        if hold.is_some() || self.has_tournament_place(id) {
            self.sessions.tell(id, Event::Held);
        }
        self.close_session(id, reason);
        // A page leaves only now, so that the news is kept for her return.
        if hold.is_none() && keeps_everything {
            self.lose_place(id);
        }
        match (self.players[id].place(), hold.and_then(|hold| self.time_of(hold))) {
            (&Place::Seat(room), Some(time)) => {
                self.deadlines.start(Timer::Hold(id), time);
                self.update_room(room, |room, cx| room.hold_seat(id, keeps_everything, cx));
            }
            (&Place::Tournament(own), _) => {
                self.update_tournament(own, |own, cx| own.hold_place(id, cx));
            }
            // Nobody is paired with a stranger who is away.
            (Place::Queue(RoomKind::Strangers), _) => {
                self.lobby.withdraw(id, &RoomKind::Strangers);
                self.deadlines.cancel(Timer::Wait(id));
            }
            _ => {}
        }
    }

    /// Lets the player hear of their game's end. A host goes on watching her tournament.
    fn leave_before_closing(&mut self, id: PlayerId) {
        if !matches!(self.players[id].place(), Place::Standings(_)) {
            self.leave(id);
        }
    }

    /// If there is no room for one more long hold, the player is held as on TCP.
    fn start_long_hold(&mut self, id: PlayerId, time: Option<Duration>) {
        let Some(time) = time else { return };
        let address = self.sessions.address(id);
        match self.long_holds.vacancy(address) {
            Vacancy::Free => {}
            Vacancy::InPlaceOf(evictable) => self.forget(evictable),
            Vacancy::None => return self.set_hold_kind(id, HoldKind::Game),
        }
        self.long_holds.insert(id, address);
        self.deadlines.start(Timer::Away(id), time);
    }

    pub(in crate::hub) fn set_hold_kind(&mut self, id: PlayerId, kind: HoldKind) {
        if let Some(session) = self.sessions.of_mut(id) {
            session.hold_kind = kind;
        }
        self.save_seat_again(id);
        // If the other is away, their hold may have rested on this.
        if let Some(partner) = self.rooms.partner(id, &self.players) {
            self.sessions.mark_dirty_if_away(partner);
        }
    }

    /// Whether a player who is away stays, whatever becomes of their place.
    fn keeps_everything(&self, id: PlayerId) -> bool {
        self.long_holds.contains(id) && self.sessions.is_page(id)
    }

    pub(in crate::hub) fn kick(&mut self, id: PlayerId) {
        info!(player = %self.players.name(id), "kicked");
        self.disconnect(id, Disconnect::Kicked);
    }

    /// Leaves the player away, for [`Hub::hold_or_forget`] to see to at the end of the step.
    pub(in crate::hub) fn close_session(&mut self, id: PlayerId, reason: Disconnect) {
        let farewell = match (reason, self.config.timing.idle) {
            (Disconnect::Idle, Some(time)) => Farewell::Idle(time),
            (Disconnect::Kicked, _) if self.is_player_banned(id) => Farewell::Banned,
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

    /// Decides again about a player who is away, after anything has happened to them.
    pub(in crate::hub) fn hold_or_forget(&mut self, id: PlayerId) {
        let (hold, has_seat) = (self.hold_for(id), self.players[id].seat().is_some());
        // A game that is being held stays so until its time is up.
        let keeps_seat = has_seat && (hold.is_some() || self.running_room(id).is_some());
        // A seat that a restart brought back is not counted, but a page that outlasts it is.
        let is_uncounted_page = self.sessions.is_page(id) && !self.long_holds.contains(id);
        if is_uncounted_page && !keeps_seat && !self.is_draining {
            self.start_long_hold(id, self.deadlines.time_left(Timer::Hold(id)));
        }
        let stays = keeps_seat || self.has_tournament_place(id) || self.keeps_everything(id);
        if !stays || self.is_draining {
            return self.forget(id);
        } else if has_seat && !keeps_seat {
            return self.lose_place(id);
        }

        self.long_holds.set_evictable(id, !self.has_shared_place(id));
        // A host who resumes another player's seat goes on hosting from there. The player that she
        // was still owns the tournament, and is kept for as long as that lasts.
        let has_stand_in = self.tournaments.owned_by(id) != self.tournaments.hosted_by(id);
        if hold == Some(Hold::Long) && self.long_holds.contains(id) {
            self.deadlines.cancel(Timer::Hold(id));
        } else if !has_stand_in && !self.deadlines.is_running(Timer::Hold(id)) {
            match self.time_of(Hold::Usual) {
                Some(time) => self.deadlines.start(Timer::Hold(id), time),
                None => self.forget(id),
            }
        }
    }

    /// The others have waited long enough. A page's player stays away without her place.
    pub(in crate::hub) fn end_hold(&mut self, id: PlayerId) {
        if !self.keeps_everything(id) {
            return self.forget(id);
        }
        self.sessions.tell(id, Notice::AwayTooLong);
        self.give_up_place(id);
        // A tournament that has begun keeps nobody waiting for its host.
        if let Some(own) =
            self.tournaments.owned_by(id).filter(|&own| !self.tournaments[own].has_begun())
        {
            self.tournaments.update(own).lose_host(&mut self.sessions);
            self.move_to(id, Place::Menu);
        }
    }

    /// Makes room for one more watcher, by sending one who is away to the menu.
    pub(in crate::hub) fn displace_watcher(&mut self, watchers: Vec<PlayerId>) -> Handled {
        let evictable = watchers.into_iter().find(|&id| self.long_holds.is_evictable(id));
        let id = evictable.ok_or(Refusal::TooManyWatchers)?;
        self.lose_place(id);
        Ok(())
    }

    fn lose_place(&mut self, id: PlayerId) {
        self.sessions.tell(id, Notice::AwayTooLong);
        self.leave(id);
    }

    /// Forgets a player who has no session.
    pub(in crate::hub) fn forget(&mut self, id: PlayerId) {
        self.give_up_place(id);
        if let Some(own) = self.tournaments.owned_by(id) {
            self.tournaments.update(own).lose_host(&mut self.sessions);
        }
        self.stop_holding(id);
        self.access().forget(id);
        self.lobby.set_last_room(id, None);
        self.sessions.forget(id);
        self.players.remove(id);
        if self.players.len() == 0 {
            self.deadlines.cancel(Timer::Drain);
        }
    }

    fn give_up_place(&mut self, id: PlayerId) {
        self.leave(id);
        if let Some(own) = self.tournament_of(id) {
            self.update_tournament(own, |own, cx| own.withdraw(id, Withdrawal::OwnWish, cx));
        }
    }

    pub(super) fn stop_holding(&mut self, id: PlayerId) {
        self.deadlines.cancel(Timer::Hold(id));
        self.deadlines.cancel(Timer::Away(id));
        self.long_holds.remove(id);
    }
}
