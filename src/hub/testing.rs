//! A [`Fixture`] has just enough of the hub to test a room, a tournament or another part by itself.

use std::time::{Duration, Instant};

use super::access::Access;
use super::solo::SoloContext;
use super::{
    Bans, Codes, Context, Deadlines, Logins, LongHolds, PlayerId, Players, Records, Rooms, Session,
    Sessions, Stats, Timer,
};
use crate::config::Config;
use crate::protocol::{Dialect, Program};

pub struct Fixture {
    pub players: Players,
    pub sessions: Sessions,
    pub deadlines: Deadlines,
    pub rooms: Rooms,
    codes: Codes,
    logins: Logins,
    records: Records,
    bans: Bans,
    long_holds: LongHolds,
    stats: Stats,
    config: Config,
}

impl Fixture {
    /// With `N` guests connected, `guest1` first.
    pub fn with_guests<const N: usize>() -> (Self, [PlayerId; N]) {
        let (config, now) = (Config::default(), Instant::now());
        let (mut players, mut sessions) = (Players::default(), Sessions::default());
        let guests = [(); N].map(|()| players.add_guest(&config, now));
        for id in guests {
            sessions.open(Session::new(id, None, &config), config.settings);
        }
        let (rooms, logins, bans, stats) = Default::default();
        let (deadlines, records, codes) =
            (Deadlines::new(now), Records::new(now), Codes::new(false));
        (
            Self {
                players,
                sessions,
                deadlines,
                rooms,
                codes,
                logins,
                records,
                bans,
                long_holds: LongHolds::new(None),
                stats,
                config,
            },
            guests,
        )
    }

    pub fn cx(&mut self) -> Context<'_> {
        let Self { players, sessions, deadlines, codes, .. } = self;
        Context { players, sessions, deadlines, codes }
    }

    pub fn solo_context(&mut self, player: PlayerId) -> SoloContext<'_> {
        let Self { players, sessions, stats, .. } = self;
        SoloContext { player, name: players.name(player), sessions, stats }
    }

    pub fn access(&mut self) -> Access<'_> {
        let Self { players, sessions, codes, logins, records, rooms, bans, deadlines, .. } = self;
        let (long_holds, limits) = (&self.long_holds, &self.config.limits);
        Access {
            players,
            sessions,
            codes,
            logins,
            records,
            rooms,
            long_holds,
            bans,
            deadlines,
            limits,
        }
    }

    /// What one player has been told since the last call. What the others were told is dropped.
    pub fn told(&mut self, id: PlayerId) -> String {
        let mut text = String::new();
        while let Some((session, event)) = self.sessions.next_event() {
            if self.sessions.player(session) == Some(id) {
                Dialect::new(Program::Server).write(&event, &mut text);
            }
        }
        text
    }

    /// Lets time pass, and returns the first timer that went off in it.
    pub fn wait(&mut self, seconds: u64) -> Option<Timer> {
        let then = self.deadlines.now() + Duration::from_secs(seconds);
        self.deadlines.advance_to(then);
        self.deadlines.pop_due(then).map(|(_, timer)| timer)
    }
}
