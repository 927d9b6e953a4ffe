//! A room holds two people who have met, with their present game, their tally and their watchers.
//!
//! It lasts from one game to the next, until one of them moves on. `game.rs` has the moves and the
//! rematch. A method that can end the game returns a [`GameEnd`], which the hub then records.

mod chat;
mod clock;
mod game;
mod holds;
mod registry;
#[cfg(test)]
mod tests;

use std::time::Duration;

use super::game_end::{GameEnd, Lineup};
use super::{
    Context, Deadlines, GameKind, Place, PlayerId, Players, Sessions, Timer, TournamentId, Venue,
};
use crate::game::{ByMark, Ending, Game, Mark, Move, Score};
use crate::protocol::{Event, Name, Notice, Role, RoomState, Status, Tally, Watched};
pub use holds::MAX_HOLDS;
pub use registry::{RoomId, Rooms};

pub const MAX_WATCHERS: usize = 100;

/// How a room's players found each other, which decides its clock and who can see it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RoomKind {
    Strangers,
    Friends(Name),
    /// Such a room lasts for one game.
    Tournament(TournamentId),
}

impl RoomKind {
    pub fn name(&self) -> Option<&Name> {
        if let Self::Friends(name) = self { Some(name) } else { None }
    }

    pub fn tournament(&self) -> Option<TournamentId> {
        if let Self::Tournament(id) = *self { Some(id) } else { None }
    }
}

pub struct Room {
    id: RoomId,
    kind: RoomKind,
    time_per_move: Option<Duration>,
    /// Whether a restart brought the room back. This ends when both players are back, or a game ends.
    is_restored: bool,
    /// Whether there can be no rematch, because the server is shutting down.
    is_last_game: bool,
    seats: ByMark<PlayerId>,
    /// The present mark of whoever was X in the first game.
    first: Mark,
    /// The games so far, as that player sees them.
    tally: Score,
    game: Game,
    phase: Phase,
    /// How often each seat has been held in this game.
    holds: ByMark<u8>,
    /// How the last game ended.
    ending: Option<Ending>,
    /// Who has been told how to chat, after typing words without `say`.
    know_of_say: ByMark<bool>,
    watchers: Vec<PlayerId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Playing,
    /// Still playing, and the mover has been told that time is short.
    Warned,
    /// With whoever is waiting for a rematch.
    BetweenGames(Option<Mark>),
    /// Everyone has been sent on.
    Closed,
}

impl Room {
    /// A room with an empty board, of which its players have not been told yet.
    pub fn new(
        id: RoomId,
        kind: RoomKind,
        seats: ByMark<PlayerId>,
        time_per_move: Option<Duration>,
    ) -> Self {
        Self {
            id,
            kind,
            time_per_move,
            is_restored: false,
            is_last_game: false,
            seats,
            first: Mark::X,
            tally: Score::default(),
            game: Game::default(),
            phase: Phase::Playing,
            holds: ByMark::default(),
            ending: None,
            know_of_say: ByMark::default(),
            watchers: Vec::new(),
        }
    }

    pub fn has_space_for(&self, watcher: PlayerId) -> bool {
        self.watchers.len() < MAX_WATCHERS || self.watchers.contains(&watcher)
    }

    pub fn watchers(&self) -> impl Iterator<Item = PlayerId> {
        self.watchers.iter().copied()
    }

    pub fn add_watcher(&mut self, id: PlayerId) {
        self.watchers.push(id);
    }

    /// Lets go of someone who has taken another place. If they had a seat, the room closes.
    pub fn leave(&mut self, leaver: PlayerId, cx: &mut Context) -> Option<GameEnd> {
        self.watchers.retain(|&watcher| watcher != leaver);
        let mark = self.mark(leaver)?;
        if self.is_playing() {
            return Some(self.finish(Ending::Left(mark), cx));
        }
        // Someone who has not asked for a rematch is not told.
        for (id, role) in self.everyone() {
            if role == Role::Watcher || (id != leaver && self.has_offer_from(id)) {
                cx.sessions.tell(id, Notice::MovedOn(cx.players.name(leaver)));
            }
        }
        self.close(cx);
        None
    }

    /// Closes the room without ending its game or telling anyone, and returns who was in it.
    pub fn suspend(&mut self, cx: &mut Context) -> Vec<PlayerId> {
        cx.deadlines.cancel(Timer::Clock(self.id));
        self.close(cx);
        self.everyone().map(|(id, _)| id).collect()
    }

    /// Sends on everyone who is still here: during a game, by way of a pause.
    fn close(&mut self, cx: &mut Context) {
        for (id, role) in self.everyone() {
            let tournament = self.kind.tournament().filter(|_| role != Role::Watcher);
            let followed =
                self.kind.name().filter(|_| role == Role::Watcher && cx.sessions.is_page(id));
            let next = match (tournament, followed) {
                (Some(tournament), _) => Place::Tournament(tournament),
                (_, Some(name)) => Place::PendingWatch(Watched::Room(name.clone())),
                _ if self.is_playing() => Place::Pause,
                _ => Place::Menu,
            };
            let was_here = cx.move_out(id, Venue::Room(self.id), next);
            if let Some(name) = self.opponent(id).map(|opponent| cx.players.name(opponent)) {
                let player = cx.players.get_mut(id);
                player.part_from(name);
                if was_here && tournament.is_none() {
                    player.remember_person();
                }
            }
        }
        self.phase = Phase::Closed;
    }

    fn tell(&self, sessions: &mut Sessions, event: impl Fn(Role) -> Event) {
        for (id, role) in self.everyone() {
            sessions.tell(id, event(role));
        }
    }

    pub fn status(&self, id: PlayerId, players: &Players) -> Status {
        let Some(mark) = self.mark(id) else { return Status::Watching };
        let opponent = || players.name(self.seats[mark.other()]);
        match self.is_playing() {
            true if self.mover() == id => Status::YourMove(mark),
            true => Status::AwaitingMove(opponent(), mark.other()),
            false if self.has_offer_from(id) => Status::AwaitingRematch(opponent()),
            false => Status::Menu,
        }
    }

    /// `tournament` is the name of the one that the room is for.
    pub fn state(
        &self,
        tournament: Option<Name>,
        players: &Players,
        sessions: &Sessions,
        deadlines: &Deadlines,
    ) -> RoomState {
        RoomState {
            name: self.kind.name().cloned(),
            tournament,
            players: self.lineup().names(players),
            are_away: self.seats.map(|id| sessions.is_away(id)),
            tally: self.tally(players),
            ending: self.ending.filter(|_| !self.is_playing()),
            last_move: self.game.moves().last().map(|square| Move {
                mark: self.board().turn().other(),
                square,
                board: self.board(),
            }),
            time_left: self.time_left(deadlines),
        }
    }

    fn tally(&self, players: &Players) -> Tally {
        Tally(
            [self.first, self.first.other()].map(|mark| players.name(self.seats[mark])),
            self.tally,
        )
    }

    pub fn kind(&self) -> &RoomKind {
        &self.kind
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.phase, Phase::Playing | Phase::Warned)
    }

    pub fn is_closed(&self) -> bool {
        self.phase == Phase::Closed
    }

    pub fn lineup(&self) -> Lineup {
        let kind = match self.kind {
            RoomKind::Strangers => GameKind::Strangers,
            RoomKind::Friends(_) => GameKind::Friends,
            RoomKind::Tournament(_) => GameKind::Tournament,
        };
        Lineup::People(kind, self.seats)
    }

    pub fn seats(&self) -> ByMark<PlayerId> {
        self.seats
    }

    /// The two players, then the watchers.
    pub fn everyone(&self) -> impl Iterator<Item = (PlayerId, Role)> {
        self.lineup().audience(&self.watchers)
    }

    /// `None` for anyone who has no seat here.
    pub fn mark(&self, id: PlayerId) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&mark| self.seats[mark] == id)
    }

    pub fn opponent(&self, id: PlayerId) -> Option<PlayerId> {
        Some(self.seats[self.mark(id)?.other()])
    }
}
