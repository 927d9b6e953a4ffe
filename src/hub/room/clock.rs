//! A room's move clock goes off twice for a slow move: first to warn, and then to end the game.

use std::time::Duration;

use super::{Phase, Room};
use crate::game::Ending;
use crate::hub::game_end::GameEnd;
use crate::hub::{Context, Deadlines, Timer};
use crate::protocol::Notice;

impl Room {
    /// The time for a move, if the clock runs. After a restart it waits until both are back.
    pub fn clock(&self) -> Option<Duration> {
        self.time_per_move.filter(|_| !self.is_restored)
    }

    pub(super) fn restart_clock(&mut self, deadlines: &mut Deadlines) {
        self.phase = Phase::Playing;
        let until_warning = |time: Duration| time.saturating_sub(time_left_at_warning(time));
        deadlines.start(Timer::Clock(self.id), self.clock().map(until_warning));
    }

    pub fn time_left(&self, deadlines: &Deadlines) -> Option<Duration> {
        let until_ring = deadlines.time_left(Timer::Clock(self.id))?;
        let after_warning = time_left_at_warning(self.clock()?);
        Some(if self.phase == Phase::Warned { until_ring } else { until_ring + after_warning })
    }

    pub fn on_clock_timer(&mut self, cx: &mut Context) -> Option<GameEnd> {
        if self.phase == Phase::Warned {
            return Some(self.finish(Ending::OutOfTime(self.board().turn()), cx));
        }
        let left = time_left_at_warning(self.clock()?);
        self.phase = Phase::Warned;
        cx.sessions.tell(self.mover(), Notice::TimeLeft(left));
        cx.deadlines.start(Timer::Clock(self.id), left);
        None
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
