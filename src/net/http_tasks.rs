//! This file limits the HTTP connections that are open, each of which is answered and closed within
//! moments.

use std::collections::VecDeque;
use std::time::Duration;

use tokio::task::yield_now;
use tokio::time::{sleep, timeout};
use tokio_util::task::AbortOnDropHandle;

use super::now;
use crate::config::Address;
use crate::util::rate::{Buckets, Rate};

/// A real request is over at once, so the oldest is the likeliest to be dawdling,
/// and makes way. Dropping this closes them all.
pub struct HttpTasks {
    oldest_first: VecDeque<(Option<Address>, AbortOnDropHandle<()>)>,
    most: usize,
    time: Duration,
    rate: Option<Rate>,
    arrivals: Buckets<Address>,
}

impl HttpTasks {
    /// One address may have a quarter of `most`, and start them at `rate`. Each may take `time`.
    pub fn new(most: usize, time: Duration, rate: Option<Rate>) -> Self {
        Self { oldest_first: VecDeque::new(), most, time, rate, arrivals: Buckets::new(now()) }
    }

    pub async fn start(&mut self, from: Option<Address>, task: impl Future + Send + 'static) {
        let mut delay = None;
        if let Some((from, rate)) = from.zip(self.rate)
            && let Some(bucket) = self.arrivals.of(from, now())
        {
            delay = bucket.delay(rate, now());
            // A request that would wait too long is closed uncounted, so a flood leaves no debt.
            if delay.is_some_and(|delay| delay > self.time / 2) {
                return;
            }
            bucket.take(rate, now());
        }
        let task = async move {
            if let Some(delay) = delay {
                sleep(delay).await;
            }
            task.await
        };

        let tasks = &mut self.oldest_first;
        tasks.retain(|(_, task)| !task.is_finished());
        let is_from_there =
            |(address, _): &(Option<Address>, _)| from.is_some() && *address == from;
        if tasks.iter().filter(|task| is_from_there(task)).count() >= self.most.div_ceil(4) {
            tasks.iter().position(is_from_there).and_then(|oldest| tasks.remove(oldest));
        } else if tasks.len() >= self.most {
            tasks.pop_front();
        }
        let time = self.time;
        let task = tokio::spawn(async move { _ = timeout(time, task).await });
        tasks.push_back((from, AbortOnDropHandle::new(task)));
        // Yielding lets this one be answered, and the oldest be closed, before more connections
        // arrive to push it out.
        yield_now().await;
    }
}

#[tokio::test(start_paused = true)]
async fn the_oldest_makes_way_and_an_address_pushes_out_only_its_own() {
    use std::sync::Arc;

    let limits = crate::config::Limits::default();
    let mut tasks = HttpTasks::new(8, Duration::from_secs(10), None);
    let mut sockets = Vec::new();
    for host in [1, 2, 2, 2, 2, 3, 4, 5, 6, 7, 8, 9] {
        let socket = Arc::new(());
        sockets.push(Arc::downgrade(&socket));
        let from = limits.counted_as(limits.peer(([192, 0, 2, host], 1).into()));
        tasks.start(from, async move { (std::future::pending::<()>().await, socket) }).await;
        assert_eq!(sockets[0].strong_count(), usize::from(host < 8));
    }
    let open =
        || sockets.iter().map(|socket| socket.strong_count().to_string()).collect::<String>();
    assert_eq!(open(), "000011111111");
    tokio::time::sleep(Duration::from_millis(10_001)).await;
    assert_eq!(open(), "000000000000");
}

#[tokio::test(start_paused = true)]
async fn an_address_is_held_to_its_rate_and_soon_recovers_from_a_flood() {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering};

    let limits = crate::config::Limits::default();
    let rate = Rate { interval: Duration::from_secs(1), burst: 3 };
    let mut tasks = HttpTasks::new(1_000, Duration::from_secs(10), Some(rate));
    let answered = Arc::new(AtomicUsize::new(0));
    // The address, how many requests it makes, the seconds that then pass, and the total answered.
    for (host, count, seconds, total) in [(1, 100, 0, 3), (2, 1, 0, 4), (1, 0, 7, 9), (1, 1, 0, 10)]
    {
        for _ in 0..count {
            let from = limits.counted_as(limits.peer(([192, 0, 2, host], 1).into()));
            let answered = Arc::clone(&answered);
            tasks.start(from, async move { answered.fetch_add(1, Ordering::Relaxed) }).await;
        }
        sleep(Duration::from_secs(seconds)).await;
        assert_eq!(answered.load(Ordering::Relaxed), total);
    }
}
