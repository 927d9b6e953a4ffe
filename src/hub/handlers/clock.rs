//! The move clock.

use std::time::Duration;

use crate::game::Ending;
use crate::hub::room::RoomKind;
use crate::hub::{Hub, PlayerId, RoomId, Timer};
use crate::protocol::Notice;

impl Hub {
    /// Friends take their time; everyone else plays against the clock.
    pub(in crate::hub) fn time_per_move(&self, room: RoomId) -> Option<Duration> {
        match self.rooms[room].kind {
            _ if self.rooms[room].is_restored => None,
            RoomKind::Strangers => self.config.timing.turn,
            RoomKind::Tournament(time) => Some(time),
            RoomKind::Friends(_) => None,
        }
    }

    pub(super) fn restart_clock(&mut self, room: RoomId) {
        let until_warning = |time: Duration| time.saturating_sub(time_left_at_warning(time));
        self.deadlines.start(Timer::Clock(room), self.time_per_move(room).map(until_warning));
    }

    pub(super) fn time_left(&self, room: RoomId) -> Option<Duration> {
        let until_ring = self.deadlines.time_left(Timer::Clock(room))?;
        let after_warning = time_left_at_warning(self.time_per_move(room)?);
        Some(if self.rooms[room].is_warned() { until_ring } else { until_ring + after_warning })
    }

    /// Gives the clock's warning to a mover who was away for it.
    pub(super) fn repeat_warning(&mut self, id: PlayerId, room: RoomId) {
        if self.rooms[room].is_warned()
            && self.rooms[room].mover() == id
            && let Some(left) = self.time_left(room)
        {
            let seconds = left.as_secs().max(1);
            self.players.tell(id, Notice::TimeLeft(Duration::from_secs(seconds)));
        }
    }

    pub(in crate::hub) fn ring_clock(&mut self, room: RoomId) {
        match self.time_per_move(room).map(time_left_at_warning) {
            Some(left) if self.rooms[room].take_warning() => {
                self.players.tell(self.rooms[room].mover(), Notice::TimeLeft(left));
                self.deadlines.start(Timer::Clock(room), left);
            }
            _ => {
                let (mover, mark) = (self.rooms[room].mover(), self.rooms[room].board().turn());
                self.cut_short(room, Ending::OutOfTime(mark));
                self.withdraw_if_stalled(mover);
            }
        }
    }
}

/// A sixth of the time for a move, rounded down to read well.
fn time_left_at_warning(time: Duration) -> Duration {
    let sixth = time / 6;
    match sixth.as_secs() {
        0 => Duration::from_millis(sixth.subsec_millis().max(1).into()),
        seconds => Duration::from_secs(seconds),
    }
}
