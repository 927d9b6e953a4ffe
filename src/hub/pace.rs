//! A rate limit that keeps one instant and needs no timer.

use std::time::{Duration, Instant};

/// Up to `burst` events at once, and then one each `interval`.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub interval: Duration,
    pub burst: u32,
}

/// One source's standing against a [`Rate`].
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// When the whole burst is available again.
    rested_at: Instant,
}

impl Pace {
    pub fn new(now: Instant) -> Self {
        Self { rested_at: now }
    }

    /// How long until the next event is allowed, if it is not now.
    pub fn wait(self, rate: Rate, now: Instant) -> Option<Duration> {
        let owed = self.rested_at.saturating_duration_since(now) + rate.interval;
        owed.checked_sub(rate.interval * rate.burst).filter(|early| !early.is_zero())
    }

    pub fn count(&mut self, rate: Rate, now: Instant) {
        self.rested_at = self.rested_at.max(now) + rate.interval;
    }

    /// Counts an event if it is allowed now.
    pub fn admit(&mut self, rate: Rate, now: Instant) -> bool {
        let is_allowed = self.wait(rate, now).is_none();
        if is_allowed {
            self.count(rate, now);
        }
        is_allowed
    }
}

#[test]
fn a_burst_passes_then_the_rate_holds_and_rest_is_not_hoarded() {
    let second = Duration::from_secs(1);
    let rate = Rate { interval: second, burst: 5 };
    let start = Instant::now();
    let mut pace = Pace::new(start);
    let mut admitted_at = |now| (0..100).filter(|_| pace.admit(rate, now)).count();

    assert_eq!(admitted_at(start), 5);
    assert_eq!(admitted_at(start + second * 2), 2);
    assert_eq!(admitted_at(start + second * 60), 5);
    assert_eq!(pace.wait(rate, start + second * 60), Some(second));
}
