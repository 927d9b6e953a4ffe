//! The rules of tic-tac-toe. Depends on nothing else in the crate.

mod board;
pub mod computer;
mod mark;
mod outcome;
mod record;
mod square;

pub use board::{Board, Threat};
pub use mark::{ByMark, Mark};
pub use outcome::{Ending, Outcome, Score, Verdict};
pub use record::{Game, Move, Unplayable};
pub use square::{Square, Squares};
