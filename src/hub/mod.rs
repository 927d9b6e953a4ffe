//! All behaviour, as a state machine with no sockets and no clock of its own.
//!
//! A driver reports what happened and when, then collects [`Hub::outputs`]. Events for
//! a player who has gone are ignored. Past that check the hub indexes its tables
//! freely: an id that it stores is always live, which `simulation` puts to the test.

mod deadlines;
mod handlers;
mod lobby;
mod moves;
mod options;
mod pace;
mod player;
mod players;
mod room;
mod rooms;
#[cfg(test)]
mod simulation;
mod stats;
mod status;
mod table;

use std::time::{Duration, Instant};

use crate::protocol::{Input, Message, Mode, Name, Refusal};
use deadlines::Deadlines;
use lobby::Lobby;
pub use options::{Options, Timing};
pub use pace::{Pace, Rate};
use player::{Place, Player, Presence};
pub use players::PlayerId;
use players::Players;
use rooms::{RoomId, Rooms};
pub use stats::{Census, Disconnect, Ending, GameKind, Stats};

/// Text for one player, with LF line ends.
#[derive(Debug)]
pub struct Output {
    pub to: PlayerId,
    pub text: String,
    /// The connection is to be closed after this text.
    pub is_last: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Timer {
    Wait(PlayerId),
    Idle(PlayerId),
    Hold(PlayerId),
    /// Goes off twice for a slow move: to warn, and to end the game.
    Clock(RoomId),
    Drain,
}

/// Everyone who is connected, and every game they are in.
pub struct Hub {
    options: Options,
    /// The time of the event being handled.
    now: Instant,
    players: Players,
    lobby: Lobby,
    rooms: Rooms,
    deadlines: Deadlines<Timer>,
    outputs: Vec<Output>,
    stats: Stats,
    draining: bool,
}

impl Hub {
    pub fn new(options: Options, now: Instant) -> Self {
        Self {
            options,
            now,
            players: Players::default(),
            lobby: Lobby::default(),
            rooms: Rooms::default(),
            deadlines: Deadlines::new(now),
            outputs: Vec::new(),
            stats: Stats::default(),
            draining: false,
        }
    }

    pub fn connect(&mut self, now: Instant) -> PlayerId {
        self.event(now, |hub| {
            let id = hub.players.add_guest(&hub.options, now);
            match hub.options.mode {
                Mode::Terminal => {}
                Mode::Server => hub.players.tell(id, &Message::Welcome(hub.players.name(id))),
                Mode::Classic => {
                    hub.players.tell(id, &Message::ClassicWelcome);
                    hub.start_computer_game(id);
                }
            }
            id
        })
    }

    pub fn input(&mut self, id: PlayerId, input: &Input, now: Instant) {
        self.player_event(id, now, |hub| {
            let line = match input {
                Input::Interrupt => return hub.end_connection(id, Disconnect::Quit),
                Input::TooLong(_) => Err(Refusal::LineTooLong),
                Input::Line(line) => Ok(line),
            };
            hub.players.touch(id).screen.line_typed();
            if let Err(refusal) = line.and_then(|line| hub.route(id, line)) {
                hub.players.tell(id, &Message::Refused(refusal));
            }
        });
    }

    /// Notes that no input will come after what is already on its way. The lines are
    /// still answered, but nobody is paired with a player who is about to go.
    pub fn hanging_up(&mut self, id: PlayerId, now: Instant) {
        self.player_event(id, now, |hub| {
            let player = &mut hub.players[id];
            player.presence = Presence::HangingUp;
            if let Place::Queue(room) = &player.place {
                hub.lobby.withdraw(id, room.as_ref());
            }
        });
    }

    pub fn disconnect(&mut self, id: PlayerId, reason: Disconnect, now: Instant) {
        self.player_event(id, now, |hub| hub.end_connection(id, reason));
    }

    /// Sends away everyone who is not in a game, and the rest as their games end.
    pub fn shut_down(&mut self, now: Instant) {
        self.event(now, Self::start_draining);
    }

    /// Sends away everyone, in a game or not.
    pub fn stop(&mut self, now: Instant) {
        self.event(now, Self::close_everyone);
    }

    /// When [`Hub::tick`] should next be called.
    pub fn next_deadline(&self) -> Option<Instant> {
        self.deadlines.next()
    }

    /// Handles every deadline up to `now`, each at its own time.
    pub fn tick(&mut self, now: Instant) {
        while let Some((due, timer)) = self.deadlines.pop_due(now) {
            self.event(due, |hub| match timer {
                Timer::Wait(id) => hub.stop_waiting(id),
                Timer::Idle(id) => hub.close_if_idle(id),
                Timer::Hold(id) => hub.remove(id),
                Timer::Clock(room) => hub.ring_clock(room),
                Timer::Drain => hub.close_everyone(),
            });
        }
    }

    /// What the events so far have produced, in order.
    pub fn outputs(&mut self) -> impl Iterator<Item = Output> {
        self.outputs.drain(..)
    }

    pub fn name(&self, id: PlayerId) -> Option<Name> {
        self.players.get(id).map(|player| player.profile.name.clone())
    }

    /// How many places are taken: one for each connection and each held seat.
    pub fn population(&self) -> usize {
        self.players.len()
    }

    pub fn timing(&self) -> Timing {
        self.options.timing
    }

    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    pub fn census(&self) -> Census {
        Census { players: self.players.len(), waiting: self.lobby.len(), rooms: self.rooms.len() }
    }

    fn player_event(&mut self, id: PlayerId, now: Instant, handle: impl FnOnce(&mut Self)) {
        if self.players.get(id).is_some_and(Player::is_connected) {
            self.event(now, handle);
        }
    }

    /// Handlers never draw a prompt: each player they touched gets it here, once.
    fn event<T>(&mut self, now: Instant, handle: impl FnOnce(&mut Self) -> T) -> T {
        self.now = self.now.max(now);
        let result = handle(self);
        while let Some(id) = self.players.next_touched() {
            if self.draining && !self.is_playing(id) {
                self.end_connection(id, Disconnect::Shutdown);
            } else if self.options.mode == Mode::Classic && !self.is_playing(id) {
                self.end_connection(id, Disconnect::Quit);
            } else {
                self.send_status(id);
            }
        }
        result
    }

    /// Starts or restarts a timer, unless a length of zero has turned it off.
    fn start_timer(&mut self, timer: Timer, length: Duration) {
        if !length.is_zero() {
            self.deadlines.set(timer, self.now + length);
        }
    }
}
