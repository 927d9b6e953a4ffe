//! Holding a seat for a player who was cut off, or whose server was restarted.

use std::time::Duration;

use super::{Phase, Room};
use crate::game::Mark;
use crate::hub::{Context, PlayerId, SavedRoom, SavedSeat, Sessions, Timer};
use crate::protocol::Notice;

/// Dropping and resuming without end would flood the other player.
pub const MAX_HOLDS: u8 = 10;
/// How long a saved seat is held after a restart.
const RESTART_HOLD: Duration = Duration::from_secs(10 * 60);

impl Room {
    /// How long the seat of a player who is cut off now would be held, if `usual` is the rule.
    pub fn hold_time(
        &self,
        id: PlayerId,
        usual: Option<Duration>,
        sessions: &Sessions,
    ) -> Option<Duration> {
        if !self.is_playing() || self.holds[self.mark(id)?] >= MAX_HOLDS {
            None
        } else if self.is_restored {
            Some(RESTART_HOLD)
        } else {
            // With both players gone, only a tournament still needs the game.
            usual.filter(|_| self.absentee(sessions).is_none() || self.kind.tournament().is_some())
        }
    }

    pub fn hold_seat(&mut self, id: PlayerId, time: Duration, cx: &mut Context) {
        let (Some(mark), name) = (self.mark(id), cx.players.name(id)) else { return };
        self.holds[mark] += 1;
        self.tell(cx.sessions, |_| Notice::SeatHeld(name.clone(), time).into());
        cx.deadlines.start(Timer::Hold(id), time);
    }

    /// The player whose seat is being held, if any.
    pub fn absentee(&self, sessions: &Sessions) -> Option<PlayerId> {
        self.seats.both().into_iter().find(|&id| sessions.is_away(id))
    }

    /// Tells a player who has taken their seat again what they have missed, and the others
    /// that they are back if they `were_away`.
    pub fn welcome_back(&mut self, id: PlayerId, were_away: bool, cx: &mut Context) {
        for (other, _) in self.everyone().filter(|&(other, _)| were_away && other != id) {
            cx.sessions.tell(other, Notice::Returned(cx.players.name(id)));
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

    #[cfg(test)]
    pub fn is_restored(&self) -> bool {
        self.is_restored
    }

    /// Whether a restart could bring this room back. A tournament does not outlast one.
    pub fn is_savable(&self) -> bool {
        self.is_playing() && self.kind.tournament().is_none()
    }

    pub fn save(&self, seat: impl FnMut(PlayerId) -> SavedSeat) -> SavedRoom {
        let Self { game, first, tally, seats, .. } = *self;
        SavedRoom { name: self.kind.name().cloned(), game, first, tally, seats: seats.map(seat) }
    }

    /// Takes up a saved game in place of beginning one, with both seats held.
    pub fn restore(&mut self, saved: &SavedRoom, cx: &mut Context) {
        (self.game, self.first, self.tally) = (saved.game, saved.first, saved.tally);
        self.is_restored = true;
        for mark in Mark::BOTH {
            self.introduce(mark, cx);
            cx.codes.restore(self.seats[mark], &saved.seats[mark].codes, cx.players);
            cx.deadlines.start(Timer::Hold(self.seats[mark]), RESTART_HOLD);
        }
    }
}
