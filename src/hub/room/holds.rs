//! Holding a seat for a player who was cut off, or whose server was restarted.

use std::time::Duration;

use super::{Phase, Room};
use crate::game::{ByMark, Mark};
use crate::hub::{Context, PlayerId, SavedRoom, SavedSeat, Sessions, Timer};
use crate::protocol::{Event, Notice, Role};

/// Dropping and resuming without end would flood the other player.
pub const MAX_HOLDS: u8 = 10;
/// How long a saved seat is held after a restart.
const RESTART_HOLD: Duration = Duration::from_secs(10 * 60);
/// How long a friend's seat on the web is held. Leaving a browser to send a link drops its socket.
const LONG_HOLD: Duration = Duration::from_secs(10 * 60);

impl Room {
    /// Whether this seat is a friend's on the web, which is held for longer and in more cases.
    pub fn holds_long(&self, id: PlayerId) -> bool {
        self.kind.name().is_some() && self.mark(id).is_some_and(|mark| self.are_on_web[mark])
    }

    /// Whether there is anything to hold a seat for. Between games that is only the tally, so a
    /// rematch offer from a client with no page ends the hold: a bot must hear that it is alone.
    pub fn would_hold(&self, id: PlayerId, sessions: &Sessions) -> bool {
        let is_kept_waiting = |other| self.has_offer_from(other) && !sessions.has_page(other);
        self.is_playing()
            || (self.holds_long(id) && !self.opponent(id).is_some_and(is_kept_waiting))
    }

    /// How long the seat of a player who is cut off now would be held, if `usual` is the rule.
    pub fn hold_time(
        &self,
        id: PlayerId,
        usual: Option<Duration>,
        sessions: &Sessions,
    ) -> Option<Duration> {
        if self.holds_long(id) {
            usual.map(|usual| usual.max(LONG_HOLD))
        } else if !self.is_playing() || self.holds[self.mark(id)?] >= MAX_HOLDS {
            None
        } else if self.is_restored {
            Some(RESTART_HOLD)
        } else {
            // With both players gone, only a tournament or a long hold still needs the game.
            let is_needed = |other| self.holds_long(other) || self.kind.tournament().is_some();
            usual.filter(|_| self.absentee(sessions).is_none_or(is_needed))
        }
    }

    pub fn hold_seat(&mut self, id: PlayerId, time: Duration, cx: &mut Context) {
        let Some(mark) = self.mark(id) else { return };
        self.holds[mark] = self.holds[mark].saturating_add(1);
        self.withdraw_offer(id);
        self.tell_of_hold(mark, &Notice::SeatHeld(cx.players.name(id), time), cx);
        cx.deadlines.start(Timer::Hold(id), time);
    }

    /// Sends the notice only during a game, and for at most `MAX_HOLDS` holds. A view always knows.
    fn tell_of_hold(&self, mark: Mark, notice: &Notice, cx: &mut Context) {
        for (other, _) in self.everyone().filter(|&(other, _)| other != self.seats[mark]) {
            if self.is_playing() && self.holds[mark] <= MAX_HOLDS {
                cx.sessions.tell(other, notice.clone());
            } else {
                cx.sessions.touch(other);
            }
        }
    }

    /// The player whose seat is being held, if any.
    pub fn absentee(&self, sessions: &Sessions) -> Option<PlayerId> {
        self.seats.both().into_iter().find(|&id| sessions.is_away(id))
    }

    pub fn is_deserted(&self, sessions: &Sessions) -> bool {
        self.seats.both().into_iter().all(|id| sessions.is_away(id))
    }

    /// Tells a player who has taken their seat again what they have missed, and the others
    /// that they are back if they `were_away`.
    pub fn welcome_back(&mut self, id: PlayerId, were_away: bool, cx: &mut Context) {
        let Some(mark) = self.mark(id) else { return };
        self.are_on_web[mark] = cx.sessions.is_on_web(id);
        if were_away {
            self.tell_of_hold(mark, &Notice::Returned(cx.players.name(id)), cx);
        }
        if !self.is_playing() {
            // `would_hold` depends on this player's client, which has just changed.
            if let Some(absentee) = self.absentee(cx.sessions) {
                cx.sessions.touch(absentee);
            }
            return self.recall_last_game(id, mark, cx);
        }
        if self.phase == Phase::Warned
            && self.mover() == id
            && let Some(left) = self.time_left(cx.deadlines)
        {
            cx.sessions.tell(id, Notice::TimeLeft(Duration::from_secs(left.as_secs().max(1))));
        }
        if self.is_restored {
            if let Some(other) = self.absentee(cx.sessions) {
                cx.sessions.tell(id, Notice::SeatHeld(cx.players.name(other), RESTART_HOLD));
            } else {
                self.is_restored = false;
                self.restart_clock(cx.deadlines);
            }
        }
    }

    /// Gives a page its finished game again, and anyone the other's wish for a rematch.
    fn recall_last_game(&self, id: PlayerId, mark: Mark, cx: &mut Context) {
        let (role, names, board) =
            (Role::AgainstPerson(mark), self.lineup().names(cx.players), self.board());
        if let Some(ending) = self.ending.filter(|_| cx.sessions.has_page(id)) {
            cx.sessions.tell(id, Event::GameEntered { role, names: names.clone(), board });
            cx.sessions.tell(
                id,
                Event::GameOver { role, names: names.clone(), ending, is_void: false, board },
            );
        }
        if self.has_offer_for(id, cx.sessions) {
            cx.players.get_mut(id).invite();
            cx.sessions.tell(id, Event::WantsRematch(names[mark.other()].clone()));
        }
    }

    #[cfg(test)]
    pub fn is_restored(&self) -> bool {
        self.is_restored
    }

    /// Whether a restart could bring this room back. A tournament does not outlast one.
    pub fn is_savable(&self) -> bool {
        self.is_playing() && self.kind.tournament().is_none()
    }

    pub fn save(&self, seat: impl Fn(PlayerId, bool) -> SavedSeat) -> SavedRoom {
        let Self { game, first, tally, seats, are_on_web, .. } = *self;
        let seats = ByMark::from_fn(|mark| seat(seats[mark], are_on_web[mark]));
        SavedRoom { name: self.kind.name().cloned(), game, first, tally, seats }
    }

    /// Takes up a saved game in place of beginning one, with both seats held.
    pub fn restore(&mut self, saved: &SavedRoom, cx: &mut Context) {
        (self.game, self.first, self.tally) = (saved.game, saved.first, saved.tally);
        self.is_restored = true;
        for mark in Mark::BOTH {
            self.are_on_web[mark] = saved.seats[mark].is_on_web;
            self.introduce(mark, cx);
            cx.codes.restore(self.seats[mark], &saved.seats[mark].codes);
            cx.deadlines.start(Timer::Hold(self.seats[mark]), RESTART_HOLD);
        }
    }
}
