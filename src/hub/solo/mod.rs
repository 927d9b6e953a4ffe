//! A solo game is one that needs only one connection: hot seat, against the computer, or each game
//! of an exam in turn.

#[cfg(test)]
mod tests;

use super::exam::Exam;
use super::game_end::{GameEnd, Lineup};
use super::players::Rematch;
use super::{GameKind, Handled, PlayerId, Sessions, Sitting, Stats};
use crate::game::computer::{self, Computer};
use crate::game::{Ending, Game, Mark, Square};
use crate::protocol::{Event, ExamReport, Name, Notice, Refusal, Role};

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

/// All that a solo game may touch besides itself: it tells its player what happens, and counts moves.
pub struct SoloContext<'a> {
    pub player: PlayerId,
    pub name: Name,
    pub sessions: &'a mut Sessions,
    pub stats: &'a mut Stats,
}

/// What comes after a game that was played out.
pub enum AfterGame {
    /// The exam's next game has begun.
    NextGame,
    /// The exam is over. With whose marks it goes into.
    Report(ExamReport, Option<Sitting>),
    Nothing,
}

impl SoloContext<'_> {
    fn tell(&mut self, event: impl Into<Event>) {
        self.sessions.tell(self.player, event);
    }
}

impl SoloGame {
    pub fn new(opponent: Opponent) -> Self {
        Self { game: Game::default(), opponent }
    }

    /// Shows the empty board, and lets the opponent move if it starts.
    pub fn begin(&mut self, cx: &mut SoloContext) {
        if let Opponent::Examiner(exam) = &self.opponent {
            cx.tell(Notice::ExamGame(exam.game_number(), exam.mark()));
        }
        self.game = Game::default();
        let names = self.lineup(cx.player).names_from(|_| cx.name.clone());
        cx.tell(Event::GameEntered { role: self.role(), names, board: self.game.board() });
        self.reply(cx);
    }

    /// Makes the player's move and the reply to it, and returns the game's end if that was all.
    pub fn play(
        &mut self,
        square: Square,
        cx: &mut SoloContext,
    ) -> Result<Option<GameEnd>, Refusal> {
        let before = self.game;
        self.place(square, cx)?;
        if let Opponent::Examiner(exam) = &mut self.opponent {
            exam.note_answer(before, square);
        }
        self.reply(cx);
        Ok(self.game.board().outcome().map(|outcome| self.end(Ending::PlayedOut(outcome), cx)))
    }

    pub fn advance(&mut self, cx: &mut SoloContext) -> AfterGame {
        let (Opponent::Examiner(exam), Some(outcome)) =
            (&mut self.opponent, self.game.board().outcome())
        else {
            return AfterGame::Nothing;
        };
        if !exam.advance(self.game, outcome) {
            return AfterGame::Report(exam.report(), exam.sitting);
        }
        self.begin(cx);
        AfterGame::NextGame
    }

    /// Ends the game, unless it has been played out.
    pub fn leave(&self, cx: &mut SoloContext) -> Option<GameEnd> {
        let board = self.game.board();
        board.outcome().is_none().then(|| self.end(Ending::Left(board.turn()), cx))
    }

    /// Takes back the player's last move, and any reply to it.
    pub fn undo(&mut self, cx: &mut SoloContext) -> Handled {
        self.game = self.game.after_only(self.moves_kept_by_undo()?);
        cx.tell(Event::TakenBack(self.game.board()));
        Ok(())
    }

    pub fn moves_kept_by_undo(&self) -> Result<usize, Refusal> {
        let moves = match self.opponent {
            Opponent::HotSeat => 1,
            Opponent::Computer(..) => 2,
            Opponent::Examiner(_) => return Err(Refusal::NotInAnExam),
        };
        self.game.board().moves_made().checked_sub(moves).ok_or(Refusal::NothingToUndo)
    }

    pub fn hint(&self, cx: &mut SoloContext) -> Handled {
        if self.is_exam() {
            return Err(Refusal::NotInAnExam);
        }
        cx.tell(Notice::Hint(computer::hint(self.game.board()).ok_or(Refusal::NotInGame)?));
        Ok(())
    }

    /// Makes the opponent's move, if one is due.
    fn reply(&mut self, cx: &mut SoloContext) {
        let board = self.game.board();
        if self.role().plays(board.turn()) || board.outcome().is_some() {
            return;
        }
        let square = match &mut self.opponent {
            Opponent::HotSeat => None,
            Opponent::Computer(computer, _) => computer.choose(board),
            Opponent::Examiner(exam) => exam.choose(board),
        };
        // Both choose only among the free squares.
        let _ = square.map(|square| self.place(square, cx));
    }

    fn place(&mut self, square: Square, cx: &mut SoloContext) -> Handled {
        let made = self.game.play(square)?;
        cx.stats.moves += 1;
        cx.tell(Event::Moved(self.role(), made));
        Ok(())
    }

    fn end(&self, ending: Ending, cx: &mut SoloContext) -> GameEnd {
        let lineup = self.lineup(cx.player);
        let names = lineup.names_from(|_| cx.name.clone());
        GameEnd::announce(lineup, names, self.game, ending, false, Vec::new(), cx.sessions)
    }

    pub fn is_exam(&self) -> bool {
        matches!(self.opponent, Opponent::Examiner(_))
    }

    pub fn game(&self) -> Game {
        self.game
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
