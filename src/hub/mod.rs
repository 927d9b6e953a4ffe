//! The hub is the whole game server as a state machine, with no sockets, no clock and no wording.
//!
//! A *driver*, such as `net`, passes in what has happened and when, and then takes out the events
//! for each client. So everything here can be tested in virtual time, without a network.
//!
//! A *session* is one connection, and a *player* is the person on it, who can outlast it. Each
//! line, connection or timer is handled in one *step*: a handler in `handlers/` does the work, and
//! [`Hub::step`] then sends a new status to everyone who was affected.

mod access;
mod bans;
mod class;
mod context;
mod deadlines;
mod exam;
mod game_end;
mod handlers;
mod lobby;
mod name_index;
mod players;
mod presence;
mod queries;
mod records;
mod room;
mod sessions;
#[cfg(test)]
mod simulation;
mod solo;
mod stats;
mod status;
mod store;
#[cfg(test)]
mod testing;
mod tournament;

use std::time::{Instant, SystemTime};

use crate::config::Config;
use crate::protocol::admin::{AdminCommand, AdminError, AdminReport};
use crate::protocol::{Event, Refusal, Request};
use crate::ui::view::View;
pub use access::CodeHash;
use access::{Codes, Logins};
use bans::Bans;
pub use class::Plan;
use context::Context;
use deadlines::{Deadlines, Timer};
use lobby::Lobby;
use players::{Place, Player, PlayerId, Players, Venue};
pub use presence::HoldKind;
use presence::LongHolds;
use records::Records;
pub use records::{Account, AccountId, KEPT_SITTINGS, KeyHash, Marks, Sitting, saved::*};
use room::{Room, RoomKind};
use room::{RoomId, Rooms};
pub use sessions::{ClientInfo, Origin, Probe, SessionId, SshClient};
use sessions::{Session, Sessions};
pub use stats::{Disconnect, GameKind, Gauges, OutcomeLabel, Stats};
use tournament::Tournament;
use tournament::{Due, TournamentId, Tournaments};

/// Everyone who is connected, and every game they are in.
///
/// A driver tells it what happened, and when, through a `handle_*` method. After each
/// such call the driver must:
///
/// 1. pass on what [`Hub::poll_event`] returns, until that is `None`;
/// 2. arrange to call [`Hub::handle_timeout`] at the time that [`Hub::poll_timeout`] gives.
///
/// Calls about a session that has closed are ignored. Past that check the hub indexes its
/// tables freely: an id that it stores is always live, which `simulation` puts to the test.
pub struct Hub {
    config: Config,
    players: Players,
    sessions: Sessions,
    codes: Codes,
    logins: Logins,
    lobby: Lobby,
    rooms: Rooms,
    long_holds: LongHolds,
    tournaments: Tournaments,
    records: Records,
    bans: Bans,
    deadlines: Deadlines,
    stats: Stats,
    /// The id of the last turn that a program was sent.
    last_turn: u64,
    is_draining: bool,
}

/// How a request went. One that is refused has changed nothing.
type Handled = Result<(), Refusal>;

impl Hub {
    pub fn new(config: Config, now: Instant) -> Self {
        Self {
            players: Players::default(),
            codes: Codes::new(config.timing.resume.is_some()),
            sessions: Sessions::default(),
            logins: Logins::default(),
            lobby: Lobby::default(),
            rooms: Rooms::default(),
            long_holds: LongHolds::new(config.limits.max_per_address),
            tournaments: Tournaments::default(),
            records: Records::new(now),
            bans: Bans::default(),
            deadlines: Deadlines::new(now),
            stats: Stats::default(),
            last_turn: 0,
            is_draining: false,
            config,
        }
    }

    /// Opens a session for a new guest. Only the network has an `origin`.
    pub fn handle_connect(&mut self, origin: Option<&Origin>, now: Instant) -> SessionId {
        self.step(now, |hub| hub.admit_guest(origin))
    }

    /// Handles one line that a client has typed.
    pub fn handle_request(&mut self, session: SessionId, request: Request, now: Instant) {
        if let Some(player) = self.sessions.player(session) {
            self.step(now, |hub| {
                hub.sessions.restart_idle_time(player);
                hub.route(player, request);
            });
        }
    }

    pub fn handle_disconnect(&mut self, session: SessionId, reason: Disconnect, now: Instant) {
        if let Some(player) = self.sessions.player(session) {
            self.step(now, |hub| hub.disconnect(player, reason));
        }
    }

    pub fn handle_admin(
        &mut self,
        command: AdminCommand,
        now: Instant,
    ) -> Result<AdminReport, AdminError> {
        self.step(now, |hub| hub.run_admin_command(command))
    }

    /// Gives the date and time at `now`, which bans and records go by.
    pub fn handle_date(&mut self, now: Instant, date: SystemTime) {
        self.deadlines.set_date(now, date);
    }

    /// Counts a client that was closed for speaking another protocol, before it had a session.
    pub fn handle_wrong_protocol(&mut self) {
        self.stats.count_disconnect(Disconnect::WrongProtocol);
    }

    /// Handles every deadline up to `now`, each at its own time.
    pub fn handle_timeout(&mut self, now: Instant) {
        while let Some((due, timer)) = self.deadlines.pop_due(now) {
            self.step(due, |hub| match timer {
                Timer::Idle(session) => {
                    if let Some(player) = hub.sessions.idler(session) {
                        hub.disconnect(player, Disconnect::Idle);
                    }
                }
                Timer::Wait(player) => hub.stop_waiting(player),
                Timer::Hold(player) => hub.end_hold(player),
                Timer::Away(player) => hub.forget(player),
                Timer::Clock(room) => hub.end_game_by(room, Room::on_clock_timer),
                // The player has had time to read her last game, and is free for the next.
                Timer::Rest(player) => hub.update_attendance(player),
                // Marking it as updated is enough: `Tournaments::poll` then shows its watchers.
                Timer::Standings(tournament) => _ = hub.tournaments.update(tournament),
                Timer::Drain => hub.close_everyone(),
            });
        }
    }

    /// Sends away everyone who is not in a game, and the rest as their games end.
    pub fn handle_shutdown(&mut self, now: Instant) {
        self.step(now, Self::start_draining);
    }

    /// Sends away everyone, in a game or not.
    pub fn handle_stop(&mut self, now: Instant) {
        self.step(now, Self::close_everyone);
    }

    /// The next event to pass on, and whom it is for.
    pub fn poll_event(&mut self) -> Option<(SessionId, Event)> {
        self.sessions.next_event()
    }

    pub fn poll_timeout(&self) -> Option<Instant> {
        self.deadlines.next()
    }

    pub fn is_open(&self, session: SessionId) -> bool {
        self.sessions.player(session).is_some()
    }

    /// What a page shows. The hub keeps it, so that it outlasts the page's socket.
    pub fn view(&self, session: SessionId) -> Option<&View> {
        self.sessions.of(self.sessions.player(session)?)?.view()
    }

    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    pub fn gauges(&self) -> Gauges {
        Gauges {
            connections: self.sessions.len(),
            held_seats: self.online() - self.sessions.len(),
            waiting: self.lobby.len(),
            rooms: self.rooms.len(),
        }
    }

    /// Everyone who is connected, or for whom a seat, a room or a tournament is held. That is all
    /// the players but the evictable ones, who are away and hold nothing.
    fn online(&self) -> usize {
        self.players.len() - self.long_holds.evictable_count()
    }

    /// Runs a handler, and then works off its consequences in a loop, so that nothing recurses.
    /// Each player whom it told something or moved is *dirty* ([`Sessions::mark_dirty`]).
    /// They get their status here, or are held or forgotten if they are away.
    fn step<T>(&mut self, now: Instant, handle: impl FnOnce(&mut Self) -> T) -> T {
        self.deadlines.advance_to(now);
        let result = handle(self);
        self.settle_keys();
        loop {
            if let Some(player) = self.sessions.next_who_came_or_went(&self.players) {
                self.update_attendance(player);
                self.update_search(player);
            } else if let Some(player) = self.sessions.next_dirty_absentee(&self.players) {
                self.hold_or_forget(player);
            } else if let Some(due) = self.update_tournaments(Tournaments::poll) {
                match due {
                    Due::Game(id, seats) => self.open_room(&RoomKind::Tournament(id), seats),
                    Due::End(id) => self.end_tournament(id),
                }
            } else if let Some((session, player)) = self.sessions.next_dirty() {
                self.finish_step_for(session, player);
            } else {
                return result;
            }
        }
    }

    /// Shows each new login key that has now been saved, and takes back each that cannot be.
    fn settle_keys(&mut self) {
        while let Some((key, is_saved)) = self.records.next_settled_key() {
            let asker = key.asker.and_then(|session| self.sessions.player(session));
            self.access().settle_key(key, is_saved);
            // A game may have begun during the wait, and been saved under the player's old name.
            if let Some(asker) = asker {
                self.save_seat_again(asker);
            }
        }
    }
}
