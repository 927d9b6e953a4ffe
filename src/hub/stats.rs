//! What the hub counts. The names of the variants are the labels in logs and metrics.

use strum::{Display, EnumCount, VariantArray};

use super::game_end::GameEnd;
use crate::game::{Ending, Mark, Outcome};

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
    /// Another connection took over with the resume code or the key.
    Replaced,
    Shutdown,
    Kicked,
}

impl Disconnect {
    /// Whether the client is past reading a goodbye.
    pub fn is_abrupt(self) -> bool {
        matches!(self, Self::Lost | Self::Backlog | Self::Stalled | Self::WrongProtocol)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumCount, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum GameKind {
    Computer,
    HotSeat,
    Strangers,
    Friends,
    Exam,
    Tournament,
}

/// An [`Ending`] as the log and the metrics put it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumCount, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum OutcomeLabel {
    XWins,
    OWins,
    Draw,
    Abandoned,
    Timeout,
}

impl From<Ending> for OutcomeLabel {
    fn from(ending: Ending) -> Self {
        match (ending, ending.outcome()) {
            (_, Some(Outcome::Won(Mark::X))) => Self::XWins,
            (_, Some(Outcome::Won(Mark::O))) => Self::OWins,
            (_, Some(Outcome::Draw)) => Self::Draw,
            (Ending::OutOfTime(_), None) => Self::Timeout,
            (_, None) => Self::Abandoned,
        }
    }
}

/// Totals since the hub started.
#[derive(Clone, Debug, Default)]
pub struct Stats {
    pub moves: u64,
    games: [[u64; OutcomeLabel::COUNT]; GameKind::COUNT],
    disconnects: [u64; Disconnect::COUNT],
}

impl Stats {
    pub(super) fn count_game(&mut self, end: &GameEnd) {
        self.games[end.lineup.kind() as usize][OutcomeLabel::from(end.ending) as usize] += 1;
    }

    pub fn games(&self, kind: GameKind, outcome: OutcomeLabel) -> u64 {
        self.games[kind as usize][outcome as usize]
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
pub struct Gauges {
    pub connections: usize,
    pub held_seats: usize,
    /// Players waiting for a stranger or a friend.
    pub waiting: usize,
    pub rooms: usize,
}
