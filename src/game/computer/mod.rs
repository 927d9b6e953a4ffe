//! The computer opponents, and the advice that comes from solving the game.

mod advice;
mod patterns;
mod perfect;
mod rules;
mod solver;
#[cfg(test)]
mod tests;

use fastrand::Rng;
use strum::{Display, EnumMessage, EnumString, VariantArray};

use crate::game::{Board, Square, Squares};
pub use advice::{Hint, Mistake, Motive, ReviewedMove, hint, mistake, review};
pub use solver::prepare;

/// How the computer chooses its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumMessage, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Level {
    #[strum(to_string = "random", serialize = "easy")]
    Random,
    #[strum(to_string = "rules", serialize = "medium")]
    Rules,
    Patterns,
    #[strum(to_string = "perfect", serialize = "hard")]
    Perfect,
}

impl Level {
    /// The squares that this level might take, each as likely.
    ///
    /// Chance is left to the caller, so that tests can walk every line of play.
    fn choices(self, board: Board) -> Squares {
        match self {
            Self::Random => board.free(),
            Self::Rules => rules::choices(board),
            Self::Patterns => patterns::choices(board),
            Self::Perfect => perfect::choices(board),
        }
    }
}

/// A level, with its own random number generator.
pub struct Computer {
    pub level: Level,
    pub rng: Rng,
}

impl Computer {
    /// A free square, or `None` on a full board.
    pub fn choose(&mut self, board: Board) -> Option<Square> {
        let choices: Vec<Square> = self.level.choices(board).iter().collect();
        self.rng.choice(choices)
    }
}
