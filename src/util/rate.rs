//! A token bucket that keeps one instant and needs no timer.

use std::collections::HashMap;
use std::hash::Hash;
use std::num::NonZeroU32;
use std::time::{Duration, Instant};

/// Up to `burst` events at once, and then one each `interval`.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub interval: Duration,
    pub burst: u32,
}

impl Rate {
    pub fn per_second(count: NonZeroU32, burst: u32) -> Self {
        Self { interval: Duration::from_secs(1) / count.get(), burst }
    }
}

/// What one source has used of a [`Rate`].
#[derive(Clone, Copy, Debug)]
pub struct Bucket {
    /// When the whole burst is available again.
    full_at: Instant,
}

impl Bucket {
    pub fn full(now: Instant) -> Self {
        Self { full_at: now }
    }

    /// How long until the next event is allowed, if it is not now.
    pub fn delay(self, rate: Rate, now: Instant) -> Option<Duration> {
        let owed = self.full_at.saturating_duration_since(now) + rate.interval;
        owed.checked_sub(rate.interval * rate.burst).filter(|early| !early.is_zero())
    }

    /// Counts an event, allowed or not.
    pub fn take(&mut self, rate: Rate, now: Instant) {
        self.take_many(1, rate, now);
    }

    /// Counts several events, allowed or not. Any beyond the burst delay the next one.
    pub fn take_many(&mut self, count: u32, rate: Rate, now: Instant) {
        self.full_at = self.full_at.max(now) + rate.interval * count;
    }

    /// Counts an event if it is allowed now.
    pub fn try_take(&mut self, rate: Rate, now: Instant) -> bool {
        let is_allowed = self.delay(rate, now).is_none();
        if is_allowed {
            self.take(rate, now);
        }
        is_allowed
    }
}

/// A bucket for each source. A full one is as good as none, so those are swept away.
pub struct Buckets<K> {
    by_source: HashMap<K, Bucket>,
    swept_at: Instant,
}

impl<K: Eq + Hash> Buckets<K> {
    /// Past this many sources that are not at rest, a further one is not limited.
    const MAX_SOURCES: usize = 100_000;
    const SWEEP_INTERVAL: Duration = Duration::from_secs(10);

    pub fn new(now: Instant) -> Self {
        Self { by_source: HashMap::new(), swept_at: now }
    }

    /// Counts an event from `source`, and says how long it must wait, if at all.
    pub fn reserve(&mut self, source: K, rate: Rate, now: Instant) -> Option<Duration> {
        let bucket = self.of(source, now)?;
        let delay = bucket.delay(rate, now);
        bucket.take(rate, now);
        delay
    }

    /// The bucket of `source`, unless the table has no room for it.
    pub fn of(&mut self, source: K, now: Instant) -> Option<&mut Bucket> {
        if now - self.swept_at >= Self::SWEEP_INTERVAL {
            self.by_source.retain(|_, bucket| bucket.full_at > now);
            self.swept_at = now;
        }
        let has_room =
            self.by_source.len() < Self::MAX_SOURCES || self.by_source.contains_key(&source);
        has_room.then(|| self.by_source.entry(source).or_insert(Bucket::full(now)))
    }
}

#[test]
fn sources_at_rest_are_forgotten_and_the_table_is_bounded() {
    let rate = Rate { interval: Duration::from_secs(60), burst: 1 };
    let start = Instant::now();
    let mut buckets = Buckets::new(start);
    let admitted = (0..100_001)
        .filter_map(|source| buckets.of(source, start).map(|bucket| bucket.take(rate, start)));
    assert_eq!(admitted.count(), 100_000);

    let (soon, later) = (start + rate.interval / 2, start + rate.interval);
    assert!(!buckets.of(7, soon).unwrap().try_take(rate, soon));
    assert!(buckets.of(7, later).unwrap().try_take(rate, later));
    assert_eq!(buckets.by_source.len(), 1);
}

#[test]
fn a_burst_passes_then_the_rate_holds_and_rest_is_not_hoarded() {
    let second = Duration::from_secs(1);
    let rate = Rate { interval: second, burst: 5 };
    let start = Instant::now();
    let mut bucket = Bucket::full(start);
    let mut taken_at = |now| (0..100).filter(|_| bucket.try_take(rate, now)).count();

    assert_eq!(taken_at(start), 5);
    assert_eq!(taken_at(start + second * 2), 2);
    assert_eq!(taken_at(start + second * 60), 5);
    assert_eq!(bucket.delay(rate, start + second * 60), Some(second));
}
