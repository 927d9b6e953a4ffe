//! What a player can be told.

use std::sync::Arc;
use std::time::Duration;

use super::{
    AllTime, ExamReport, Format, LoginKey, Name, PastGame, Program, Ranked, Refusal, ResumeCode,
    Setting, Settings, Standings, Topic,
};
use crate::computer::{Hint, ReviewedMove};
use crate::game::{Board, ByMark, Ending, Mark, Move, Score};

/// Something that happened, as it concerns one session.
#[derive(Clone, Debug)]
pub enum Event {
    // The session
    Welcome(Name),
    WelcomeBack(Name),
    /// The settings that apply from here on.
    Settings(Settings),
    /// The format that applies from here on.
    Format(Format),
    /// Follows whatever else a session is told at one time.
    Status(Status),
    /// Another connection has taken this one's seat.
    Replaced,
    LoggedInElsewhere,
    Announcement(String),
    ShuttingDown,
    /// The game will be there when the server is back.
    GameSaved(ResumeCode),
    /// The server is shutting down, but waits this long for the player's game.
    FinishWithin(Duration),
    /// A session's last event.
    Closed(Farewell),

    // Answers
    Refused(Refusal),
    Help {
        program: Program,
        topic: Topic,
        code: Option<ResumeCode>,
    },
    /// The player asked to see the menu.
    Menu,
    TakenBack(Board),
    Blocked(Name),
    Setting(Setting),
    FormatIs(Format),
    /// Every finished game as X sees it, and those in which the player had one side.
    Score {
        by_mark: Score,
        own: Option<Score>,
    },
    Board(Board),
    Hint(Hint),
    Review(Vec<ReviewedMove>),
    Renamed(Name),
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
    /// The player asked to leave their game.
    GameLeft,
    FirstComputerGameOver,

    // Finding an opponent
    WaitingAtMost(Duration),
    NobodyCame,
    SomeoneWaits,
    FriendWaits {
        name: Name,
        room: Name,
    },
    RoomOpened(Name),
    Paired {
        opponent: Name,
        mark: Mark,
        is_first_time: bool,
    },

    // A room
    ResumeCode(ResumeCode),
    TimePerMove(Duration),
    TimeLeft(Duration),
    Chat {
        from: Name,
        text: String,
    },
    Tally {
        tally: Tally,
        can_rematch: bool,
    },
    WantsRematch(Name),
    MovedOn(Name),
    SeatHeld(Name, Duration),
    Returned(Name),

    // Records
    Key {
        name: Name,
        key: LoginKey,
        is_kept: bool,
    },
    /// The key that this SSH client proved is now a login for that name.
    SshKeyKept(Name),
    Unregistered(Name),
    /// A game that a registered player would have had on record has gone by.
    CouldRegister,
    AllTime(AllTime),
    Top {
        rated: usize,
        rows: Vec<Ranked>,
    },
    History(Vec<PastGame>),

    // Exams and tournaments
    ExamBegun,
    /// Its number, and the player's mark in it.
    ExamGame(u64, Mark),
    ExamOver(ExamReport),
    TournamentOpened(Name),
    Entered(Name),
    EntrantCame {
        name: Name,
        entrants: usize,
    },
    EntrantRemoved {
        name: Name,
        tournament: Name,
    },
    TournamentBegun {
        name: Name,
        players: usize,
        games: usize,
    },
    TournamentCancelled(Name),
    Withdrawn(Name, Withdrawal),
    Standings {
        standings: Arc<Standings>,
        own: Name,
    },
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
    /// Whether typing nothing here counts as being idle.
    pub fn can_idle(&self) -> bool {
        !matches!(
            self,
            Self::AwaitingMove(..)
                | Self::Watching
                | Self::Hosting(_)
                | Self::AwaitingTournament(_)
        )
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

/// A room's games so far, as the first of its two players sees them.
#[derive(Clone, Debug)]
pub struct Tally(pub [Name; 2], pub Score);

/// How a session ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Farewell {
    Bye,
    Idle(Duration),
    Kicked,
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

/// Why a player is out of a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Withdrawal {
    OwnWish,
    Removed,
    OutOfTime,
}
