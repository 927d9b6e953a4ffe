//! A game at one keyboard: hot seat, against the computer, or one of an exam's.

use super::exam::Exam;
use super::game_end::{GameEnd, Lineup};
use super::players::Rematch;
use super::{GameKind, PlayerId, Players};
use crate::computer::Computer;
use crate::game::{Board, Ending, Game, Mark, Move, Square, Unplayable};
use crate::protocol::{ExamReport, Refusal, Role};

pub struct SoloGame {
    game: Game,
    opponent: Opponent,
}

pub enum Opponent {
    HotSeat,
    /// With its mark.
    Computer(Computer, Mark),
    Examiner(Box<Exam>),
}

impl SoloGame {
    pub fn new(opponent: Opponent) -> Self {
        Self { game: Game::default(), opponent }
    }

    /// Makes the player's move. [`SoloGame::reply`] comes next.
    pub fn play(&mut self, square: Square) -> Result<Move, Unplayable> {
        let before = self.game.board();
        let made = self.game.play(square)?;
        if let Opponent::Examiner(exam) = &mut self.opponent {
            exam.note_answer(before, square);
        }
        Ok(made)
    }

    /// Makes the opponent's move, if one is due.
    pub fn reply(&mut self) -> Option<Move> {
        let board = self.game.board();
        if self.role().plays(board.turn()) || board.outcome().is_some() {
            return None;
        }
        let square = match &mut self.opponent {
            Opponent::HotSeat => None,
            Opponent::Computer(computer, _) => computer.choose(board),
            Opponent::Examiner(exam) => exam.choose(board),
        };
        self.game.play(square?).ok()
    }

    /// Takes back the player's last move and any reply to it, and returns the position.
    pub fn undo(&mut self) -> Result<Board, Refusal> {
        self.game = self.game.after_only(self.moves_kept_by_undo()?);
        Ok(self.game.board())
    }

    pub fn moves_kept_by_undo(&self) -> Result<usize, Refusal> {
        let moves = match self.opponent {
            Opponent::HotSeat => 1,
            Opponent::Computer(..) => 2,
            Opponent::Examiner(_) => return Err(Refusal::NotInAnExam),
        };
        self.game.board().moves_made().checked_sub(moves).ok_or(Refusal::NothingToUndo)
    }

    /// After an exam's game: sets up the next one, or else returns the report.
    pub fn advance_exam(&mut self) -> Option<ExamReport> {
        let Opponent::Examiner(exam) = &mut self.opponent else { return None };
        if exam.advance(self.game, self.game.board().outcome()?) {
            self.game = Game::default();
            return None;
        }
        Some(exam.report())
    }

    pub fn exam(&self) -> Option<&Exam> {
        if let Opponent::Examiner(exam) = &self.opponent { Some(exam) } else { None }
    }

    pub fn game(&self) -> Game {
        self.game
    }

    /// Ends the game as it stands: if it is not over, the player has left it.
    pub fn end(&self, player: PlayerId, players: &mut Players) -> GameEnd {
        let board = self.game.board();
        let ending = board.outcome().map_or(Ending::Left(board.turn()), Ending::PlayedOut);
        GameEnd::announce(self.lineup(player), self.game, ending, false, Vec::new(), players)
    }

    pub fn rematch(&self) -> Rematch {
        match self.opponent {
            Opponent::HotSeat => Rematch::HotSeat,
            Opponent::Computer(..) => Rematch::Computer,
            Opponent::Examiner(_) => Rematch::Exam,
        }
    }

    pub fn role(&self) -> Role {
        match &self.opponent {
            Opponent::HotSeat => Role::HotSeat,
            Opponent::Computer(_, mark) => Role::AgainstComputer(mark.other()),
            Opponent::Examiner(exam) => Role::AgainstComputer(exam.mark()),
        }
    }

    pub fn lineup(&self, player: PlayerId) -> Lineup {
        let (kind, computer_level) = match &self.opponent {
            Opponent::HotSeat => (GameKind::HotSeat, None),
            Opponent::Computer(computer, _) => (GameKind::Computer, Some(computer.level)),
            Opponent::Examiner(_) => (GameKind::Exam, None),
        };
        Lineup::Solo { kind, player, role: self.role(), computer_level }
    }
}
