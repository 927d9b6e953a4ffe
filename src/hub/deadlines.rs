//! Timers by key, so that setting one replaces the last.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;
use std::time::Instant;

/// At most one deadline for each key.
///
/// Nearly every typed line postpones a deadline, so that case leaves the queue alone:
/// the key keeps its earlier place, and is queued again when that time comes.
pub struct Deadlines<K> {
    queue: BTreeSet<(Instant, K)>,
    by_key: HashMap<K, Deadline>,
}

struct Deadline {
    queued: Instant,
    due: Instant,
}

impl<K> Default for Deadlines<K> {
    fn default() -> Self {
        Self {
            queue: BTreeSet::new(),
            by_key: HashMap::default(),
        }
    }
}

impl<K: Copy + Ord + Hash> Deadlines<K> {
    pub fn set(&mut self, key: K, due: Instant) {
        if let Entry::Occupied(mut deadline) = self.by_key.entry(key) {
            if deadline.get().queued <= due {
                deadline.get_mut().due = due;
                return;
            }
            self.queue.remove(&(deadline.get().queued, key));
        }
        self.enqueue(key, due);
    }

    pub fn cancel(&mut self, key: K) {
        if let Some(deadline) = self.by_key.remove(&key) {
            self.queue.remove(&(deadline.queued, key));
        }
    }

    /// A time no later than the earliest deadline.
    pub fn next(&self) -> Option<Instant> {
        self.queue.first().map(|&(queued, _)| queued)
    }

    /// Removes the earliest deadline, if it has come.
    pub fn pop_due(&mut self, now: Instant) -> Option<(Instant, K)> {
        while self.next()? <= now {
            let (queued, key) = self.queue.pop_first()?;
            let due = self.by_key.remove(&key)?.due;
            if due == queued {
                return Some((due, key));
            }
            self.enqueue(key, due);
        }
        None
    }

    fn enqueue(&mut self, key: K, due: Instant) {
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
    let at = |seconds| start + std::time::Duration::from_secs(seconds);
    let mut deadlines = Deadlines::default();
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
