//! Why a line had no effect, or a connection was not let in.

use super::Name;
use crate::game::Unplayable;

/// A one-line answer that changes nothing. A variant's name is its JSON `code`: never rename one.
///
/// It is displayed as the bare fact. [`Refusal::with_advice`] adds what to type.
#[derive(
    Clone, Debug, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    #[error("That line is too long.")]
    LineTooLong,
    #[error("That is not UTF-8. Set your terminal to UTF-8.")]
    NotUtf8,
    #[error("Pick a number from 1 to 4.")]
    NotOnTheMenu,
    #[error("Pick a free square from 1 to 9.")]
    NotASquare,
    #[error("That square is taken.")]
    SquareTaken,
    #[error("Not your turn.")]
    NotYourTurn,
    #[error("That turn is over.")]
    StaleTurn,
    #[error("You are only watching.")]
    OnlyWatching,

    #[error("That command needs more: {0}")]
    MissingArgument(&'static str),
    #[error("That command takes nothing after it.")]
    ExtraArgument,
    #[error("That needs a server that pairs players: tictactoe serve.")]
    NeedsServer,
    #[error("That needs a terminal, as ssh gives.")]
    NeedsTerminal,
    #[error("A WebSocket carries only JSON.")]
    JsonOnly,
    #[error("The server is shutting down, so no new game can start.")]
    NoNewGames,
    #[error("Not during a game.")]
    InGame,
    #[error("Not during a game against a person.")]
    AgainstPerson,
    #[error("You are not in a game.")]
    NotInGame,
    #[error("No hints against a person.")]
    NoHints,
    #[error("Only in a game against a person.")]
    NobodyToResignTo,
    #[error("No undo against a person.")]
    NoUndo,
    #[error("No hints or undo in an exam.")]
    NotInAnExam,
    #[error("There is no move to take back.")]
    NothingToUndo,
    #[error("There is no finished game to review.")]
    NothingToReview,
    #[error("There is no game to play again.")]
    NothingToRepeat,

    #[error("A name is 1 to 16 letters, digits, - or _.")]
    BadName,
    #[error("{0}")]
    IsASecret(SecretUse),
    #[error("That name is in use.")]
    NameInUse,
    #[error("Room {0} is full.")]
    RoomFull(Name),
    #[error("No game is waiting under that code.")]
    WrongCode,
    #[error("Room {0} is held for its players.")]
    RoomHeld(Name),

    #[error("Pick a name first: register NAME")]
    NoNameToRegister,
    #[error("You are registered already.")]
    AlreadyRegistered,
    #[error("Type register and a name to keep your record.")]
    NotRegistered,
    #[error("That name is registered.")]
    NameRegistered,
    #[error("A registered name stays until you unregister.")]
    NameIsFixed,
    #[error("No player has that key.")]
    WrongKey,
    #[error("This name is banned.")]
    NameBanned,
    #[error("Only the operator can do that for this name.")]
    OperatorOnly,
    #[error("Log in with that key first: login KEY")]
    NotLoggedIn,
    #[error("This server has all the registered players it can take.")]
    TooManyRegistered,
    #[error("Too many new names from your address. Try again in a minute.")]
    RegisteringTooFast,
    #[error("Records cannot be saved right now.")]
    NotSaving,

    #[error("Not while you are in a tournament.")]
    InTournament,
    #[error("The time for a move is from 1s to 1h, as in: host cup 10s")]
    BadTime,
    #[error("You are hosting {0}.")]
    AlreadyHosting(Name),
    #[error("Too many tournaments are open. Try again later.")]
    TooManyTournaments,
    #[error("There is no tournament under that name.")]
    NoSuchTournament,
    #[error("{0} has already begun.")]
    TournamentBegun(Name),
    #[error("{0} is full.")]
    TournamentFull(Name),
    #[error("Too many entrants from your address.")]
    TooManyEntrants,
    #[error("Only a tournament's host can do that.")]
    NotTheHost,
    #[error("A tournament needs two players.")]
    TooFewEntrants,
    #[error("Nobody in your tournament has that name.")]
    NoSuchEntrant,

    #[error("There is no game to watch under that name.")]
    NothingToWatch,
    #[error("You cannot watch your own room.")]
    OwnRoom,
    #[error("That game has all the watchers it can take.")]
    TooManyWatchers,

    #[error("There is no other player here to talk to.")]
    NobodyToTalkTo,
    #[error("You have had no opponent to block.")]
    NobodyToBlock,
    #[error("Too fast; not sent.")]
    ChatTooFast,
    #[error("{0} has chat off; not sent.")]
    ChatOff(Name),
    #[error("{0} is not connected; not sent.")]
    ChatAway(Name),
}

/// How a key or a code was about to reach other people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SecretUse {
    #[error("That looks like a key or a code, so it was not sent.")]
    InChat,
    #[error("That is a login key.")]
    KeyAsName,
    #[error("That is a resume code.")]
    CodeAsName,
}

impl Refusal {
    /// The whole line, for someone who types commands.
    pub fn with_advice(&self) -> String {
        let advice = match self {
            Self::InGame => "Finish it, or type q to leave it.",
            Self::RoomFull(room) => &format!("Type watch {room}, or pick another name."),
            Self::RoomHeld(_) => "Type resume or login to return.",
            Self::NameRegistered => "Its owner types: login KEY",
            Self::AlreadyHosting(_) => "Type stop to end it first.",
            Self::IsASecret(SecretUse::KeyAsName) => "Type: login KEY",
            Self::IsASecret(SecretUse::CodeAsName) => "Type: resume CODE",
            _ => return self.to_string(),
        };
        format!("{self} {advice}")
    }
}

impl From<Unplayable> for Refusal {
    fn from(Unplayable: Unplayable) -> Self {
        Self::SquareTaken
    }
}

/// Why a connection is turned away. It is sent in place of the greeting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Rejection {
    #[error("The server is full. Try again later.")]
    ServerFull,
    #[error("Too many connections from your address.")]
    AddressFull,
    #[error("This address is banned.")]
    Banned,
}
