//! A game at one keyboard: hot seat, or against the computer.

use super::PlayerId;
use super::game_end::Lineup;
use crate::computer::Computer;
use crate::game::{Board, Ending, Game, Mark, Move, Square, Unplayable};
use crate::protocol::Role;

pub struct Table {
    game: Game,
    /// The computer and its mark. A hot seat has none.
    computer: Option<(Computer, Mark)>,
}

impl Table {
    pub fn new(computer: Option<(Computer, Mark)>) -> Self {
        Self { game: Game::default(), computer }
    }

    /// Makes the player's move. [`Table::reply`] comes next.
    pub fn play(&mut self, square: Square) -> Result<Move, Unplayable> {
        self.game.play(square)
    }

    /// Makes the computer's move, if one is due.
    pub fn reply(&mut self) -> Option<Move> {
        let board = self.game.board();
        let (computer, mark) = self.computer.as_mut()?;
        if board.turn() != *mark || board.outcome().is_some() {
            return None;
        }
        self.game.play(computer.choose(board)?).ok()
    }

    /// Takes back the player's last move and any reply to it, and returns the position.
    pub fn undo(&mut self) -> Option<Board> {
        let moves = if self.computer.is_some() { 2 } else { 1 };
        self.game = self.game.after_only(self.game.board().moves_made().checked_sub(moves)?);
        Some(self.game.board())
    }

    pub fn game(&self) -> Game {
        self.game
    }

    /// How the game ends if the player gets up now.
    pub fn ending(&self) -> Ending {
        let board = self.game.board();
        board.outcome().map_or(Ending::Left(board.turn()), Ending::PlayedOut)
    }

    pub fn role(&self) -> Role {
        self.computer
            .as_ref()
            .map_or(Role::HotSeat, |(_, mark)| Role::AgainstComputer(mark.other()))
    }

    pub fn lineup(&self, player: PlayerId) -> Lineup {
        Lineup::Solo(
            player,
            self.role(),
            self.computer.as_ref().map(|(computer, _)| computer.level),
        )
    }
}
