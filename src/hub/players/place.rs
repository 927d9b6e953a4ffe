//! Where a player is.

use std::mem;

use super::{Player, PlayerId, Players, Rematch};
use crate::hub::room::RoomKind;
use crate::hub::solo_game::SoloGame;
use crate::hub::{RoomId, TournamentId};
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

impl Players {
    /// Only sets the place, and returns the old one. If that may need winding up,
    /// [`Hub::leave`](crate::hub::Hub::leave) comes first.
    pub fn set_place(&mut self, id: PlayerId, place: Place) -> Place {
        self.touch(id);
        let player = &mut self[id];
        if !matches!(place, Place::Menu | Place::Pause) {
            player.is_invited = false;
            player.rematch.take_if(|rematch| *rematch == Rematch::Person);
        }
        mem::replace(&mut player.place, place)
    }

    /// Sends a player to the menu by way of a pause, for which a program has no use.
    pub fn pause(&mut self, id: PlayerId) {
        let is_program = self.format(id) == Some(Format::Json);
        self.set_place(id, if is_program { Place::Menu } else { Place::Pause });
    }
}
