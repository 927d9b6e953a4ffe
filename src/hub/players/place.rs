//! A player is always in exactly one place, such as the menu or a seat in a room. The place decides
//! what their next line means, and which prompt they see.

use crate::hub::solo::SoloGame;
use crate::hub::{RoomId, RoomKind, TournamentId};
use crate::protocol::Watched;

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
    /// Waiting to watch the next room or tournament of this name, which only a page does.
    PendingWatch(Watched),
}

/// A part of the hub that has players in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Venue {
    Room(RoomId),
    Tournament(TournamentId),
}

impl Place {
    pub fn venue(&self) -> Option<Venue> {
        match *self {
            Self::Seat(room) | Self::Watching(room) => Some(Venue::Room(room)),
            Self::Tournament(id) | Self::Standings(id) => Some(Venue::Tournament(id)),
            Self::Menu | Self::Pause | Self::Solo(_) | Self::Queue(_) | Self::PendingWatch(_) => {
                None
            }
        }
    }
}
