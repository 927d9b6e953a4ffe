//! One player: who they are, where they are, and what they see.

use std::time::Instant;

use fastrand::Rng;

use super::table::Table;
use super::{Options, Pace, RoomId};
use crate::game::{Game, Mark, Outcome, Score};
use crate::protocol::{Name, ResumeCode, Screen, Settings};

pub struct Player {
    pub profile: Profile,
    pub place: Place,
    pub presence: Presence,
    pub screen: Screen,
}

/// The one place a player is in.
#[derive(Default)]
pub enum Place {
    #[default]
    Menu,
    /// On the way to the menu from a game that someone else cut short.
    Interlude,
    /// Boxed, so that players elsewhere do not carry its size.
    Table(Box<Table>),
    /// Waiting for a friend in the named room, or else for a stranger.
    Queue(Option<Name>),
    /// In a room, during a game or after it.
    Seat(RoomId),
    Watching(RoomId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Connected,
    /// Connected, but the end of their input is already on its way.
    HangingUp,
    /// Disconnected, with a seat held for them.
    Away,
}

/// Everything that follows a player to a new connection.
pub struct Profile {
    /// Changed only through [`Players`](super::Players), which indexes it.
    pub name: Name,
    /// Likewise.
    pub code: Option<ResumeCode>,
    pub settings: Settings,
    pub dice: Rng,
    /// Every finished game, as X sees it.
    pub score_by_mark: Score,
    /// Finished games in which the player had one side.
    pub own_score: Score,
    pub last_game: Option<Game>,
    pub encore: Option<Encore>,
    /// Has been told, since their last game, that the other wants a rematch.
    pub invited: bool,
    pub had_computer_tip: bool,
    pub had_room_tips: bool,
    pub chat_pace: Pace,
}

/// What `rematch` means to a player who is not in a room.
#[derive(Clone, Debug)]
pub enum Encore {
    HotSeat,
    Computer,
    /// Their last opponent, who has moved on.
    Person(Name),
}

impl Player {
    pub fn new(name: Name, options: &Options, now: Instant) -> Self {
        let profile = Profile {
            name,
            code: None,
            settings: options.settings,
            dice: options.seed.map_or_else(Rng::new, Rng::with_seed),
            score_by_mark: Score::default(),
            own_score: Score::default(),
            last_game: None,
            encore: None,
            invited: false,
            had_computer_tip: false,
            had_room_tips: false,
            chat_pace: Pace::new(now),
        };
        Self {
            profile,
            place: Place::Menu,
            presence: Presence::Connected,
            screen: Screen::new(options.mode),
        }
    }

    pub fn is_connected(&self) -> bool {
        self.presence != Presence::Away
    }
}

impl Place {
    pub fn seat(&self) -> Option<RoomId> {
        match *self {
            Self::Seat(room) => Some(room),
            _ => None,
        }
    }
}

impl Profile {
    /// Counts a game that was played out. In a hot-seat game the player has no `side`.
    pub fn record(&mut self, game: Game, outcome: Outcome, side: Option<Mark>) {
        self.score_by_mark.record(outcome.verdict_for(Mark::X));
        if let Some(side) = side {
            self.own_score.record(outcome.verdict_for(side));
        }
        self.last_game = Some(game);
    }
}
