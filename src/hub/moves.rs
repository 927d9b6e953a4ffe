//! How a typed answer becomes a move, at a table and in a room alike.

use crate::game::{Game, Square, Unplayable};
use crate::protocol::{Answer, Refusal};

/// Plays the square that `answer` names, for the side to move.
pub fn play(game: &mut Game, answer: Answer) -> Result<Square, Refusal> {
    let square = answer.square().ok_or(Refusal::NotASquare)?;
    game.play(square).map_err(|Unplayable| Refusal::SquareTaken)?;
    Ok(square)
}
