//! Comparing in alternating rounds, on a machine whose speed drifts.

use std::time::{Duration, Instant};

use tictactoe::{Client, Rehearsal};

/// Each round starts with the next contender, so that drift favours none.
pub fn take_turns<T, const N: usize>(count: usize, contenders: [&dyn Fn() -> T; N]) -> Vec<[T; N]> {
    let round = |number: usize| {
        eprint!("  round {} of {count}\r", number + 1);
        let mut samples: [T; N] =
            std::array::from_fn(|turn: usize| contenders[(number + turn) % N]());
        samples.rotate_right(number % N);
        samples
    };
    (0..count).map(round).collect()
}

pub struct Spread {
    least: f64,
    pub median: f64,
    most: f64,
}

impl Spread {
    pub fn of<T>(items: &[T], figure: impl Fn(&T) -> f64) -> Self {
        let mut figures: Vec<f64> = items.iter().map(figure).collect();
        figures.sort_by(f64::total_cmp);
        Self {
            least: figures[0],
            median: figures[figures.len() / 2],
            most: figures[figures.len() - 1],
        }
    }
}

impl std::fmt::Display for Spread {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.2} ({:.2} to {:.2})", self.median, self.least, self.most)
    }
}

/// The mean of each of the times that `visit` returns, in microseconds.
pub fn mean_micros<const N: usize>(
    visits: u32,
    mut visit: impl FnMut() -> [Duration; N],
) -> [f64; N] {
    let all: Vec<_> = (0..visits).map(|_| visit()).collect();
    std::array::from_fn(|index| {
        let total: Duration = all.iter().map(|times| times[index]).sum();
        total.as_secs_f64() * 1e6 / f64::from(visits)
    })
}

/// How long `act` takes, after which `witness` must have been sent `text`.
pub fn time(
    server: &mut Rehearsal,
    act: impl FnOnce(&mut Rehearsal),
    witness: Client,
    text: &str,
) -> Duration {
    let start = Instant::now();
    act(server);
    let time = start.elapsed();
    let output = server.take_output(witness);
    assert!(output.contains(text), "{output}");
    time
}
