//! The hub's time and date, and its timers: by key, so that setting one replaces the last.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant, SystemTime};

use slotmap::SecondaryMap;

use super::{PlayerId, RoomId, SessionId, TournamentId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Timer {
    Idle(SessionId),
    Wait(PlayerId),
    /// Until the others stop waiting for a player who is away.
    Hold(PlayerId),
    /// Until a long hold ends.
    Away(PlayerId),
    /// Goes off twice for a slow move: to warn, and to end the game.
    Clock(RoomId),
    /// Until a person's next tournament game may start.
    Rest(PlayerId),
    /// Until the standings may be shown again.
    Standings(TournamentId),
    Drain,
}

/// Nanoseconds since the origin: half the size of an `Instant`, and good for centuries.
type Time = u64;

fn nanoseconds(length: Duration) -> Time {
    length.as_nanos().try_into().unwrap_or(Time::MAX)
}

/// At most one deadline for each timer.
///
/// Nearly every typed line postpones a deadline, so that case leaves the queue alone:
/// the timer keeps its earlier place, and is queued again when that time comes.
pub struct Deadlines {
    origin: Instant,
    /// The time of the call that the hub is handling.
    now: Instant,
    /// The same, since the origin.
    elapsed: Time,
    /// One moment, by the hub's clock and by the calendar.
    calendar: (Instant, SystemTime),
    queue: BTreeSet<(Time, Timer)>,
    /// Nearly every session and room has one of these, and a slot is the cheapest place for it.
    idle: SecondaryMap<SessionId, Deadline>,
    clocks: SecondaryMap<RoomId, Deadline>,
    others: BTreeMap<Timer, Deadline>,
}

#[derive(Clone, Copy)]
struct Deadline {
    queued: Time,
    due: Time,
}

impl Deadlines {
    pub fn new(origin: Instant) -> Self {
        let (queue, idle, clocks, others) = Default::default();
        let calendar = (origin, SystemTime::UNIX_EPOCH);
        Self { origin, now: origin, elapsed: 0, calendar, queue, idle, clocks, others }
    }

    pub fn now(&self) -> Instant {
        self.now
    }

    /// The present date and time by the calendar.
    pub fn wall_time(&self) -> SystemTime {
        self.calendar.1 + (self.now - self.calendar.0)
    }

    pub fn set_date(&mut self, now: Instant, date: SystemTime) {
        self.advance_to(now);
        self.calendar = (now, date);
    }

    /// Time never goes back.
    pub fn advance_to(&mut self, now: Instant) {
        self.now = self.now.max(now);
        self.elapsed = nanoseconds(self.now - self.origin);
    }

    /// Starts or restarts a timer, unless it has no `length` because it is turned off.
    pub fn start(&mut self, timer: Timer, length: impl Into<Option<Duration>>) {
        let Some(length) = length.into() else { return };
        let due = self.elapsed.saturating_add(nanoseconds(length));
        match self.get(timer) {
            Some(Deadline { queued, .. }) if queued <= due => {
                self.put(timer, Deadline { queued, due });
            }
            _ => {
                self.cancel(timer);
                self.enqueue(timer, due);
            }
        }
    }

    pub fn cancel(&mut self, timer: Timer) {
        if let Some(deadline) = self.take(timer) {
            self.queue.remove(&(deadline.queued, timer));
        }
    }

    pub fn is_running(&self, timer: Timer) -> bool {
        self.get(timer).is_some()
    }

    pub fn time_left(&self, timer: Timer) -> Option<Duration> {
        Some(Duration::from_nanos(self.get(timer)?.due.saturating_sub(self.elapsed)))
    }

    /// A time no later than the earliest deadline.
    pub fn next(&self) -> Option<Instant> {
        let &(queued, _) = self.queue.first()?;
        Some(self.origin + Duration::from_nanos(queued))
    }

    /// Removes the earliest deadline, if it has come.
    pub fn pop_due(&mut self, now: Instant) -> Option<(Instant, Timer)> {
        loop {
            let next = self.next().filter(|&next| next <= now)?;
            let (queued, timer) = self.queue.pop_first()?;
            let due = self.take(timer)?.due;
            if due == queued {
                return Some((next, timer));
            }
            self.enqueue(timer, due);
        }
    }

    fn enqueue(&mut self, timer: Timer, due: Time) {
        self.queue.insert((due, timer));
        self.put(timer, Deadline { queued: due, due });
    }

    fn get(&self, timer: Timer) -> Option<Deadline> {
        match timer {
            Timer::Idle(session) => self.idle.get(session).copied(),
            Timer::Clock(room) => self.clocks.get(room).copied(),
            _ => self.others.get(&timer).copied(),
        }
    }

    fn put(&mut self, timer: Timer, deadline: Deadline) {
        match timer {
            Timer::Idle(session) => self.idle.insert(session, deadline),
            Timer::Clock(room) => self.clocks.insert(room, deadline),
            _ => self.others.insert(timer, deadline),
        };
    }

    fn take(&mut self, timer: Timer) -> Option<Deadline> {
        match timer {
            Timer::Idle(session) => self.idle.remove(session),
            Timer::Clock(room) => self.clocks.remove(room),
            _ => self.others.remove(&timer),
        }
    }

    #[cfg(test)]
    pub fn keys(&self) -> impl Iterator<Item = Timer> {
        assert_eq!(self.queue.len(), self.idle.len() + self.clocks.len() + self.others.len());
        self.queue.iter().map(|&(_, timer)| timer)
    }
}

#[test]
fn only_the_latest_setting_of_a_timer_fires() {
    let start = Instant::now();
    let at = |seconds| start + Duration::from_secs(seconds);
    let id = slotmap::KeyData::from_ffi(1);
    let (a, b, c) = (Timer::Idle(id.into()), Timer::Clock(id.into()), Timer::Drain);
    let mut deadlines = Deadlines::new(start);
    for (timer, seconds) in [(a, 1), (a, 5), (b, 9), (b, 3), (c, 2)] {
        deadlines.start(timer, Duration::from_secs(seconds));
    }
    deadlines.cancel(c);

    assert_eq!(deadlines.keys().count(), 2);
    assert_eq!(deadlines.pop_due(at(2)), None);
    assert_eq!(deadlines.pop_due(at(9)), Some((at(3), b)));
    assert_eq!(deadlines.pop_due(at(9)), Some((at(5), a)));
    assert_eq!(deadlines.next(), None);
}
