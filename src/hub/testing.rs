//! The few parts that a room's or a tournament's rules borrow, for tests that have no hub.

use std::time::{Duration, Instant};

use super::{Codes, Context, Deadlines, PlayerId, Players, Timer};
use crate::config::Config;
use crate::protocol::{Dialect, Program};

pub struct Parts {
    pub players: Players,
    pub deadlines: Deadlines,
    codes: Codes,
}

impl Parts {
    /// With `N` guests connected, `guest1` first.
    pub fn with_guests<const N: usize>() -> (Self, [PlayerId; N]) {
        let (config, now, mut players) = (Config::default(), Instant::now(), Players::default());
        let guests = [(); N].map(|()| players.admit(None, &config, now).0);
        (Self { players, deadlines: Deadlines::new(now), codes: Codes::new(false) }, guests)
    }

    pub fn cx(&mut self) -> Context<'_> {
        let Self { players, deadlines, codes } = self;
        Context { players, deadlines, codes }
    }

    /// What one player has been told since the last call. What the others were told is dropped.
    pub fn told(&mut self, id: PlayerId) -> String {
        let mut text = String::new();
        while let Some((session, event)) = self.players.next_event() {
            if self.players.of_session(session) == Some(id) {
                Dialect::new(Program::Server).write(&event, &mut text);
            }
        }
        text
    }

    /// Lets time pass, and returns the first timer that rang in it.
    pub fn wait(&mut self, seconds: u64) -> Option<Timer> {
        let then = self.deadlines.now() + Duration::from_secs(seconds);
        self.deadlines.advance_to(then);
        self.deadlines.pop_due(then).map(|(_, timer)| timer)
    }
}
