//! A game at one keyboard: hot seat, or against the computer.

use super::player::Profile;
use super::{GameKind, moves};
use crate::computer::Computer;
use crate::game::{Board, Game, Mark, Outcome, Square};
use crate::protocol::{Answer, Drawing, Message, Refusal, Screen};

pub struct Table {
    game: Game,
    computer: Option<(Mark, Computer)>,
}

impl Table {
    pub fn hot_seat() -> Self {
        Self { game: Game::default(), computer: None }
    }

    pub fn against(mark: Mark, computer: Computer) -> Self {
        Self { game: Game::default(), computer: Some((mark, computer)) }
    }

    pub fn board(&self) -> Board {
        self.game.board()
    }

    pub fn kind(&self) -> GameKind {
        match self.computer {
            Some(_) => GameKind::Computer,
            None => GameKind::HotSeat,
        }
    }

    /// Makes the move that the player typed. [`Table::advance`] comes next.
    pub fn play(&mut self, answer: Answer) -> Result<Square, Refusal> {
        moves::play(&mut self.game, answer)
    }

    /// Lets the computer move if it is due, then shows how the game stands.
    pub fn advance(&mut self, profile: &mut Profile, screen: &mut Screen) -> Option<Outcome> {
        let before = Drawing::new(self.board(), profile.settings);
        if let Some(square) = self.computer_move() {
            screen.say(&Message::ComputerPlays { before, square });
        }
        screen.say(&Message::Board(Drawing::new(self.board(), profile.settings)));

        let outcome = self.board().outcome()?;
        let computer = self.computer.as_ref().map(|&(mark, _)| mark);
        screen.say(&Message::GameOver { outcome, computer });
        profile.record(self.game, outcome, computer.map(Mark::other));
        Some(outcome)
    }

    fn computer_move(&mut self) -> Option<Square> {
        let board = self.board();
        let (mark, computer) = self.computer.as_mut()?;
        if board.turn() != *mark || board.outcome().is_some() {
            return None;
        }
        let square = computer.choose(board)?;
        self.game.play(square).ok().map(|()| square)
    }
}
