//! What a hub is set up with.

use std::time::Duration;

use crate::protocol::{First, Mode, Settings};

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub mode: Mode,
    /// What each player starts with.
    pub settings: Settings,
    /// Seeds each player's dice, so that their games can be repeated.
    pub seed: Option<u64>,
    pub timing: Timing,
}

impl Options {
    /// The menu program for one local player, whom nothing hurries.
    pub fn terminal(settings: Settings, seed: Option<u64>) -> Self {
        Self { mode: Mode::Terminal, settings, seed, timing: Timing::default() }
    }

    /// The classic game, in which the computer always starts.
    pub fn classic(settings: Settings, seed: Option<u64>) -> Self {
        let settings = Settings { first: First::Computer, ..settings };
        Self { mode: Mode::Classic, ..Self::terminal(settings, seed) }
    }
}

/// How long things may take. The default is all zeros: no timer ever runs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timing {
    pub wait: Duration,
    pub turn_time: Duration,
    pub resume_time: Duration,
    pub idle_time: Duration,
    pub drain_time: Duration,
}

impl Timing {
    /// What is left on the move clock at the warning: a sixth, rounded down to read well.
    pub fn warning_time(self) -> Duration {
        let sixth = self.turn_time / 6;
        match sixth.as_secs() {
            0 => Duration::from_millis(sixth.subsec_millis().max(1).into()),
            seconds => Duration::from_secs(seconds),
        }
    }
}
