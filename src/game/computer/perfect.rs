//! The `perfect` level: win now if possible, else set the best safe trap.

use super::solver;
use crate::game::{Board, Squares};

pub fn choices(board: Board) -> Squares {
    let wins: Squares = board.threats(board.turn()).map(|threat| threat.square).collect();
    if wins.is_empty() { best_traps(board) } else { wins }
}

fn best_traps(board: Board) -> Squares {
    let best = solver::prospect(board, board.turn());
    let keeps_best = |&square: &_| solver::prospect(board.after(square), board.turn()) == best;
    board.free().iter().filter(keeps_best).collect()
}
