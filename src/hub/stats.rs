//! What the hub counts. The names of the variants are the labels in logs and metrics.

use strum::{Display, EnumCount, VariantArray};

use crate::game::{Mark, Outcome};

/// Why a connection ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumCount, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Disconnect {
    Quit,
    EndOfInput,
    /// The peer reset the connection, or stopped answering keepalives.
    Lost,
    Idle,
    /// Too much unsent output.
    Backlog,
    /// Unsent output that made no progress.
    Stalled,
    EndlessLine,
    WrongProtocol,
    /// Another connection took over with the resume code.
    Replaced,
    Shutdown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumCount, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum GameKind {
    Computer,
    HotSeat,
    Strangers,
    Friends,
}

/// How a game ended, played out or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumCount, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Ending {
    XWins,
    OWins,
    Draw,
    Abandoned,
    Timeout,
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Won(Mark::X) => Self::XWins,
            Outcome::Won(Mark::O) => Self::OWins,
            Outcome::Draw => Self::Draw,
        }
    }
}

/// Totals since the hub started.
#[derive(Clone, Debug, Default)]
pub struct Stats {
    pub moves: u64,
    games: [[u64; Ending::COUNT]; GameKind::COUNT],
    disconnects: [u64; Disconnect::COUNT],
}

impl Stats {
    pub fn count_game(&mut self, kind: GameKind, ending: Ending) {
        self.games[kind as usize][ending as usize] += 1;
    }

    pub fn games(&self, kind: GameKind, ending: Ending) -> u64 {
        self.games[kind as usize][ending as usize]
    }

    pub fn count_disconnect(&mut self, reason: Disconnect) {
        self.disconnects[reason as usize] += 1;
    }

    pub fn disconnects(&self, reason: Disconnect) -> u64 {
        self.disconnects[reason as usize]
    }
}

/// How many there are right now.
#[derive(Clone, Copy, Debug)]
pub struct Census {
    /// Connections and held seats.
    pub players: usize,
    /// Players waiting for a stranger or a friend.
    pub waiting: usize,
    pub rooms: usize,
}
