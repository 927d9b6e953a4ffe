//! This file keeps one client from taking more than its share of the server.
//!
//! Each connection has a budget of so many lines a second. Handling a line and drawing a page's
//! view are both measured, in the time that they take and in the bytes that they send, and are
//! charged as that many lines. So no command has a price of its own, and a new command is limited
//! without any new code.

use std::time::Duration;

use crate::config::{Limits, Peer};
use crate::net::now;
use crate::util::rate::{Bucket, Rate};

/// What counts as one line. Everyday answers, `help` among them, are shorter and quicker.
const BYTES_PER_LINE: usize = 3 * 1024;
const TIME_PER_LINE: Duration = Duration::from_micros(125);
/// No work takes longer than this, so any more is a pause of the machine, and no client's doing.
const LONGEST_WORK: Duration = Duration::from_millis(10);

/// One connection's budget, which no command renews. `None` is no limit.
pub struct Allowance(Option<(Rate, Bucket)>);

/// What a line or a view came to.
#[derive(Default)]
pub struct Work {
    /// What this client is sent.
    pub bytes: usize,
    /// How many clients it had an effect on.
    pub reached: u32,
}

impl Allowance {
    pub fn new(limits: &Limits, peer: Peer) -> Self {
        let rate = limits.line_rate().filter(|_| !peer.is_exempt);
        Self(rate.map(|rate| (rate, Bucket::full(now()))))
    }

    /// Does `work` and charges for it. Its time is divided among all whom it reached, or a crowd of
    /// watchers could slow down the players.
    pub fn pay_for(&mut self, work: impl FnOnce() -> Work) {
        let Some((rate, bucket)) = &mut self.0 else {
            work();
            return;
        };
        let start = now();
        let (Work { bytes, reached }, end) = (work(), now());
        bucket.take_many(lines_for(bytes, (end - start) / reached.max(1)), *rate, end);
    }

    /// How long the client's next line must wait, if at all.
    pub fn line_delay(&self) -> Option<Duration> {
        let (rate, bucket) = self.0?;
        bucket.delay(rate, now())
    }

    /// How long the client's next view must wait, if at all. Other people cause views too, so views
    /// may use only half of the burst. Nobody can then slow down another client's lines.
    pub fn view_delay(&self) -> Option<Duration> {
        let (rate, bucket) = self.0?;
        bucket.delay(Rate { burst: rate.burst / 2, ..rate }, now())
    }
}

fn lines_for(bytes: usize, time: Duration) -> u32 {
    let by_time = time.min(LONGEST_WORK).as_micros().div_ceil(TIME_PER_LINE.as_micros());
    let by_size = bytes.div_ceil(BYTES_PER_LINE) as u128;
    by_time.max(by_size).max(1).try_into().unwrap_or(u32::MAX)
}

#[test]
fn work_costs_its_time_or_its_size_whichever_is_more_and_a_pause_costs_little() {
    for (bytes, micros, lines) in
        [(0, 0, 1), (3_072, 125, 1), (3_073, 0, 2), (100, 2_000, 16), (0, 60_000_000, 80)]
    {
        assert_eq!(lines_for(bytes, Duration::from_micros(micros)), lines);
    }
}
