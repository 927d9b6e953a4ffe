//! One pair who play slowly beside bad clients, and how long their moves take to arrive.

use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use hdrhistogram::Histogram;

use crate::crowd::DRAWN_GAME;
use crate::support::Client;

/// With this between moves, each of the two players stays within the line rate.
const THINKING_TIME: Duration = Duration::from_millis(50);

/// The thread returns its figures as words for a report.
pub fn play_until(end: Instant, pair: (Client, Client)) -> JoinHandle<String> {
    thread::spawn(move || {
        let latency = time_moves(end, pair);
        let [p50, p99] = [0.50, 0.99].map(|share| latency.value_at_quantile(share) as f64 / 1e3);
        format!("others' moves p50 {p50:.2} ms, p99 {p99:.2} ms")
    })
}

/// Plays drawn games, and returns the microseconds from each move to the opponent's reading it.
fn time_moves(end: Instant, (mut mover, mut other): (Client, Client)) -> Histogram<u64> {
    let mut latency = Histogram::new(3).unwrap();
    while Instant::now() < end {
        for &square in DRAWN_GAME {
            thread::sleep(THINKING_TIME);
            let sent = Instant::now();
            mover.send([square, b'\n']);
            other.until(" plays ");
            latency.record(sent.elapsed().as_micros().try_into().unwrap()).unwrap();
            (mover, other) = (other, mover);
        }
        // X moved last, so `mover` was O, and is X in the rematch.
        other.ask("r", "to accept (q: back).");
        mover.ask("r", "X to play");
    }
    latency
}
