//! Everything the program says, apart from statuses and refusals.

use std::fmt::{self, Write};
use std::time::Duration;

use super::phrases::{self, spelled};
use super::settings::Report;
use super::{Drawing, Mode, Name, Refusal, ResumeCode, chat, help};
use crate::computer::{Hint, ReviewedMove};
use crate::game::{Mark, Outcome, Score, Square};

/// One or more whole lines. The text leaves out the last line end.
#[derive(Clone, Debug)]
pub enum Message {
    // Arriving and leaving
    Welcome(Name),
    ClassicWelcome,
    HelpTip,
    ServerFull,
    AddressFull,
    Idle(Duration),
    ShuttingDown,
    FinishWithin(Duration),
    Bye,

    // The menu and commands
    Menu,
    Refused(Refusal),
    Help(Mode, Option<ResumeCode>),
    Setting(Report),
    /// Every finished game, as X sees it.
    ScoreByMark(Score),
    OwnScore(Score),
    Hint(Hint),
    Review(Vec<ReviewedMove>),
    Renamed(Name),
    Games {
        online: usize,
        waiting: usize,
        running: Vec<Pairing>,
    },
    Chat(Name, String),

    // Any game
    Board(Drawing),
    ComputerPlays {
        before: Drawing,
        square: Square,
    },
    GameOver {
        outcome: Outcome,
        computer: Option<Mark>,
    },
    GameLeft,
    ComputerTip,

    // Finding someone
    ComputerIn(Duration),
    NobodyCame,
    SomeoneWaits,
    Invite {
        room: Name,
    },

    // A room
    Playing {
        opponent: Name,
        mark: Mark,
    },
    Watching(Pairing),
    ChatTip,
    ResumeTip(ResumeCode),
    ClockTip(Duration),
    Plays(Mark, Square),
    TimeLeft(Duration),
    OutOfTime(Name),
    Left(Name),
    Tally(Tally),
    TallyAndRematchTip(Tally),
    WantsRematch(Name),
    MovedOn(Name),

    // A held seat
    Holding(Name, Duration),
    Back(Name),
    WelcomeBack(Name),
    Replaced,
}

/// Who is playing whom.
#[derive(Clone, Debug)]
pub struct Pairing {
    pub x: Name,
    pub o: Name,
}

/// A room's games so far, as the first of its two players sees them.
#[derive(Clone, Debug)]
pub struct Tally(pub [Name; 2], pub Score);

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f)
    }
}

impl Message {
    /// Generic, so that a board's many small pieces go straight into a `String`.
    pub fn write(&self, f: &mut impl Write) -> fmt::Result {
        match self {
            Self::Welcome(name) => {
                write!(f, "Welcome, {name}. Type help for names, rooms and more.")
            }
            Self::ClassicWelcome => f.write_str(
                "Welcome to Tic-tac-toe!\n\
                 Computer starts with \"X\" and human plays \"O\"",
            ),
            Self::HelpTip => f.write_str("Type help for levels, hints and more."),
            Self::ServerFull => f.write_str("The server is full. Try again later."),
            Self::AddressFull => f.write_str("Too many connections from your address."),
            Self::Idle(time) => write!(f, "Closing: idle for {}.", spelled(*time)),
            Self::ShuttingDown => f.write_str("The server is shutting down."),
            Self::FinishWithin(time) => {
                write!(f, "{} This game has {} to finish.", Self::ShuttingDown, spelled(*time))
            }
            Self::Bye => f.write_str("Bye."),

            Self::Menu => f.write_str(
                "\n== Tic-tac-toe ==\n\
                 1) two players  2) against the computer  3) score  4) quit",
            ),
            Self::Refused(refusal) => write!(f, "{refusal}"),
            Self::Help(mode, code) => help::write(f, *mode, *code),
            Self::Setting(report) => write!(f, "{report}"),
            Self::ScoreByMark(Score { won, lost, drawn }) => {
                write!(f, "X wins: {won}, O wins: {lost}, draws: {drawn}")
            }
            Self::OwnScore(Score { won, lost, drawn }) => {
                write!(f, "You: {won} won, {lost} lost, {drawn} drawn.")
            }
            Self::Hint(hint) => phrases::write_hint(f, *hint),
            Self::Review(moves) => f.write_str(&phrases::review(moves)),
            Self::Renamed(name) => write!(f, "You are {name}."),
            Self::Games { online, waiting, running } => {
                write!(f, "{online} online, {waiting} waiting.")?;
                running.iter().try_for_each(|game| write!(f, "\n{game}"))
            }
            Self::Chat(from, text) => f.write_str(&chat::quoted(from, text)),

            Self::Board(drawing) => f.write_char('\n').and_then(|()| drawing.write(f)),
            Self::ComputerPlays { square, .. } => write!(f, "Computer plays {square}."),
            Self::GameOver { outcome, computer } => write_result(f, *outcome, *computer),
            Self::GameLeft => f.write_str("Game left."),
            Self::ComputerTip => f.write_str(
                "Type r to play again, review to go over it, level for another opponent.",
            ),

            Self::ComputerIn(time) => {
                write!(f, "If nobody comes in {}, you play the computer.", spelled(*time))
            }
            Self::NobodyCame => f.write_str("Nobody came, so you play the computer."),
            Self::SomeoneWaits => f.write_str("Another player is waiting. Type join to play them."),
            Self::Invite { room } => write!(f, "Your friend connects and types: join {room}"),

            Self::Playing { opponent, mark } => write!(f, "Playing {opponent}. You are {mark}."),
            Self::Watching(pairing) => write!(f, "Watching {pairing}."),
            Self::ChatTip => f.write_str("Type say and a message to chat."),
            Self::ResumeTip(code) => {
                write!(f, "If you are cut off, reconnect and type: resume {code}")
            }
            Self::ClockTip(time) => write!(f, "Each move is due within {}.", spelled(*time)),
            Self::Plays(mark, square) => write!(f, "{mark} plays {square}."),
            Self::TimeLeft(time) => write!(f, "{} left to move.", spelled(*time)),
            Self::OutOfTime(name) => write!(f, "{name} ran out of time."),
            Self::Left(name) => write!(f, "{name} left the game."),
            Self::Tally(tally) => write!(f, "{tally}"),
            Self::TallyAndRematchTip(tally) => write!(f, "{tally} Type r for a rematch."),
            Self::WantsRematch(name) => write!(f, "{name} wants a rematch. Type r to accept."),
            Self::MovedOn(name) => write!(f, "{name} has moved on."),

            Self::Holding(name, time) => write!(
                f,
                "{name} lost the connection. Holding the game for {} (q to leave).",
                spelled(*time)
            ),
            Self::Back(name) => write!(f, "{name} is back."),
            Self::WelcomeBack(name) => write!(f, "Welcome back, {name}."),
            Self::Replaced => f.write_str("Your game was resumed from another connection."),
        }
    }
}

fn write_result(f: &mut impl Write, outcome: Outcome, computer: Option<Mark>) -> fmt::Result {
    match (outcome, computer) {
        (Outcome::Draw, _) => f.write_str("Draw."),
        (Outcome::Won(mark), None) => write!(f, "{mark} wins."),
        (Outcome::Won(mark), Some(computer)) if mark == computer => {
            f.write_str("The computer wins.")
        }
        (Outcome::Won(_), Some(_)) => f.write_str("You win."),
    }
}

impl fmt::Display for Pairing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (X) against {} (O)", self.x, self.o)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self([first, second], Score { won, lost, drawn }) = self;
        write!(f, "{first} {won}, {second} {lost}, draws {drawn}.")
    }
}
