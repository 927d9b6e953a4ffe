//! These methods answer questions about a player, such as their status or which game they are in.
//!
//! All of it is worked out from the player's [`Place`], and none of it is stored, so it cannot go
//! out of date.

use super::game_end::Lineup;
use super::{Handled, Hub, Place, PlayerId, Room, RoomId, RoomKind, TournamentId};
use crate::game::Board;
use crate::protocol::{Event, Refusal, Role, Status};

impl Hub {
    pub(super) fn status(&self, id: PlayerId) -> Status {
        match self.players[id].place() {
            Place::Menu => Status::Menu,
            Place::Pause => Status::Pause,
            Place::Solo(solo) => Status::YourMove(solo.game().board().turn()),
            Place::Queue(RoomKind::Friends(room)) => Status::AwaitingFriend { room: room.clone() },
            Place::Queue(_) => Status::AwaitingStranger,
            Place::Seat(room) => self.rooms[*room].status(id, &self.players),
            Place::Watching(_) | Place::Standings(_) | Place::PendingWatch(_) => Status::Watching,
            Place::Tournament(own) => self.tournaments[*own].status(id),
        }
    }

    /// The room in which this player is in the middle of a game.
    pub(super) fn running_room(&self, id: PlayerId) -> Option<RoomId> {
        self.players[id].seat().filter(|&room| self.rooms[room].is_playing())
    }

    pub(super) fn is_playing(&self, id: PlayerId) -> bool {
        self.players[id].solo_game().is_some() || self.running_room(id).is_some()
    }

    /// The game that this player is playing or watching, and their part in it.
    fn game_of(&self, id: PlayerId) -> Option<(Lineup, Role, Board)> {
        let in_room = |room: &Room, role| (room.lineup(), role, room.board());
        match self.players[id].place() {
            Place::Solo(solo) => Some((solo.lineup(id), solo.role(), solo.game().board())),
            Place::Watching(room) => Some(in_room(&self.rooms[*room], Role::Watcher)),
            _ => {
                let room = &self.rooms[self.running_room(id)?];
                Some(in_room(room, Role::AgainstPerson(room.mark(id)?)))
            }
        }
    }

    pub(super) fn board(&self, id: PlayerId) -> Option<Board> {
        self.game_of(id).map(|(.., board)| board)
    }

    /// Shows a player the game that they are playing or watching, if there is one.
    pub(super) fn show_game(&mut self, id: PlayerId) {
        if let Some((lineup, role, board)) = self.game_of(id) {
            self.sessions
                .tell(id, Event::GameEntered { role, names: lineup.names(&self.players), board });
        }
    }

    /// The tournament that ties a player down: one they play in, or host before its start.
    pub(super) fn tournament_of(&self, id: PlayerId) -> Option<TournamentId> {
        match *self.players[id].place() {
            Place::Tournament(own) => Some(own),
            Place::Seat(room) => self.rooms[room].kind().tournament(),
            _ => None,
        }
    }

    /// Whether a player has a tournament to come back to.
    pub(super) fn has_tournament_place(&self, id: PlayerId) -> bool {
        self.tournament_of(id).or_else(|| self.tournaments.owned_by(id)).is_some()
    }

    /// Refuses what would walk out on other people.
    pub(super) fn require_no_opponent(&self, id: PlayerId) -> Handled {
        if self.tournament_of(id).is_some() {
            return Err(Refusal::InTournament);
        }
        if self.running_room(id).is_some() { Err(Refusal::AgainstPerson) } else { Ok(()) }
    }

    /// Refuses what would throw away any game.
    pub(super) fn require_no_game(&self, id: PlayerId) -> Handled {
        if self.tournament_of(id).is_some() {
            return Err(Refusal::InTournament);
        }
        if self.is_playing(id) { Err(Refusal::InGame) } else { Ok(()) }
    }

    /// A guest in a friends' game may still take a name, because an invitation starts it at once.
    pub(super) fn require_may_rename(&self, id: PlayerId) -> Handled {
        let is_named = |room: RoomId| self.rooms[room].kind().name().is_some();
        let is_guest = self.players.name(id).guest_number().is_some();
        if is_guest && self.running_room(id).is_some_and(is_named) {
            return Ok(());
        }
        self.require_no_opponent(id)
    }
}
