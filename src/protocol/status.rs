//! The last thing on a player's screen: a prompt, or what they are waiting for.

use std::fmt;

use super::Name;
use crate::game::Mark;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Menu,
    /// Stands between a game that was cut short and the menu, so that a `4` meant as a
    /// square does not quit.
    Interlude,
    YourMove(Mark),
    AwaitingStranger,
    AwaitingFriend {
        room: Name,
    },
    AwaitingMove(Name, Mark),
    AwaitingRematch(Name),
    Watching,
}

impl Status {
    /// A prompt asks for an answer and has no line end. Any other status is a whole line.
    pub fn is_prompt(&self) -> bool {
        matches!(self, Self::Menu | Self::Interlude | Self::YourMove(_))
    }

    /// Whether typing nothing here counts as being idle.
    pub fn can_idle(&self) -> bool {
        !matches!(self, Self::AwaitingMove(..) | Self::Watching)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Menu => write!(f, "choice> "),
            Self::Interlude => write!(f, "Enter for the menu> "),
            Self::YourMove(mark) => write!(f, "{mark} to play, square 1-9 (q to leave)> "),
            Self::AwaitingStranger => {
                write!(f, "Waiting for another player (c: computer now, q: back).")
            }
            Self::AwaitingFriend { room } => write!(f, "Waiting in room {room} (q: back)."),
            Self::AwaitingMove(name, mark) => write!(f, "Waiting for {name} ({mark})."),
            Self::AwaitingRematch(name) => write!(f, "Waiting for {name} to accept (q: back)."),
            Self::Watching => write!(f, "Watching (q: back)."),
        }
    }
}
