//! How things stand for one player, which follows from their place.

use std::mem;

use super::game_end::Lineup;
use super::players::Rematch;
use super::{Disconnect, Hub, Place, PlayerId, Room, RoomId, RoomKind, SessionId, Timer};
use crate::game::Board;
use crate::protocol::{Ability, Event, Program, Role, Situation, Status};

impl Hub {
    /// Ends a step for one session: with its status, or with goodbye if nothing is left.
    pub(super) fn send_status(&mut self, session: SessionId, id: PlayerId) {
        if self.is_draining && !self.is_playing(id) {
            return self.disconnect(id, Disconnect::Shutdown);
        }
        if self.config.program == Program::Classic && !self.is_playing(id) {
            return self.disconnect(id, Disconnect::Quit);
        }

        let status = self.status(id);
        let has_clock =
            || self.running_room(id).is_some_and(|room| self.rooms[room].clock().is_some());
        let is_idling = status.can_idle() && !has_clock();
        let was_idling = (self.players.session_mut(id))
            .is_some_and(|session| mem::replace(&mut session.is_idling, is_idling));
        if is_idling && !was_idling {
            self.deadlines.start(Timer::Idle(session), self.config.timing.idle);
        }
        if let Status::YourMove(mark) = status {
            self.ask_for_move(id, mark);
        }
        if status.is_at_rest() {
            self.lobby.tell_of_waiting_friend(id, &mut self.players);
        }
        if self.players.has_terminal(id) {
            self.players.tell(id, Event::Situation(Box::new(self.situation(id))));
        }
        self.players.send_status(session, (!self.is_awaiting_save(session)).then_some(status));
    }

    fn situation(&self, id: PlayerId) -> Situation {
        let player = &self.players[id];
        let room = match *player.place() {
            Place::Seat(room) | Place::Watching(room) => Some(&self.rooms[room]),
            _ => None,
        };
        let room = room.map(|room| {
            let tournament = room.kind().tournament().map(|id| self.tournaments[id].name().clone());
            room.state(tournament, &self.players, &self.deadlines)
        });
        let (solo, status) = (player.solo_game(), self.status(id));
        let has_opponent = player.seat().is_some()
            || player.rematch().is_some_and(|rematch| rematch != Rematch::Person)
            || self.lobby.friend_waiting_for(id).is_some();
        let abilities = [
            (Ability::Chat, player.seat().is_some()),
            (Ability::Hint, solo.is_some_and(|solo| solo.exam().is_none())),
            (Ability::Rematch, has_opponent && status.is_at_rest()),
            (Ability::Rename, player.account.is_none() && self.require_may_rename(id).is_ok()),
            (Ability::Resign, solo.is_none() && matches!(status, Status::YourMove(_))),
            (Ability::Review, player.last_game.is_some_and(|game| game.moves().next().is_some())),
            (Ability::Undo, solo.is_some_and(|solo| solo.moves_kept_by_undo().is_ok())),
        ];
        Situation {
            name: (self.config.program == Program::Server).then(|| self.players.name(id)),
            code: self.codes.of(id).filter(|_| self.can_come_back(id)),
            room,
            abilities: abilities.into_iter().filter_map(|(it, can)| can.then_some(it)).collect(),
        }
    }

    pub(super) fn status(&self, id: PlayerId) -> Status {
        match self.players[id].place() {
            Place::Menu => Status::Menu,
            Place::Pause => Status::Pause,
            Place::Solo(solo) => Status::YourMove(solo.game().board().turn()),
            Place::Queue(RoomKind::Friends(room)) => Status::AwaitingFriend { room: room.clone() },
            Place::Queue(_) => Status::AwaitingStranger,
            Place::Seat(room) => self.rooms[*room].status(id, &self.players),
            Place::Watching(_) | Place::Standings(_) => Status::Watching,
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
    fn view(&self, id: PlayerId) -> Option<(Lineup, Role, Board)> {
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
        self.view(id).map(|(.., board)| board)
    }

    /// Shows a player the game that they are playing or watching, if there is one.
    pub(super) fn show_game(&mut self, id: PlayerId) {
        if let Some((lineup, role, board)) = self.view(id) {
            self.players
                .tell(id, Event::GameEntered { role, names: lineup.names(&self.players), board });
        }
    }
}
