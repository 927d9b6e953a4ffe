//! A request is what one typed line means.
//!
//! A [`Command`], such as `join lunch`, means the same wherever it is typed. An [`Answer`], such as
//! `5`, is a square in a game but a choice at the menu, so it is left to the hub to say which.

use std::num::NonZeroU64;
use std::time::Duration;

use super::{Format, LoginKey, Name, Program, Refusal, ResumeCode, Setting, Subject, commands};
use crate::game::Square;

/// What one typed line means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Command(Command),
    Answer(Answer),
    /// Asks only for the status again.
    Status,
    /// A line that would be refused wherever it was typed.
    Invalid(Refusal),
}

/// A word that means the same at every prompt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Help(Subject),
    Quit,
    Board,
    Score,
    Menu,
    Leave,
    Resign,
    Undo,
    Block,
    Hint,
    Review,
    Rematch,
    HotSeat,
    Set(Setting),
    Name(Name),
    Join(Option<Name>),
    Say(String),
    Games,
    /// A room, or else a listed player, or else a tournament.
    Watch(Name),
    WatchRoom(Name),
    /// With the opponent, if only a game against them will do.
    WatchPlayer(Name, Option<Name>),
    WatchTournament(Name),
    Resume(ResumeCode),
    Register(Option<Name>),
    Login(LoginKey),
    /// Like `Login`, unless that would take the account from another connection.
    Relogin(LoginKey),
    Logout,
    NewKey(LoginKey),
    Unregister(LoginKey),
    Top,
    History,
    /// With `None`, asks which it is.
    Format(Option<Format>),
    /// With the id of the turn that it is meant for.
    Move(Square, Option<NonZeroU64>),
    Exam,
    /// With the time for each move.
    Host(Name, Option<Duration>),
    Enter(Name),
    Start,
    Stop,
    Remove(Name),
    Standings(Name),
}

/// A line whose meaning depends on where the player is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Digit(u8),
    Back,
    Computer,
    Yes,
    /// Has letters, so it may have been meant as chat.
    Words,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuChoice {
    TwoPlayers,
    Computer,
    Score,
    Quit,
}

impl Request {
    pub fn parse(line: &str, program: Program) -> Self {
        let line = line.trim();
        match Answer::parse(line) {
            Answer::Other => match commands::parse(line, program) {
                Some(Ok(command)) => Self::Command(command),
                Some(Err(refusal)) => Self::Invalid(refusal),
                None if line.contains(char::is_alphabetic) => Self::Answer(Answer::Words),
                None => Self::Answer(Answer::Other),
            },
            answer => Self::Answer(answer),
        }
    }
}

impl Command {
    /// The name that this command would show to other people, log or store.
    pub fn new_name(&self) -> Option<&Name> {
        match self {
            Self::Name(name) | Self::Host(name, _) => Some(name),
            Self::Register(name) | Self::Join(name) => name.as_ref(),
            _ => None,
        }
    }
}

impl Answer {
    fn parse(line: &str) -> Self {
        match line.as_bytes() {
            [digit @ b'0'..=b'9'] => Self::Digit(digit - b'0'),
            b"q" | b"Q" => Self::Back,
            b"c" | b"C" => Self::Computer,
            b"y" | b"Y" => Self::Yes,
            _ if line.eq_ignore_ascii_case("yes") => Self::Yes,
            _ => Self::Other,
        }
    }

    pub fn square(self) -> Result<Square, Refusal> {
        let Self::Digit(number) = self else { return Err(Refusal::NotASquare) };
        Square::new(number).ok_or(Refusal::NotASquare)
    }

    pub fn menu_choice(self) -> Result<MenuChoice, Refusal> {
        match self {
            Self::Digit(1) => Ok(MenuChoice::TwoPlayers),
            Self::Digit(2) => Ok(MenuChoice::Computer),
            Self::Digit(3) => Ok(MenuChoice::Score),
            Self::Digit(4) => Ok(MenuChoice::Quit),
            _ => Err(Refusal::NotOnTheMenu),
        }
    }
}
