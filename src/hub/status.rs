//! At the end of a step, each session that was affected is told how things now stand.
//!
//! For most clients that is just a [`Status`], such as "your move". The full screen and the page
//! also get a [`Situation`], which has all that they need to draw. Handlers never send either, so
//! no handler can forget to.

use std::mem;

use super::players::Rematch;
use super::{Disconnect, Hub, Place, PlayerId, Session, SessionId, Timer};
use crate::protocol::{Ability, Event, Program, Situation, Status};

impl Hub {
    /// Ends a step for one session. It sends whatever follows from the player's place, and last of
    /// all their status.
    pub(super) fn finish_step_for(&mut self, session: SessionId, id: PlayerId) {
        // In a shutdown a session ends with its game, as it always does in `tictactoe classic`.
        if self.is_draining && !self.is_playing(id) {
            return self.disconnect(id, Disconnect::Shutdown);
        }
        if self.config.program == Program::Classic && !self.is_playing(id) {
            return self.disconnect(id, Disconnect::Quit);
        }

        let status = self.status(id);
        self.update_idle_timer(session, id, &status);
        if let Status::YourMove(mark) = status {
            self.ask_for_move(id, mark);
        }
        if status.is_at_rest() {
            self.lobby.tell_of_waiting_friend(id, &mut self.players, &mut self.sessions);
        }
        // The code is the only way back, so one that has ended is replaced at once.
        if self.codes.is_missing(id) && self.needs_code(id) {
            self.codes.issue(id, &mut self.sessions);
            self.save_seat_again(id);
        }
        if self.sessions.has_view(id) {
            self.update_view(id, &status);
        }
        // A new key is shown only once it is saved, and the status has to come after it.
        let is_answer_complete = !self.records.is_making_key_for(session);
        self.sessions.send_status(session, is_answer_complete.then_some(status));
    }

    /// The idle limit applies only while the server waits for this player, with no move clock.
    fn update_idle_timer(&mut self, session: SessionId, id: PlayerId, status: &Status) {
        let has_clock =
            || self.running_room(id).is_some_and(|room| self.rooms[room].clock().is_some());
        let is_idling = status.can_idle() && !has_clock();
        let was_idling = (self.sessions.of_mut(id))
            .is_some_and(|session| mem::replace(&mut session.is_idling, is_idling));
        if is_idling && !was_idling {
            self.deadlines.start(Timer::Idle(session), self.config.timing.idle);
        }
    }

    fn update_view(&mut self, id: PlayerId, status: &Status) {
        self.sessions.tell(id, Event::Situation(self.situation(id, status).into()));
        if let Some(view) = self.sessions.of_mut(id).and_then(Session::view_mut) {
            view.set_clock(self.deadlines.now());
            view.follow(&Event::Status(status.clone()));
        }
    }

    /// Whoever waits for a rematch with this player: in their room, or in the one that they left.
    fn challenger(&self, id: PlayerId) -> Option<PlayerId> {
        let Some(room) = self.players[id].seat().map(|room| &self.rooms[room]) else {
            let friend = self.lobby.friend_waiting_for(id);
            return friend.filter(|&friend| !self.sessions.are_kept_apart(id, friend));
        };
        room.opponent(id).filter(|_| room.has_offer_for(id, &self.sessions))
    }

    pub(super) fn situation(&self, id: PlayerId, status: &Status) -> Situation {
        let player = &self.players[id];
        let room = match *player.place() {
            Place::Seat(room) | Place::Watching(room) => Some(&self.rooms[room]),
            _ => None,
        };
        let room = room.map(|room| {
            let tournament = room.kind().tournament().map(|id| self.tournaments[id].name().clone());
            Box::new(room.state(tournament, &self.players, &self.sessions, &self.deadlines))
        });
        let solo = player.solo_game();
        let challenger = status.is_at_rest().then(|| self.challenger(id)).flatten();
        // A solo game can always be played again, but a person must be in the room or waiting.
        let can_rematch = player.seat().is_some()
            || player.rematch().is_some_and(|rematch| rematch != Rematch::Person)
            || challenger.is_some();
        let tournament = match *player.place() {
            Place::Tournament(own) | Place::Standings(own) => Some(&self.tournaments[own]),
            _ => None,
        };
        let abilities = [
            (Ability::Chat, player.seat().is_some()),
            (Ability::Hint, solo.is_some_and(|solo| !solo.is_exam())),
            (Ability::Invite, tournament.is_some_and(|own| !own.has_begun())),
            (Ability::Rematch, can_rematch && status.is_at_rest()),
            (Ability::Rename, self.logins.of(id).is_none() && self.require_may_rename(id).is_ok()),
            (Ability::Resign, solo.is_none() && matches!(status, Status::YourMove(_))),
            (Ability::Review, player.game_to_review().is_some()),
            (Ability::Undo, solo.is_some_and(|solo| solo.moves_kept_by_undo().is_ok())),
        ];
        Situation {
            name: (self.config.program == Program::Server).then(|| self.players.name(id)),
            is_registered: self.logins.of(id).is_some(),
            keeps_records: self.records.are_kept(),
            code: self.codes.of(id),
            room,
            watched: self.watched_by(id),
            challenger: challenger.map(|other| self.players.name(other)),
            // `Room::close` sets this for whoever was still in the room.
            was_left: player.rematch() == Some(Rematch::Person),
            search: self.search(id),
            listed: self.running_games(self.sessions.of(id).map_or(&[], Session::listed)),
            abilities: abilities.into_iter().filter_map(|(it, can)| can.then_some(it)).collect(),
        }
    }
}
