//! An event is something that the hub tells one session, such as that a move was made.
//!
//! Events hold data and no wording. Whatever a session is told, the last event is its [`Status`],
//! which a person sees as a prompt or a waiting line.

use std::sync::Arc;
use std::time::Duration;

use super::{
    ExamReport, Format, LoginKey, Name, Notice, PastGame, Program, Ranked, Refusal, ResumeCode,
    Settings, Situation, Standings, Subject,
};
use crate::game::{Board, ByMark, Ending, Mark, Move};

/// Something that happened, as it concerns one session.
#[derive(Clone, Debug)]
pub enum Event {
    Notice(Notice),

    // The session
    /// The settings that apply from here on.
    Settings(Settings),
    /// The format that applies from here on.
    Format(Format),
    /// Comes before each status, for a session that may have a view.
    Situation(Arc<Situation>),
    /// Follows whatever else a session is told at one time.
    Status(Status),
    /// The game will be there when the server is back.
    GameSaved(ResumeCode),
    /// The session is about to close, and what the player had is held for them.
    Held,
    /// A session's last event.
    Closed(Farewell),

    // Answers
    Refused(Refusal),
    Help {
        program: Program,
        subject: Subject,
        code: Option<ResumeCode>,
    },
    /// The player asked to see the menu.
    Menu,
    TakenBack(Board),
    Board(Board),
    Games {
        online: usize,
        waiting: usize,
        running: Vec<ByMark<Name>>,
    },

    // Any game
    /// A game begins, or the player comes to one that has begun.
    GameEntered {
        role: Role,
        names: ByMark<Name>,
        board: Board,
    },
    Moved(Role, Move),
    /// Sent to programs only, once for each move that is due from them.
    Turn(Turn),
    GameOver {
        role: Role,
        names: ByMark<Name>,
        ending: Ending,
        is_void: bool,
        board: Board,
    },

    // A room
    ResumeCode(ResumeCode),
    Chat {
        from: Name,
        text: String,
    },
    WantsRematch(Name),

    // Records
    Key {
        name: Name,
        key: LoginKey,
        is_kept: bool,
    },
    Top {
        rated: usize,
        rows: Vec<Ranked>,
    },
    History(Vec<PastGame>),

    // Exams and tournaments
    ExamOver(ExamReport),
    Standings {
        standings: Arc<Standings>,
        own: Name,
        /// Whether they were asked for by someone who is watching something else, which stays shown.
        is_aside: bool,
    },
}

impl Event {
    /// Whether a [`Turn`] that was sent before this no longer stands.
    pub fn ends_turn(&self) -> bool {
        matches!(
            self,
            Self::GameEntered { .. }
                | Self::Moved(..)
                | Self::TakenBack(_)
                | Self::GameOver { .. }
                | Self::Format(_)
        )
    }

    /// Whether this says how something ended, which is still true and worth hearing much later.
    pub fn is_outcome(&self) -> bool {
        match self {
            Self::GameOver { .. } => true,
            Self::Standings { standings, .. } => standings.is_over,
            Self::Notice(notice) => matches!(
                notice,
                Notice::AllTime(_)
                    | Notice::AwayTooLong
                    | Notice::MovedOn(_)
                    | Notice::NameTaken { .. }
                    | Notice::TournamentCancelled(_)
                    | Notice::Withdrawn(..)
            ),
            _ => false,
        }
    }
}

impl From<Notice> for Event {
    fn from(notice: Notice) -> Self {
        Self::Notice(notice)
    }
}

/// What a player is expected to do, or is waiting for. It follows from their place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Menu,
    /// Stands between a game that was cut short and the menu, so that a `4` meant as a
    /// square does not quit.
    Pause,
    YourMove(Mark),
    AwaitingStranger,
    AwaitingFriend {
        room: Name,
    },
    AwaitingMove(Name, Mark),
    AwaitingRematch(Name),
    Watching,
    Hosting(Name),
    AwaitingTournament(Name),
}

impl Status {
    pub fn is_playing(&self) -> bool {
        matches!(self, Self::YourMove(_) | Self::AwaitingMove(..))
    }

    /// Whether the player is in no game and waits for nothing.
    pub fn is_at_rest(&self) -> bool {
        matches!(self, Self::Menu | Self::Pause)
    }

    /// Whether typing nothing here counts as being idle.
    pub fn can_idle(&self) -> bool {
        !matches!(self, Self::AwaitingMove(..) | Self::Watching | Self::AwaitingTournament(_))
    }
}

/// Someone's part in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    AgainstPerson(Mark),
    AgainstComputer(Mark),
    HotSeat,
    Watcher,
}

impl Role {
    /// Their mark, if they have just one.
    pub fn mark(self) -> Option<Mark> {
        match self {
            Self::AgainstPerson(mark) | Self::AgainstComputer(mark) => Some(mark),
            Self::HotSeat | Self::Watcher => None,
        }
    }

    pub fn plays(self, mark: Mark) -> bool {
        self == Self::HotSeat || self.mark() == Some(mark)
    }
}

/// How a session ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Farewell {
    Bye,
    Idle(Duration),
    Kicked,
    Banned,
    /// Nobody is there to read one.
    Silent,
}

/// A move that is due.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub id: u64,
    pub mark: Mark,
    pub board: Board,
    pub time_left: Option<Duration>,
}
