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

    /// Counts an event, or says how much too early it is.
    pub fn admit(&mut self, rate: Rate, now: Instant) -> Result<(), Duration> {
        let rested_at = self.rested_at.max(now) + rate.interval;
        let early = (rested_at - now).saturating_sub(rate.interval * rate.burst);
        if !early.is_zero() {
            return Err(early);
        }
        self.rested_at = rested_at;
        Ok(())
    }
}

#[test]
fn a_burst_passes_then_the_rate_holds_and_rest_is_not_hoarded() {
    let second = Duration::from_secs(1);
    let rate = Rate {
        interval: second,
        burst: 5,
    };
    let start = Instant::now();
    let mut pace = Pace::new(start);
    let mut admitted_at = |now| (0..100).filter(|_| pace.admit(rate, now).is_ok()).count();

    assert_eq!(admitted_at(start), 5);
    assert_eq!(admitted_at(start + second * 2), 2);
    assert_eq!(admitted_at(start + second * 60), 5);
    assert_eq!(pace.admit(rate, start + second * 60), Err(second));
}
