//! How games end, and the count of them.

use super::Mark;

/// How a game ended, played out or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    PlayedOut(Outcome),
    Resigned(Mark),
    Left(Mark),
    OutOfTime(Mark),
    /// Ended by the server.
    Stopped,
}

impl Ending {
    /// The result for the scores, which a game that was cut short does not have.
    pub fn outcome(self) -> Option<Outcome> {
        match self {
            Self::PlayedOut(outcome) => Some(outcome),
            Self::Resigned(loser) => Some(Outcome::Won(loser.other())),
            Self::Left(_) | Self::OutOfTime(_) | Self::Stopped => None,
        }
    }

    /// Who won, if the game counts.
    pub fn winner(self) -> Option<Mark> {
        match self {
            Self::Left(loser) | Self::OutOfTime(loser) => Some(loser.other()),
            _ => self.outcome()?.winner(),
        }
    }

    /// The result for records and standings, if the game counts.
    pub fn awarded(self) -> Outcome {
        self.winner().map_or(Outcome::Draw, Outcome::Won)
    }

    /// The word for it in the log and in records, if the game counts.
    pub fn reason(self) -> &'static str {
        match self {
            Self::PlayedOut(Outcome::Won(_)) => "line",
            Self::PlayedOut(Outcome::Draw) => "draw",
            Self::Resigned(_) => "resigned",
            Self::Left(_) => "left",
            Self::OutOfTime(_) => "timeout",
            Self::Stopped => "void",
        }
    }

    /// This, or if the game is void, an ending with no winner and `void` for its reason.
    pub fn unless_void(self, is_void: bool) -> Self {
        if is_void { Self::Stopped } else { self }
    }
}

/// The result of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won(Mark),
    Draw,
}

impl Outcome {
    pub fn winner(self) -> Option<Mark> {
        match self {
            Self::Won(winner) => Some(winner),
            Self::Draw => None,
        }
    }

    pub fn verdict_for(self, mark: Mark) -> Verdict {
        match self {
            Self::Won(winner) if winner == mark => Verdict::Win,
            Self::Won(_) => Verdict::Loss,
            Self::Draw => Verdict::Draw,
        }
    }
}

/// An outcome as one side sees it, ordered from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Loss,
    Draw,
    Win,
}

/// Finished games as one side sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

impl Score {
    /// The same games as the other side sees them.
    pub fn reversed(self) -> Self {
        Self { won: self.lost, lost: self.won, ..self }
    }

    pub fn games(self) -> u64 {
        [self.won, self.drawn, self.lost].into_iter().map(u64::from).sum()
    }

    pub fn record(&mut self, verdict: Verdict) {
        let count = match verdict {
            Verdict::Win => &mut self.won,
            Verdict::Draw => &mut self.drawn,
            Verdict::Loss => &mut self.lost,
        };
        *count = count.saturating_add(1);
    }
}
