//! Comparing in alternating rounds, on a machine whose speed drifts.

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
