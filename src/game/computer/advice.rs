//! Hints during a game, and the review after it.

use super::{perfect, solver};
use crate::game::{Board, Game, Mark, Square, Squares, Threat, Verdict};

/// The best move, and what it leads to under best play.
#[derive(Clone, Copy, Debug)]
pub struct Hint {
    pub square: Square,
    pub verdict: Verdict,
    pub motive: Option<Motive>,
}

/// Why a move is good, in terms of lines on the board.
#[derive(Clone, Copy, Debug)]
pub enum Motive {
    Completes(Squares),
    Blocks(Squares),
    Forks(Squares, Squares),
}

#[derive(Clone, Copy, Debug)]
pub struct ReviewedMove {
    pub mark: Mark,
    pub square: Square,
    pub mistake: Option<Mistake>,
}

/// A move that changed the result under best play.
#[derive(Clone, Copy, Debug)]
pub struct Mistake {
    pub before: Verdict,
    pub after: Verdict,
    /// Every square that would have kept the result.
    pub better: Squares,
}

/// Advice for the side to move, or `None` if the game is over.
pub fn hint(board: Board) -> Option<Hint> {
    if board.outcome().is_some() {
        return None;
    }
    let square = perfect::choices(board).first()?;
    Some(Hint { square, verdict: verdict_after(board, square), motive: motive(board, square) })
}

pub fn review(game: &Game) -> Vec<ReviewedMove> {
    let mut board = Board::default();
    let judge = |square| {
        let reviewed = ReviewedMove { mark: board.turn(), square, mistake: mistake(board, square) };
        board = board.after(square);
        reviewed
    };
    game.moves().map(judge).collect()
}

fn verdict_after(board: Board, square: Square) -> Verdict {
    solver::prospect(board.after(square), board.turn()).verdict
}

fn motive(board: Board, square: Square) -> Option<Motive> {
    let mover = board.turn();
    let through_square = |board: Board, mark| {
        let lines = board.threats(mark).map(|Threat { line, .. }| line);
        lines.filter(move |line| line.contains(square))
    };
    if let Some(line) = through_square(board, mover).next() {
        return Some(Motive::Completes(line));
    }
    if let Some(line) = through_square(board, mover.other()).next() {
        return Some(Motive::Blocks(line));
    }
    let mut made = through_square(board.after(square), mover);
    Some(Motive::Forks(made.next()?, made.next()?))
}

/// What is wrong with a move, if it makes the result under best play worse.
pub fn mistake(board: Board, square: Square) -> Option<Mistake> {
    let before = solver::prospect(board, board.turn()).verdict;
    let after = verdict_after(board, square);
    let keeps_result = |&other: &Square| verdict_after(board, other) == before;
    (after < before).then(|| Mistake {
        before,
        after,
        better: board.free().iter().filter(keeps_result).collect(),
    })
}
