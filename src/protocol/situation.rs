//! How things stand for one player. Text tells only of changes, but a view shows the whole.

use std::time::Duration;

use super::{Name, ResumeCode, Tally};
use crate::game::{ByMark, Ending, Move};

#[derive(Clone, Debug, Default)]
pub struct Situation {
    /// Only the server's players have one.
    pub name: Option<Name>,
    pub is_registered: bool,
    /// Whether accounts outlast a restart of the server.
    pub keeps_records: bool,
    pub code: Option<ResumeCode>,
    /// The room that the player is in. It is boxed, to keep a page that is away small.
    pub room: Option<Box<RoomState>>,
    pub watched: Option<Watched>,
    /// Whoever is waiting for this player to accept a rematch.
    pub challenger: Option<Name>,
    /// Whether the player's last room closed with them in it, rather than because they moved on.
    pub was_left: bool,
    pub search: Option<Search>,
    /// The players of each game that `games` last listed, and that is still running.
    pub listed: Vec<ByMark<Name>>,
    pub abilities: Vec<Ability>,
}

/// Something that a player can do only at times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ability {
    Chat,
    Hint,
    /// Ask others to enter the tournament that the player hosts or watches, which has not begun.
    Invite,
    Rematch,
    Rename,
    Resign,
    Review,
    Undo,
}

/// The room where someone plays or watches.
#[derive(Clone, Debug)]
pub struct RoomState {
    pub name: Option<Name>,
    pub tournament: Option<Name>,
    pub players: ByMark<Name>,
    pub are_away: ByMark<bool>,
    pub tally: Tally,
    /// How the last game ended, unless the next has begun.
    pub ending: Option<Ending>,
    pub last_move: Option<Move>,
    /// For the move that is due, if there is a clock.
    pub time_left: Option<Duration>,
}

/// What someone watches by its name. For a page it need not be open yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Watched {
    Room(Name),
    Tournament(Name),
}

/// How the search goes for a player who asked for a stranger, and has stopped waiting for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    NobodyYet,
    SomeoneIsLooking,
}
