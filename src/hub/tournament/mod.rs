//! One tournament: who hosts it and plays in it, from the first entry to the last game.
//!
//! It opens no room: it asks for games through [`Tournament::poll_game`], and
//! [`Tournament::record`] tells it how they went.

mod host;
mod registry;
mod round_robin;
mod standings;
#[cfg(test)]
mod tests;

use std::mem;
use std::time::{Duration, Instant};

use tracing::info;

use super::room::MAX_HOLDS;
use super::{Context, Place, PlayerId, Session, StandingsKey, Timer, Venue};
use crate::config::Address;
use crate::game::{ByMark, Ending, Mark};
use crate::protocol::{Name, NameKey, Notice, Refusal, Status, Withdrawal};
pub use registry::{Due, TournamentId, Tournaments};
use round_robin::RoundRobin;
pub use standings::show_standings;

const MAX_ENTRANTS: usize = 256;
/// How long a person gets to read the end of a game.
const REST: Duration = Duration::from_secs(3);

pub struct Tournament {
    id: TournamentId,
    name: Name,
    key: NameKey,
    time_per_move: Duration,
    /// Whoever opened it, until they have gone for good.
    owner: Option<PlayerId>,
    stand_in: Option<PlayerId>,
    hosted_from: Option<Address>,
    phase: Phase,
    /// In order of entry. From the start on, an entrant's place here is their number in the games.
    entrants: Vec<Entrant>,
    watchers: Vec<PlayerId>,
    /// The absent entrants whom the host has been told about.
    awaited: Vec<usize>,
    /// The standings have changed since the watchers saw them, and since a store did.
    is_unseen: bool,
    is_unsaved: bool,
}

enum Phase {
    Entering,
    Playing { games: RoundRobin, saved_as: StandingsKey },
    Cancelled,
}

struct Entrant {
    /// `None` once they have withdrawn.
    player: Option<PlayerId>,
    name: Name,
    entered_from: Option<Address>,
    is_away: bool,
    /// How often their place has been held since their last game.
    holds: u8,
    /// When their last game ended. A `q` just after that is ignored, once.
    last_game_ended: Option<Instant>,
}

impl Tournament {
    pub fn new(
        id: TournamentId,
        name: Name,
        time_per_move: Duration,
        host: PlayerId,
        hosted_from: Option<Address>,
    ) -> Self {
        Self {
            id,
            key: name.key(),
            name,
            time_per_move,
            owner: Some(host),
            stand_in: None,
            hosted_from,
            phase: Phase::Entering,
            entrants: Vec::new(),
            watchers: Vec::new(),
            awaited: Vec::new(),
            is_unseen: false,
            is_unsaved: false,
        }
    }

    pub fn require_open_place(&self) -> Result<(), Refusal> {
        if self.has_begun() {
            Err(Refusal::TournamentBegun(self.name.clone()))
        } else if self.entrants.len() >= MAX_ENTRANTS {
            Err(Refusal::TournamentFull(self.name.clone()))
        } else {
            Ok(())
        }
    }

    pub fn enter(&mut self, id: PlayerId, cx: &mut Context) {
        let name = cx.players.name(id);
        self.entrants.push(Entrant {
            player: Some(id),
            name: name.clone(),
            entered_from: cx.sessions.address(id),
            is_away: false,
            holds: 0,
            last_game_ended: None,
        });
        self.note_change();
        cx.sessions.tell(id, Notice::Entered(self.name.clone()));
        cx.codes.show(id, cx.sessions);
        self.tell_host(id, Notice::EntrantCame { name, entrants: self.entrants.len() }, cx);
        if let Some(host) = self.host() {
            cx.sessions.restart_idle_time(host);
        }
    }

    /// Returns how many would play.
    pub fn require_ready_to_start(&self) -> Result<usize, Refusal> {
        match self.entrants.len() {
            _ if self.has_begun() => Err(Refusal::TournamentBegun(self.name.clone())),
            ..2 => Err(Refusal::TooFewEntrants),
            count => Ok(count),
        }
    }

    pub fn start(&mut self, saved_as: StandingsKey, cx: &mut Context) {
        let (name, players, games) = (self.name.clone(), self.entrants.len(), self.game_count());
        self.phase = Phase::Playing { games: RoundRobin::new(players), saved_as };
        self.note_change();
        info!(tournament = %name, players, "tournament begun");

        if let Some(host) = self.host().filter(|&host| !self.has_entrant(host))
            && self.move_out(host, Place::Standings(self.id), cx)
        {
            self.add_watcher(host);
        }
        for id in self.entrants().chain(self.watchers()).collect::<Vec<_>>() {
            cx.sessions.tell(id, Notice::TournamentBegun { name: name.clone(), players, games });
            self.update_attendance(id, cx);
        }
    }

    /// Lets an entrant's next game start, unless they are away, playing or resting.
    pub fn update_attendance(&mut self, id: PlayerId, cx: &Context) {
        let (Some(number), is_away) = (self.number(id), cx.sessions.is_away(id)) else { return };
        if mem::replace(&mut self.entrants[number].is_away, is_away) != is_away {
            self.note_change();
        }
        if let Phase::Playing { games, .. } = &mut self.phase {
            let is_busy = is_away || cx.players[id].seat().is_some();
            games.set_free(number, !is_busy && !cx.deadlines.is_running(Timer::Rest(id)));
        }
    }

    /// An entrant was cut off between games. Two who took turns at that would never meet, so
    /// after too many times they are withdrawn.
    pub fn hold_place(&mut self, id: PlayerId, cx: &mut Context) {
        let Some(number) = self.number(id) else { return };
        self.entrants[number].holds += 1;
        if self.entrants[number].holds > MAX_HOLDS {
            self.withdraw(id, Withdrawal::OwnWish, cx);
        }
    }

    #[cfg(test)]
    pub fn times_held(&self, id: PlayerId) -> u8 {
        self.number(id).map_or(0, |number| self.entrants[number].holds)
    }

    /// A game to start now.
    pub fn poll_game(&mut self) -> Option<ByMark<PlayerId>> {
        let Phase::Playing { games, .. } = &mut self.phase else { return None };
        let ByMark { x, o } = games.poll_game()?.map(|number| self.entrants[number].player);
        Some(ByMark { x: x?, o: o? })
    }

    /// Takes a game's result. Someone who has run out of time twice in a row is withdrawn.
    pub fn record(&mut self, seats: ByMark<PlayerId>, ending: Ending, cx: &mut Context) {
        let (Some(x), Some(o)) = (self.number(seats.x), self.number(seats.o)) else { return };
        let Phase::Playing { games, .. } = &mut self.phase else { return };
        let numbers = ByMark { x, o };
        games.record(numbers, ending);
        let has_stalled = numbers.map(|number| games.has_stalled(number));
        self.note_change();
        for mark in Mark::BOTH {
            let id = seats[mark];
            let entrant = &mut self.entrants[numbers[mark]];
            (entrant.holds, entrant.last_game_ended) = (0, Some(cx.deadlines.now()));
            if cx.sessions.of(id).is_some_and(Session::is_person) {
                cx.deadlines.start(Timer::Rest(id), REST);
            }
            self.update_attendance(id, cx);
            if has_stalled[mark] {
                self.withdraw(id, Withdrawal::OutOfTime, cx);
            }
        }
    }

    /// `q` at the waiting line. From a host before the start, it cancels the tournament.
    pub fn back_out(&mut self, id: PlayerId, cx: &mut Context) {
        // The first one so soon after a game was probably meant for that game.
        let last_game_ended =
            self.number(id).and_then(|number| self.entrants[number].last_game_ended.take());
        if self.is_waiting_to_start(id) {
            self.phase = Phase::Cancelled;
        } else if last_game_ended.is_none_or(|ended| cx.deadlines.now() - ended >= REST) {
            self.withdraw(id, Withdrawal::OwnWish, cx);
        }
    }

    /// Lets go of an entrant who is in no game. After the start, they lose their unplayed games.
    pub fn withdraw(&mut self, id: PlayerId, why: Withdrawal, cx: &mut Context) {
        let Some(number) = self.number(id) else { return };
        if let Phase::Playing { games, .. } = &mut self.phase {
            games.withdraw(number);
            self.entrants[number].player = None;
        } else {
            let Entrant { name, .. } = self.entrants.remove(number);
            if why != Withdrawal::Removed {
                self.tell_host(id, Notice::EntrantLeft { name, entrants: self.entrants.len() }, cx);
            }
        }
        self.note_change();
        cx.deadlines.cancel(Timer::Rest(id));
        cx.sessions.tell(id, Notice::Withdrawn(self.name.clone(), why));
        match why {
            _ if self.is_waiting_to_start(id) => {}
            Withdrawal::OwnWish => _ = self.move_out(id, Place::Menu, cx),
            Withdrawal::Removed | Withdrawal::OutOfTime => _ = self.move_out(id, Place::Pause, cx),
        }
    }

    /// For a player whose place is this tournament.
    pub fn status(&self, id: PlayerId) -> Status {
        let name = self.name.clone();
        if self.is_waiting_to_start(id) {
            Status::Hosting(name)
        } else {
            Status::AwaitingTournament(name)
        }
    }

    pub fn name(&self) -> &Name {
        &self.name
    }

    pub fn key(&self) -> &NameKey {
        &self.key
    }

    pub fn time_per_move(&self) -> Duration {
        self.time_per_move
    }

    pub fn has_begun(&self) -> bool {
        matches!(self.phase, Phase::Playing { .. })
    }

    pub fn is_over(&self) -> bool {
        match &self.phase {
            Phase::Entering => false,
            Phase::Playing { games, .. } => games.decided() == self.game_count(),
            Phase::Cancelled => true,
        }
    }

    /// Those who are still in it.
    pub fn entrants(&self) -> impl Iterator<Item = PlayerId> {
        self.entrants.iter().filter_map(|entrant| entrant.player)
    }

    pub fn has_entrant(&self, id: PlayerId) -> bool {
        self.number(id).is_some()
    }

    pub fn places_taken_from(&self, address: Address) -> usize {
        let is_from_there = |entrant: &&Entrant| entrant.entered_from == Some(address);
        self.entrants.iter().filter(is_from_there).filter_map(|entrant| entrant.player).count()
    }

    /// Tells the host about an entrant. That counts as the entrant's chat, so entering and
    /// withdrawing again and again cannot flood the host.
    fn tell_host(&self, entrant: PlayerId, notice: Notice, cx: &mut Context) {
        if let Some(host) =
            self.host().filter(|_| cx.players.get_mut(entrant).may_chat(cx.deadlines.now()))
        {
            cx.sessions.tell(host, notice);
        }
    }

    fn move_out(&self, id: PlayerId, place: Place, cx: &mut Context) -> bool {
        cx.move_out(id, Venue::Tournament(self.id), place)
    }

    fn number(&self, id: PlayerId) -> Option<usize> {
        self.entrants.iter().position(|entrant| entrant.player == Some(id))
    }

    fn game_count(&self) -> usize {
        self.entrants.len() * self.entrants.len().saturating_sub(1)
    }
}
