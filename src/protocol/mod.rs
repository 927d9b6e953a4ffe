//! This module defines what players and the server can say to each other, and how it is worded.
//!
//! A player makes a [`Request`] and is sent [`Event`]s. Both are plain types with no wording in
//! them, and they are all that the hub knows of a client. A [`Dialect`] reads a line as a request,
//! and writes an event as `text` for people or as `json` for programs.

pub mod admin;
pub mod class_list;
mod code;
mod commands;
mod dialect;
mod editor;
mod escape;
mod event;
pub mod json;
mod lenient;
mod name;
mod notice;
mod records;
mod refusal;
mod renames;
mod request;
pub mod roster;
mod secret_shape;
mod settings;
mod situation;
mod skeleton;
#[cfg(test)]
mod tests;
pub mod text;
mod web_address;

pub use code::{LoginKey, ResumeCode};
pub use commands::{Subject, Topic};
pub use dialect::{Dialect, Format};
pub use editor::{Input, LineEditor, is_plain};
pub use escape::Escape;
pub use event::{Event, Farewell, Role, Status, Turn};
pub use lenient::{ascii_digit, tidy};
pub use name::{Name, NameKey};
pub use notice::{Marked, Notice, SshAddress, Tally, Withdrawal};
pub use records::{
    AllTime, Attendance, ExamReport, Grade, PastGame, Ranked, RatingChange, Standings, WorstMistake,
};
pub use refusal::{Refusal, Rejection, SecretUse};
pub use renames::Renames;
pub use request::{Answer, Command, MenuChoice, Request};
pub use secret_shape::has_secret_shape;
pub use settings::{First, Setting, Settings, Style, Switch};
pub use situation::{Ability, RoomState, Search, Situation, Watched};
pub use skeleton::Skeleton;
pub use web_address::WebAddress;

/// Which of the three programs a hub is running. Each has its own commands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Program {
    /// `tictactoe classic`: one game against the computer, with no menu.
    Classic,
    /// `tictactoe`, or `serve --hot-seat`: the menu, at which players never meet.
    Terminal,
    /// `tictactoe serve`: the menu, with other people.
    #[default]
    Server,
}

/// A way into the server. Its name is the one that `who` shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum TransportKind {
    Tcp,
    Ssh,
    Web,
}

impl TransportKind {
    pub fn first_format(self) -> Format {
        if self == Self::Web { Format::Json } else { Format::Text }
    }
}
