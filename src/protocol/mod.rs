//! What players type and what they read. Every sentence a player sees is in here.

mod chat;
mod classic;
mod code;
mod command;
mod drawing;
mod editor;
mod escape;
mod help;
mod message;
mod name;
mod phrases;
mod refusal;
mod screen;
mod settings;
mod status;

pub use code::ResumeCode;
pub use command::{Answer, Command, Request};
pub use drawing::Drawing;
pub use editor::{Input, LineEditor};
pub use message::{Message, Pairing, Tally};
pub use name::{Name, NameKey};
pub use refusal::Refusal;
pub use screen::Screen;
pub use settings::{First, Setting, Settings, Style, Switch};
pub use status::Status;

/// Which dialogue a hub speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// One game against the computer, with no menu.
    Classic,
    /// The menu program, in which players never meet.
    Terminal,
    /// The menu program with other people in it.
    Server,
}
