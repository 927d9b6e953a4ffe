//! Starting a game at one keyboard, handing it a player's lines, and noting how it went.

use tracing::info;

use crate::game::{Mark, Score, Square};
use crate::hub::exam::Exam;
use crate::hub::solo::{AfterGame, Opponent, SoloGame};
use crate::hub::{GameKind, Handled, Hub, Place, PlayerId, Sitting};
use crate::protocol::{Event, ExamReport, First, Notice, Program, Refusal};

impl Hub {
    pub(super) fn start_hot_seat(&mut self, id: PlayerId) -> Handled {
        self.require_no_game(id)?;
        self.start_solo_game(id, Opponent::HotSeat);
        Ok(())
    }

    pub(super) fn start_computer_game(&mut self, id: PlayerId) {
        let player = self.players.get_mut(id);
        let mark = match player.settings().first {
            First::Me => Mark::O,
            First::Computer => Mark::X,
        };
        let computer = player.new_computer();
        self.start_solo_game(id, Opponent::Computer(computer, mark));
    }

    pub(super) fn start_exam(&mut self, id: PlayerId) -> Handled {
        self.require_no_game(id)?;
        self.sessions.tell(id, Notice::ExamBegun);
        let sitting = self.begin_sitting(id);
        self.start_solo_game(id, Opponent::Examiner(Box::new(Exam::new(sitting))));
        Ok(())
    }

    fn start_solo_game(&mut self, id: PlayerId, opponent: Opponent) {
        self.move_to(id, Place::Solo(Box::new(SoloGame::new(opponent))));
        self.sessions.restart_idle_time(id);
        self.update_solo_game(id, SoloGame::begin);
    }

    pub(super) fn play_solo(&mut self, id: PlayerId, square: Square) -> Handled {
        let played = self.update_solo_game(id, |solo, cx| solo.play(square, cx));
        let Some(end) = played.ok_or(Refusal::NotInGame)?? else { return Ok(()) };
        self.end_game(&end);
        if self.is_draining {
            self.leave(id);
            return Ok(());
        }
        match self.update_solo_game(id, SoloGame::advance) {
            Some(AfterGame::NextGame) => return Ok(()),
            Some(AfterGame::Report(report, sitting)) => self.report_exam(id, report, sitting),
            Some(AfterGame::Nothing) | None => {}
        }
        self.leave(id);
        if end.lineup.kind() == GameKind::Computer
            && self.config.program == Program::Server
            && self.players.get_mut(id).finish_computer_game()
        {
            self.sessions.tell(id, Notice::FirstComputerGameOver);
        }
        Ok(())
    }

    fn report_exam(&mut self, id: PlayerId, report: ExamReport, sitting: Option<Sitting>) {
        if let Some((_, game)) = report.shortest_loss {
            self.players.get_mut(id).keep_for_review(game);
        }
        let (name, wall_time) = (self.players.name(id), self.deadlines.wall_time());
        let Score { won, drawn, lost } = report.score;
        info!(player = %name, won, drawn, lost, mistakes = report.mistakes, "exam over");
        self.records.add_exam(name, report, wall_time);
        self.sessions.tell(id, Event::ExamOver(report));
        self.mark_sitting(id, sitting, report);
    }

    pub(super) fn undo(&mut self, id: PlayerId) -> Handled {
        let otherwise =
            if self.running_room(id).is_some() { Refusal::NoUndo } else { Refusal::NothingToUndo };
        self.update_solo_game(id, SoloGame::undo).ok_or(otherwise)?
    }

    pub(super) fn hint(&mut self, id: PlayerId) -> Handled {
        let otherwise =
            if self.running_room(id).is_some() { Refusal::NoHints } else { Refusal::NotInGame };
        self.update_solo_game(id, |solo, cx| solo.hint(cx)).ok_or(otherwise)?
    }
}
