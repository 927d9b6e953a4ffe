//! What each event does to the view.
//!
//! No `match` here has a catch-all arm, so the compiler asks about every new event.

use std::mem;
use std::sync::Arc;
use std::time::Instant;

use super::{GameView, View};
use crate::game::Ending;
use crate::protocol::{Attendance, Event, Notice, Role, Situation, Standings, Status};

impl View {
    pub fn follow(&mut self, event: &Event) {
        self.turn.take_if(|_| event.ends_turn());
        match event {
            Event::Turn(turn) => self.turn = Some(*turn),
            Event::Notice(notice) => self.follow_notice(notice),
            Event::Settings(settings) => self.settings = *settings,
            Event::Situation(situation) => self.follow_situation(situation),
            Event::Status(status) => self.follow_status(status),
            Event::Standings { standings, is_aside: false, .. } => self.follow_standings(standings),
            // An exam's report matters more than the last of its hundreds of games.
            Event::Menu | Event::ExamOver(_) => self.move_on(),

            &Event::GameEntered { role, ref names, board } => {
                self.move_on();
                let exam_number = self.next_exam_game.take();
                let has_level = matches!(role, Role::AgainstComputer(_)) && exam_number.is_none();
                self.game = Some(GameView {
                    role,
                    names: names.clone(),
                    board,
                    last_move: None,
                    hint: None,
                    ending: board.outcome().map(Ending::PlayedOut),
                    cause: None,
                    exam_number,
                    level: has_level.then_some(self.settings.level),
                    tally: None,
                });
            }
            &Event::Moved(_, made) => self.change_game(|game| {
                (game.board, game.last_move, game.hint) = (made.board, Some(made), None);
            }),
            &Event::TakenBack(board) => self.change_game(|game| {
                (game.board, game.last_move, game.hint) = (board, None, None);
            }),
            &Event::GameOver { role, ending: Ending::Left(mark), .. } if role.plays(mark) => {
                self.game = None;
            }
            &Event::GameOver { ending, is_void, .. } => self.change_game(|game| {
                (game.ending, game.cause) = (Some(ending.unless_void(is_void)), Some(ending));
                game.hint = None;
            }),

            // These are only words, or say again what the view has.
            Event::Board(_)
            | Event::Chat { .. }
            | Event::Closed(_)
            | Event::Format(_)
            | Event::Games { .. }
            | Event::GameSaved(_)
            | Event::Held
            | Event::Help { .. }
            | Event::History(_)
            | Event::Key { .. }
            | Event::Refused(_)
            | Event::ResumeCode(_)
            | Event::Standings { is_aside: true, .. }
            | Event::Top { .. }
            | Event::WantsRematch(_) => {}
        }
    }

    /// Says when the latest [`Situation`] was true, so that its clock can run on from then.
    pub fn set_clock(&mut self, now: Instant) {
        self.deadline = self.situation.room.as_ref().and_then(|room| Some(now + room.time_left?));
    }

    fn follow_notice(&mut self, notice: &Notice) {
        match notice {
            Notice::Hint(hint) => {
                self.change_game(|game| game.hint = Some(hint.square));
                self.caption = Some(Box::new(notice.clone()));
            }
            Notice::FinishWithin(_)
            | Notice::SeatHeld(..)
            | Notice::TournamentWaits { .. }
            | Notice::WaitingAtMost(_) => self.caption = Some(Box::new(notice.clone())),
            Notice::TournamentCancelled(_) => {
                (self.caption, self.standings) = (Some(Box::new(notice.clone())), None);
            }
            Notice::Announcement(words) => {
                let count = self.announcement.as_ref().map_or(0, |&(_, count)| count);
                self.announcement = Some((Arc::clone(words), count.wrapping_add(1)));
            }
            // A page that is away gets no situation, and the room may close before she is back.
            Notice::Tally { tally, .. } => {
                self.change_game(|game| game.tally = Some(tally.clone()));
            }
            Notice::Review(moves) => self.review.clone_from(moves),
            Notice::ExamGame(number, _) => self.next_exam_game = Some(*number),
            Notice::Entered(_) | Notice::LoggedOut(_) => self.move_on(),

            // These are only words, or the situation that follows has their news.
            Notice::Welcome(..)
            | Notice::WelcomeBack(..)
            | Notice::NotTheirSshKey(..)
            | Notice::CouldUseScreen
            | Notice::Replaced
            | Notice::LoggedInElsewhere
            | Notice::AwayTooLong
            | Notice::NameTaken { .. }
            | Notice::ShuttingDown
            | Notice::Blocked(..)
            | Notice::Setting(..)
            | Notice::FormatIs(..)
            | Notice::Score { .. }
            | Notice::Renamed(..)
            | Notice::GameLeft
            | Notice::FirstComputerGameOver
            | Notice::NobodyCame
            | Notice::SomeoneWaits
            | Notice::RoomOpened(..)
            | Notice::CouldResume
            | Notice::SshInvitation(..)
            | Notice::WebInvitation(..)
            | Notice::Paired { .. }
            | Notice::TimePerMove(..)
            | Notice::CouldTakeName(..)
            | Notice::NowCalled { .. }
            | Notice::CouldSay
            | Notice::TimeLeft(..)
            | Notice::MovedOn(_)
            | Notice::FriendWaits { .. }
            | Notice::Returned(..)
            | Notice::SshKeyKept(..)
            | Notice::CouldKeepSshKey(..)
            | Notice::Unregistered(..)
            | Notice::CouldRegister
            | Notice::AllTime(..)
            | Notice::ExamBegun
            | Notice::ExamCounts(..)
            | Notice::ExamMarked(..)
            | Notice::TournamentOpened(..)
            | Notice::EntrantCame { .. }
            | Notice::EntrantLeft { .. }
            | Notice::EntrantRemoved { .. }
            | Notice::TournamentBegun { .. }
            | Notice::Withdrawn(..) => {}
        }
    }

    fn follow_situation(&mut self, situation: &Arc<Situation>) {
        // What the player saw before must not pass for what they now watch.
        if situation.watched.is_some() && situation.watched != self.situation.watched {
            self.game.take_if(|_| situation.room.is_none());
            self.standings.take_if(|_| !self.are_standings_new);
            self.caption.take_if(|notice| matches!(**notice, Notice::TournamentCancelled(_)));
        }
        self.situation.clone_from(situation);
        self.change_game(|game| {
            if let Some(room) = &situation.room {
                (game.names, game.last_move) = (room.players.clone(), room.last_move);
                game.tally = room.tournament.is_none().then(|| room.tally.clone());
                // A watcher can come after the end of a game.
                (game.ending, game.cause) = (room.ending, room.ending);
            } else if let Some((mark, name)) = game.role.mark().zip(situation.name.clone()) {
                game.names[mark] = name;
            }
        });
    }

    fn follow_status(&mut self, status: &Status) {
        let is_in_room = self.is_in_room();
        self.game.take_if(|game| match status {
            Status::YourMove(_) | Status::AwaitingMove(..) | Status::AwaitingRematch(_) => false,
            Status::Watching | Status::Menu | Status::Pause | Status::AwaitingTournament(_) => {
                game.ending.is_none() && !is_in_room
            }
            Status::AwaitingStranger | Status::AwaitingFriend { .. } | Status::Hosting(_) => true,
        });

        let old = mem::replace(&mut self.status, status.clone());
        let has_moved = old != *status && !(old.is_playing() && status.is_playing());
        self.scene += u64::from(has_moved);
        if !mem::take(&mut self.are_standings_new) && has_moved {
            self.standings = None;
        }
        if self.caption.as_deref().is_some_and(|notice| !self.is_still_true(notice)) {
            self.caption = None;
        }
    }

    fn is_still_true(&self, notice: &Notice) -> bool {
        let is_away = |&(_, attendance): &(_, _)| attendance == Attendance::Away;
        match notice {
            Notice::Hint(_) => self.game().is_some_and(|game| game.hint.is_some()),
            Notice::FinishWithin(_) => self.is_playing(),
            Notice::SeatHeld(..) => {
                self.situation.room.as_ref().is_some_and(|room| room.are_away.x || room.are_away.o)
            }
            Notice::TournamentWaits { .. } => {
                self.standings().is_some_and(|it| !it.is_over && it.rows.iter().any(is_away))
            }
            Notice::TournamentCancelled(_) => {
                self.situation.watched.is_some() && self.standings.is_none()
            }
            Notice::WaitingAtMost(_) => self.status == Status::AwaitingStranger,
            _ => false,
        }
    }

    /// A game that the player is in keeps its place.
    fn follow_standings(&mut self, standings: &Arc<Standings>) {
        if !self.is_playing() || self.running_board().is_none() {
            self.scene += u64::from(self.standings.is_none());
            (self.standings, self.are_standings_new) = (Some(Arc::clone(standings)), true);
        }
    }

    /// Puts away any finished game, and any standings.
    fn move_on(&mut self) {
        self.game.take_if(|game| game.ending.is_some());
        self.standings = None;
        self.review.clear();
        self.scene += 1;
    }

    fn change_game(&mut self, change: impl FnOnce(&mut GameView)) {
        if let Some(game) = &mut self.game {
            change(game);
        }
    }
}
