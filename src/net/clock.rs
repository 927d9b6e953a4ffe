//! The hub's time, which stands still while the server does.

use std::time::{Duration, Instant};

/// How often a running server reads the clock, at the least.
pub const HEARTBEAT: Duration = Duration::from_millis(200);

/// A clock that skips any gap of two heartbeats between readings. Such a gap means that the
/// process was stopped or starved, and no player should run out of time for that.
pub struct Clock {
    last_reading: Instant,
    paused: Duration,
}

impl Clock {
    pub fn new() -> Self {
        Self { last_reading: super::now(), paused: Duration::ZERO }
    }

    pub fn now(&mut self) -> Instant {
        let reading = super::now();
        let gap = reading - std::mem::replace(&mut self.last_reading, reading);
        if gap > 2 * HEARTBEAT {
            self.paused += gap;
        }
        reading.checked_sub(self.paused).unwrap_or(reading)
    }
}
