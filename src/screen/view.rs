//! All that the screen shows, kept up to date by events.

use std::time::{Duration, Instant};

use super::choices::Menu;
use super::pane::Pane;
use crate::game::{Board, ByMark, Ending, Mark, Move, Square};
use crate::protocol::{
    Event, Name, Notice, Program, ResumeCode, Role, RoomState, Settings, Status, Switch,
};

pub struct View {
    pub program: Program,
    pub settings: Settings,
    /// The local program gives its player none.
    pub own_name: Option<Name>,
    pub resume_code: Option<ResumeCode>,
    pub status: Status,
    /// A game stays after its end, until the player moves on.
    pub game: Option<Game>,
    pub room: Option<Box<RoomState>>,
    /// The room for the status that comes next. A status with none before it is outside a room.
    next_room: Option<Box<RoomState>>,
    deadline: Option<Instant>,
    /// The number of the exam game that is about to begin.
    next_exam_game: Option<u64>,
    /// Someone is waiting for this player to accept a rematch.
    pub is_invited: bool,
    pub pane: Pane,

    pub menu: Menu,
    /// Which choice Enter would take. Nothing has it after a game, so that a stray Enter is safe.
    pub focus: Option<usize>,
    /// Which square Enter would play.
    pub cursor: Option<Square>,
    /// The mouse is the terminal's own for now, so that text can be selected.
    pub is_selecting: bool,
    /// The window shows no board or menu, so no key may act on one.
    pub is_too_small: bool,
}

pub struct Game {
    pub role: Role,
    pub names: ByMark<Name>,
    pub board: Board,
    pub last_move: Option<Move>,
    /// A game that counts for nobody has [`Ending::Stopped`].
    pub ending: Option<Ending>,
    pub exam_number: Option<u64>,
}

impl View {
    pub fn new(program: Program) -> Self {
        Self {
            program,
            settings: Settings::default(),
            own_name: None,
            resume_code: None,
            status: Status::Menu,
            game: None,
            room: None,
            next_room: None,
            deadline: None,
            next_exam_game: None,
            is_invited: false,
            pane: Pane::default(),
            menu: Menu::Main,
            focus: Some(0),
            cursor: None,
            is_selecting: false,
            is_too_small: false,
        }
    }

    /// Takes in what `event` changes. Its words are for [`super::messages`].
    pub fn follow(&mut self, event: &Event, now: Instant) {
        match (event, &mut self.game) {
            (Event::Settings(settings), _) => self.settings = *settings,
            (Event::Room(room), _) => self.next_room = Some(room.clone()),
            (Event::Status(status), _) => self.follow_status(status, now),
            (Event::Notice(notice), _) => self.follow_notice(notice),
            (Event::Key { name, .. }, _) => self.own_name = Some(name.clone()),
            (Event::ResumeCode(code), _) => self.resume_code = Some(*code),
            (Event::WantsRematch(_), _) => self.is_invited = true,
            (Event::Menu, _) => self.open(Menu::Main),
            (Event::Games { running, .. }, _) if matches!(self.menu, Menu::Games(_)) => {
                self.open(Menu::Games(running.clone()));
            }

            (&Event::GameEntered { role, ref names, board }, _) => {
                let (names, ending) = (names.clone(), board.outcome().map(Ending::PlayedOut));
                let exam_number = self.next_exam_game.take();
                self.game = Some(Game { role, names, board, last_move: None, ending, exam_number });
                (self.menu, self.is_invited) = (Menu::Main, false);
                (self.focus, self.cursor) = (None, None);
            }
            (&Event::Moved(_, made), Some(game)) => {
                (game.board, game.last_move, self.cursor) = (made.board, Some(made), None);
            }
            (&Event::TakenBack(board), Some(game)) => (game.board, game.last_move) = (board, None),
            (&Event::GameOver { role, ending: Ending::Left(mark), .. }, _) if role.plays(mark) => {
                self.game = None;
            }
            (&Event::GameOver { ending, is_void, .. }, Some(game)) => {
                (game.ending, self.cursor) = (Some(ending.unless_void(is_void)), None);
            }
            // The report matters more than the last of its hundreds of games.
            (Event::ExamOver(_), _) => self.clear_finished_game(),
            _ => {}
        }
    }

    fn follow_notice(&mut self, notice: &Notice) {
        match notice {
            Notice::Welcome(name) | Notice::WelcomeBack(name) | Notice::Renamed(name) => {
                self.own_name = Some(name.clone());
            }
            Notice::LoggedOut(guest) => {
                (self.own_name, self.resume_code, self.is_invited) =
                    (Some(guest.clone()), None, false);
                self.clear_finished_game();
            }
            Notice::ExamGame(number, _) => self.next_exam_game = Some(*number),
            Notice::FriendWaits { .. } => self.is_invited = true,
            Notice::MovedOn(_) => self.is_invited = false,
            Notice::Entered(_) => self.clear_finished_game(),
            _ => {}
        }
    }

    fn follow_status(&mut self, status: &Status, now: Instant) {
        self.room = self.next_room.take();
        self.deadline = self.room.as_ref().and_then(|room| Some(now + room.time_left?));
        if let Some(game) = &mut self.game {
            if let Some(room) = &self.room {
                game.names = room.players.clone();
                // A watcher can come after a game that ended before its board was full.
                game.ending = game.ending.or((!room.is_playing).then_some(Ending::Stopped));
            } else if let Some((mark, name)) = game.role.mark().zip(self.own_name.clone()) {
                game.names[mark] = name;
            }
        }
        let keeps_game = self.game.as_ref().is_some_and(|game| match status {
            Status::YourMove(_) | Status::AwaitingMove(..) | Status::AwaitingRematch(_) => true,
            Status::Watching => self.room.is_some(),
            Status::Menu => game.ending.is_some() && game.role != Role::Watcher,
            Status::Pause | Status::AwaitingTournament(_) => game.ending.is_some(),
            Status::AwaitingStranger | Status::AwaitingFriend { .. } | Status::Hosting(_) => false,
        });
        self.game.take_if(|_| !keeps_game);
        self.is_invited &= matches!(status, Status::Menu | Status::Pause);

        if self.status != *status {
            let was_waiting =
                matches!(self.status, Status::AwaitingStranger | Status::AwaitingFriend { .. });
            self.focus = (was_waiting && *status == Status::Menu).then_some(0);
            (self.status, self.menu) = (status.clone(), Menu::Main);
        }
    }

    /// Puts a page of the menu in place of any finished game.
    pub fn open(&mut self, menu: Menu) {
        self.clear_finished_game();
        self.focus = menu.first_focus(self.settings);
        self.menu = menu;
    }

    fn clear_finished_game(&mut self) {
        if self.game.take_if(|game| game.ending.is_some()).is_some() {
            self.focus = None;
        }
    }

    pub fn running_board(&self) -> Option<Board> {
        self.game.as_ref().filter(|game| game.ending.is_none()).map(|game| game.board)
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.status, Status::YourMove(_) | Status::AwaitingMove(..))
    }

    /// Whether the player has a seat in a room, and so someone to talk to.
    pub fn has_partner(&self) -> bool {
        self.room.is_some() && self.status != Status::Watching
    }

    pub fn is_away(&self, mark: Mark) -> bool {
        self.room.as_ref().is_some_and(|room| room.are_away[mark])
    }

    /// Whether `event` says that another person has made it this player's turn.
    pub fn rings_bell(&self, event: &Event) -> bool {
        self.settings.bell == Switch::On
            && self.next_room.is_some()
            && matches!(event, Event::Status(status @ Status::YourMove(_)) if *status != self.status)
    }

    /// Rounded up, so that the clock shows 0:00 only when time is out.
    pub fn seconds_left(&self, now: Instant) -> Option<u64> {
        let left = self.deadline?.saturating_duration_since(now);
        Some(left.as_secs() + u64::from(left.subsec_nanos() > 0))
    }

    /// When [`View::seconds_left`] next changes.
    pub fn next_tick(&self, now: Instant) -> Option<Instant> {
        let next = self.seconds_left(now)?.checked_sub(1)?;
        self.deadline?.checked_sub(Duration::from_secs(next))
    }
}
