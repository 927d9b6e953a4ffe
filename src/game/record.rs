//! A [`Game`] is a board together with the moves that led to it. Playing a square here is what
//! makes a move legal or not.

use std::fmt;

use super::{Board, Mark, Square};

/// The square is taken, or the game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unplayable;

/// A move that was made, and the position after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub mark: Mark,
    pub square: Square,
    pub board: Board,
}

/// A game, running or finished, that only legal moves can change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Game {
    board: Board,
    /// The squares' numbers, and then zeros.
    moves: [u8; 9],
}

impl Game {
    pub fn board(&self) -> Board {
        self.board
    }

    pub fn moves(&self) -> impl Iterator<Item = Square> {
        self.moves.into_iter().map_while(Square::new)
    }

    /// This game as it stood after its first `moves`.
    pub fn after_only(mut self, moves: usize) -> Self {
        self.moves.iter_mut().skip(moves).for_each(|later| *later = 0);
        Self { board: self.moves().fold(Board::default(), Board::after), ..self }
    }

    /// Makes a move for the side whose turn it is.
    pub fn play(&mut self, square: Square) -> Result<Move, Unplayable> {
        if !self.board.free().contains(square) || self.board.outcome().is_some() {
            return Err(Unplayable);
        }
        let mark = self.board.turn();
        self.moves[self.board.moves_made()] = square.number();
        self.board = self.board.after(square);
        Ok(Move { mark, square, board: self.board })
    }
}

/// The squares in the order played: `1 4 2 5 3`.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (square, index) in self.moves().zip(0..) {
            write!(f, "{}{square}", if index == 0 { "" } else { " " })?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Score;

    /// Offers all nine squares at every step, so `play` alone decides what is legal.
    fn count_games(game: Game, for_x: &mut Score) {
        if let Some(outcome) = game.board().outcome() {
            for_x.record(outcome.verdict_for(Mark::X));
        }
        for square in Square::all() {
            let mut next = game;
            if next.play(square).is_ok() {
                count_games(next, for_x);
            }
        }
    }

    #[test]
    fn game_counts_match_the_known_figures() {
        let mut for_x = Score::default();
        count_games(Game::default(), &mut for_x);
        assert_eq!((for_x.won, for_x.lost, for_x.drawn), (131_184, 77_904, 46_080));
    }
}
