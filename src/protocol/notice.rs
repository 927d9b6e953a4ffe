//! The events that are only words.

use std::sync::Arc;
use std::time::Duration;

use super::{AllTime, Format, Name, Setting};
use crate::game::computer::{Hint, ReviewedMove};
use crate::game::{Mark, Score};

/// An event that every dialect shows as its English sentences. JSON wraps each in an `info`.
#[derive(Clone, Debug)]
pub enum Notice {
    // The session
    Welcome(Name),
    WelcomeBack(Name),
    LoggedOut(Name),
    /// The SSH user name is this registered one, but the client's key does not open it.
    NotTheirSshKey(Name),
    CouldUseScreen,
    /// Another connection has taken this one's seat.
    Replaced,
    LoggedInElsewhere,
    /// The player has lost a seat, a tournament or a place as a watcher, while they were away.
    AwayTooLong,
    /// Someone asked for the player's name while they were away.
    NameTaken {
        old: Name,
        new: Name,
    },
    Announcement(Arc<str>),
    ShuttingDown,
    /// The server is shutting down, but waits this long for the player's game.
    FinishWithin(Duration),

    // Answers
    Blocked(Name),
    Setting(Setting),
    FormatIs(Format),
    /// Every finished game as X sees it, and those in which the player had one side.
    Score {
        by_mark: Score,
        own: Option<Score>,
    },
    Hint(Hint),
    Review(Vec<ReviewedMove>),
    Renamed(Name),

    // Any game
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
    /// A room was full, perhaps of the player's own connection that died unnoticed.
    CouldResume,
    SshInvitation(Arc<SshAddress>, Name),
    /// With the whole link.
    WebInvitation(String),
    Paired {
        opponent: Name,
        mark: Mark,
        is_first_time: bool,
        is_rematch: bool,
    },

    // A room
    TimePerMove(Duration),
    /// The player still has this guest's name.
    CouldTakeName(Name),
    NowCalled {
        old: Name,
        new: Name,
    },
    /// A line that was refused may have been meant as chat.
    CouldSay,
    TimeLeft(Duration),
    Tally {
        tally: Tally,
        can_rematch: bool,
    },
    MovedOn(Name),
    SeatHeld(Name, Duration),
    Returned(Name),

    // Records
    /// The key that this SSH client proved is now a login for that name.
    SshKeyKept(Name),
    /// The key was not kept, because the client gave another user name.
    CouldKeepSshKey(Name),
    Unregistered(Name),
    /// A guest has finished a game that would have been on a registered player's record.
    CouldRegister,
    AllTime(AllTime),

    // Exams and tournaments
    ExamBegun,
    /// Its number, and the player's mark in it.
    ExamGame(u64, Mark),
    /// Whose marks an exam that has just begun will be in.
    ExamCounts(Option<Name>),
    ExamMarked(Marked),
    /// For the host, when every game that is left needs someone who is cut off.
    TournamentWaits {
        name: Name,
        absent: Vec<Name>,
        at_most: Duration,
    },
    TournamentOpened(Name),
    Entered(Name),
    EntrantCame {
        name: Name,
        entrants: usize,
    },
    EntrantLeft {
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
}

/// A room's games so far, as the first of its two players sees them.
#[derive(Clone, Debug)]
pub struct Tally(pub [Name; 2], pub Score);

/// Why a player is out of a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Withdrawal {
    OwnWish,
    Removed,
    OutOfTime,
}

/// Where the public reaches this server by SSH.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SshAddress {
    pub host: String,
    pub port: u16,
}

impl SshAddress {
    pub const USUAL_PORT: u16 = 22;
}

/// Whose marks a finished exam is in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Marked {
    Student(Name),
    NotInClass(Name),
    NotLoggedIn,
}
