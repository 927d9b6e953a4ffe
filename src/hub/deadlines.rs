//! Timers by key, so that setting one replaces the last.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;
use std::time::{Duration, Instant};

/// Nanoseconds since the origin: half the size of an `Instant`, and good for centuries.
type Time = u64;

/// At most one deadline for each key.
///
/// Nearly every typed line postpones a deadline, so that case leaves the queue alone:
/// the key keeps its earlier place, and is queued again when that time comes.
pub struct Deadlines<K> {
    origin: Instant,
    queue: BTreeSet<(Time, K)>,
    by_key: HashMap<K, Deadline>,
}

struct Deadline {
    queued: Time,
    due: Time,
}

impl<K: Copy + Ord + Hash> Deadlines<K> {
    pub fn new(origin: Instant) -> Self {
        Self { origin, queue: BTreeSet::new(), by_key: HashMap::default() }
    }

    pub fn set(&mut self, key: K, due: Instant) {
        let due = Time::try_from((due - self.origin).as_nanos()).unwrap_or(Time::MAX);
        match self.by_key.get_mut(&key) {
            Some(deadline) if deadline.queued <= due => deadline.due = due,
            _ => {
                self.cancel(key);
                self.enqueue(key, due);
            }
        }
    }

    pub fn cancel(&mut self, key: K) {
        if let Some(deadline) = self.by_key.remove(&key) {
            self.queue.remove(&(deadline.queued, key));
        }
    }

    pub fn due(&self, key: K) -> Option<Instant> {
        Some(self.origin + Duration::from_nanos(self.by_key.get(&key)?.due))
    }

    /// A time no later than the earliest deadline.
    pub fn next(&self) -> Option<Instant> {
        let &(queued, _) = self.queue.first()?;
        Some(self.origin + Duration::from_nanos(queued))
    }

    /// Removes the earliest deadline, if it has come.
    pub fn pop_due(&mut self, now: Instant) -> Option<(Instant, K)> {
        loop {
            let next = self.next().filter(|&next| next <= now)?;
            let (queued, key) = self.queue.pop_first()?;
            let due = self.by_key.remove(&key)?.due;
            if due == queued {
                return Some((next, key));
            }
            self.enqueue(key, due);
        }
    }

    fn enqueue(&mut self, key: K, due: Time) {
        self.queue.insert((due, key));
        self.by_key.insert(key, Deadline { queued: due, due });
    }

    #[cfg(test)]
    pub fn keys(&self) -> impl Iterator<Item = K> {
        assert_eq!(self.queue.len(), self.by_key.len());
        self.by_key.keys().copied()
    }
}

#[test]
fn only_the_latest_setting_of_a_key_fires() {
    let start = Instant::now();
    let at = |seconds| start + Duration::from_secs(seconds);
    let mut deadlines = Deadlines::new(start);
    for (key, seconds) in [('a', 1), ('a', 5), ('b', 9), ('b', 3), ('c', 2)] {
        deadlines.set(key, at(seconds));
    }
    deadlines.cancel('c');

    assert_eq!(deadlines.keys().count(), 2);
    assert_eq!(deadlines.pop_due(at(2)), None);
    assert_eq!(deadlines.pop_due(at(9)), Some((at(3), 'b')));
    assert_eq!(deadlines.pop_due(at(9)), Some((at(5), 'a')));
    assert_eq!(deadlines.next(), None);
}
