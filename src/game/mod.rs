//! This module has the rules of tic-tac-toe, and the computer that plays it.
//!
//! It knows nothing of players or connections, and depends on nothing else in the crate.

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
