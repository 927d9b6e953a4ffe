//! Games at one keyboard.

use std::mem;

use tracing::info;

use super::Handled;
use crate::computer::{self, Computer};
use crate::game::{Mark, Move, Score, Square};
use crate::hub::exam::Exam;
use crate::hub::solo_game::{Opponent, SoloGame};
use crate::hub::{AccountId, Hub, Place, PlayerId, Session};
use crate::protocol::{Event, ExamReport, First, Notice, Program, Refusal, Role};

impl Hub {
    pub(super) fn start_hot_seat(&mut self, id: PlayerId) -> Handled {
        self.require_no_game(id)?;
        self.start_solo_game(id, Opponent::HotSeat);
        Ok(())
    }

    pub(super) fn start_computer_game(&mut self, id: PlayerId) {
        let player = &mut self.players[id];
        let computer = Computer { level: player.settings.level, dice: player.dice.fork() };
        let mark = match player.settings.first {
            First::Me => Mark::O,
            First::Computer => Mark::X,
        };
        self.start_solo_game(id, Opponent::Computer(computer, mark));
    }

    pub(super) fn start_exam(&mut self, id: PlayerId) -> Handled {
        self.require_no_game(id)?;
        self.players.tell(id, Notice::ExamBegun);
        let proved = self.players.session(id).and_then(Session::proved_account);
        let account = self.players[id].account.filter(|&account| proved == Some(account));
        let student = account.and_then(|account| self.records.begin_exam(account));
        self.start_solo_game(id, Opponent::Examiner(Box::new(Exam::new(student))));
        Ok(())
    }

    fn start_solo_game(&mut self, id: PlayerId, opponent: Opponent) {
        self.leave(id);
        self.players.set_place(id, Place::Solo(Box::new(SoloGame::new(opponent))));
        self.players.restart_idle_time(id);
        self.begin_solo_game(id);
    }

    fn begin_solo_game(&mut self, id: PlayerId) {
        if let Some(exam) = self.players[id].solo_game().and_then(SoloGame::exam) {
            self.players.tell(id, Notice::ExamGame(exam.game_number(), exam.mark()));
        }
        self.show_game(id);
        self.advance_solo_game(id, None);
    }

    pub(super) fn play_solo(&mut self, id: PlayerId, square: Square) -> Handled {
        let made = self.players[id].solo_game_mut().ok_or(Refusal::NotInGame)?.play(square)?;
        self.advance_solo_game(id, Some(made));
        Ok(())
    }

    /// Tells of the player's move and of the reply, and ends a game that is over.
    fn advance_solo_game(&mut self, id: PlayerId, own_move: Option<Move>) {
        let Some(solo) = self.players[id].solo_game_mut() else { return };
        let reply = solo.reply();
        let (role, is_exam) = (solo.role(), solo.exam().is_some());
        let is_over = solo.game().board().outcome().is_some();
        for made in own_move.into_iter().chain(reply) {
            self.stats.moves += 1;
            self.players.tell(id, Event::Moved(role, made));
        }

        if is_over && is_exam && !self.is_draining {
            self.advance_exam(id);
        } else if is_over {
            self.leave(id);
            let can_go_on = self.config.program == Program::Server && !self.is_draining;
            let has_had_one = &mut self.players[id].has_finished_computer_game;
            if can_go_on && role != Role::HotSeat && !mem::replace(has_had_one, true) {
                self.players.tell(id, Notice::FirstComputerGameOver);
            }
        }
    }

    fn advance_exam(&mut self, id: PlayerId) {
        let Place::Solo(mut solo) = self.players.set_place(id, Place::Menu) else { return };
        let end = solo.end(id, &mut self.players);
        self.end_game(&end);
        if let Some(report) = solo.advance_exam() {
            self.report_exam(id, report, solo.exam().and_then(|exam| exam.student));
        } else {
            self.players.set_place(id, Place::Solo(solo));
            self.begin_solo_game(id);
        }
    }

    fn report_exam(&mut self, id: PlayerId, report: ExamReport, student: Option<AccountId>) {
        let (name, player) = (self.players.name(id), &mut self.players[id]);
        player.last_game = report.shortest_loss.map(|(_, game)| game).or(player.last_game);
        let Score { won, drawn, lost } = report.score;
        info!(player = %name, won, drawn, lost, mistakes = report.mistakes, "exam over");
        self.records.add_exam(name, report, self.deadlines.today());
        self.players.tell(id, Event::ExamOver(report));
        if self.records.accounts().have_a_class() {
            let today = self.deadlines.today();
            let marked = student.and_then(|student| self.records.mark_exam(student, report, today));
            self.players.tell(id, Notice::ExamMarked(marked));
        }
    }

    pub(super) fn undo(&mut self, id: PlayerId) -> Handled {
        if self.running_room(id).is_some() {
            return Err(Refusal::NoUndo);
        }
        let board = self.players[id].solo_game_mut().ok_or(Refusal::NothingToUndo)?.undo()?;
        self.players.tell(id, Event::TakenBack(board));
        Ok(())
    }

    pub(super) fn hint(&mut self, id: PlayerId) -> Handled {
        let hint = match self.players[id].solo_game() {
            Some(solo) if solo.exam().is_some() => return Err(Refusal::NotInAnExam),
            Some(solo) => computer::hint(solo.game().board()),
            None if self.is_playing(id) => return Err(Refusal::NoHints),
            None => None,
        };
        self.players.tell(id, Notice::Hint(hint.ok_or(Refusal::NotInGame)?));
        Ok(())
    }
}
