//! Where a player is, and the one way to move them.

use std::mem;

use super::{Player, Rematch};
use crate::hub::room::RoomKind;
use crate::hub::solo_game::SoloGame;
use crate::hub::{Hub, PlayerId, RoomId, Timer, TournamentId};
use crate::protocol::Format;

/// The one place a player is in.
pub enum Place {
    Menu,
    /// On the way to the menu from a game that was cut short.
    Pause,
    /// Boxed, so that players elsewhere do not carry its size.
    Solo(Box<SoloGame>),
    /// Waiting for someone to share this kind of room.
    Queue(RoomKind),
    /// In a room, during a game or after it.
    Seat(RoomId),
    Watching(RoomId),
    /// Hosting it before its start, or waiting for a game in it.
    Tournament(TournamentId),
    /// Watching a tournament.
    Standings(TournamentId),
}

impl Player {
    pub fn place(&self) -> &Place {
        &self.place
    }

    pub fn seat(&self) -> Option<RoomId> {
        match self.place {
            Place::Seat(room) => Some(room),
            _ => None,
        }
    }

    pub fn solo_game(&self) -> Option<&SoloGame> {
        match &self.place {
            Place::Solo(solo) => Some(solo),
            _ => None,
        }
    }

    pub fn solo_game_mut(&mut self) -> Option<&mut SoloGame> {
        match &mut self.place {
            Place::Solo(solo) => Some(solo),
            _ => None,
        }
    }
}

impl Hub {
    /// Moves a player, and winds up whatever they leave: a game, a wait or a room.
    pub(in crate::hub) fn move_player(&mut self, id: PlayerId, to: Place) {
        let to = self.redirect(id, to);
        self.players.touch(id);
        let player = &mut self.players[id];
        if !matches!(to, Place::Menu | Place::Pause) {
            player.is_invited = false;
            player.rematch.take_if(|rematch| *rematch == Rematch::Person);
        }

        match mem::replace(&mut player.place, to) {
            Place::Solo(solo) => {
                self.lobby.stand_down(id);
                self.end_game(solo.lineup(id), solo.game(), solo.ending(), false, &[]);
            }
            Place::Queue(kind) => {
                self.lobby.withdraw(id, &kind);
                self.deadlines.cancel(Timer::Wait(id));
            }
            // A room that is closing has already gone.
            Place::Seat(room) if self.rooms.contains(room) => self.leave_room(id, room),
            Place::Watching(room) if self.rooms.contains(room) => {
                self.rooms[room].remove_watcher(id);
            }
            Place::Standings(tournament) if self.tournaments.contains(tournament) => {
                self.tournaments[tournament].watchers.retain(|&watcher| watcher != id);
            }
            _ => {}
        }
    }

    /// Someone in a tournament goes back to it and not to the menu, and a program has no
    /// use for a pause.
    fn redirect(&self, id: PlayerId, to: Place) -> Place {
        if !matches!(to, Place::Menu | Place::Pause) {
            return to;
        }
        let is_program = self.players.format(id) == Some(Format::Json);
        match self.tournament_of(id) {
            Some(tournament) => Place::Tournament(tournament),
            None if is_program => Place::Menu,
            None => to,
        }
    }
}
