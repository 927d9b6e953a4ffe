//! This is the format for people: lines of English, a drawn board, and a prompt at the end.
//!
//! Most of the words are in the other files here. This one writes the menu and the prompts, and
//! keeps track of what the client's terminal shows, so that news which arrives at a prompt starts
//! on a new line, and the prompt is then drawn again.

mod chat;
mod classic;
mod drawing;
pub mod help;
mod notices;
mod phrases;
mod records;
mod sentences;
mod tournaments;
pub mod width;

use std::fmt::{self, Write};
use std::mem;

use super::{Event, Notice, Program, Refusal, Role, Settings, Status, Switch};
use crate::game::Move;
pub use chat::{Quote, wrap};
pub use phrases::{Spelled, against, counted, listed, reviewed};
pub use sentences::{LINE_BYTES, TAKEN_BACK, cut_short, sentences, write_status, write_wait};
pub use tournaments::{missing, progress, waits_for, write_exam};

/// Opens the menu program for someone at a terminal.
pub const HELP_TIP: &str = "Type help for levels, hints and more.";

const BELL: char = '\x07';
const MENU: &str =
    "\n== Tic-tac-toe ==\n1) two players  2) against the computer  3) score  4) quit\n";

/// Follows what one terminal shows, to decide when the status is drawn again.
#[derive(Debug)]
pub struct Text {
    is_classic: bool,
    settings: Settings,
    /// The status that was drawn last.
    status: Option<Status>,
    is_status_wanted: bool,
    cursor: Cursor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cursor {
    /// At the end of a prompt, so new text needs a fresh line.
    AtPrompt,
    /// Below a waiting line, which is repeated only if it changes.
    BelowWaitingLine,
    /// Below a prompt that new text has broken off, so the status must follow.
    BelowPrompt,
    /// Below a typed line, or on a new connection, so the status must follow.
    BelowTypedLine,
}

impl Text {
    pub fn new(program: Program) -> Self {
        Self {
            is_classic: program == Program::Classic,
            settings: Settings::default(),
            status: None,
            is_status_wanted: false,
            cursor: Cursor::BelowTypedLine,
        }
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Notes that the player pressed Enter, which their own terminal has echoed.
    pub fn line_typed(&mut self) {
        self.cursor = Cursor::BelowTypedLine;
    }

    /// Makes way for another dialect, on a line of its own, and returns the last status.
    pub fn suspend(&mut self, out: &mut String) -> Option<Status> {
        if matches!(self.status, Some(Status::Menu | Status::Pause | Status::YourMove(_))) {
            out.push('\n');
        }
        self.status.take()
    }

    /// Makes the next status be drawn, changed or not, although no line was typed.
    pub fn repeat_status(&mut self) {
        self.is_status_wanted = true;
    }

    pub fn write(&mut self, event: &Event, out: &mut String) -> fmt::Result {
        match event {
            Event::Status(status) => return self.write_status(status, out),
            Event::Settings(settings) => self.settings = *settings,
            // After these, `choice> ` comes with the whole menu, as on arriving there.
            Event::Menu
            | Event::Refused(Refusal::NotOnTheMenu)
            | Event::Notice(Notice::Score { .. } | Notice::MovedOn(_)) => {
                self.status.take_if(|status| *status == Status::Menu);
            }
            _ => {}
        }
        let start = out.len();
        if self.is_classic {
            classic::write(out, event, self.settings)?;
        } else {
            sentences::write(out, event, self.settings)?;
        }
        if out.len() > start && self.cursor == Cursor::AtPrompt {
            out.insert(start, '\n');
            self.cursor = Cursor::BelowPrompt;
        }
        if self.rings_bell(event) {
            out.insert(out.len() - 1, BELL);
        }
        Ok(())
    }

    /// Whether `event` draws a board on which someone else has made it this player's turn.
    fn rings_bell(&self, event: &Event) -> bool {
        let (Event::GameEntered { role, board, .. } | Event::Moved(role, Move { board, .. })) =
            *event
        else {
            return false;
        };
        self.settings.bell == Switch::On
            && self.cursor != Cursor::BelowTypedLine
            && role == Role::AgainstPerson(board.turn())
            && board.outcome().is_none()
    }

    fn write_status(&mut self, status: &Status, out: &mut String) -> fmt::Result {
        let has_changed = self.status.as_ref() != Some(status);
        let is_wanted = mem::take(&mut self.is_status_wanted) || has_changed;
        if !is_wanted && matches!(self.cursor, Cursor::AtPrompt | Cursor::BelowWaitingLine) {
            return Ok(());
        }
        if self.cursor == Cursor::AtPrompt {
            out.push('\n');
        }
        if has_changed && *status == Status::Menu {
            out.push_str(MENU);
        }
        match status {
            Status::YourMove(mark) if self.is_classic => write!(out, "Place {mark} in square: ")?,
            _ => sentences::write_status(out, status),
        }
        self.cursor = if out.ends_with('\n') { Cursor::BelowWaitingLine } else { Cursor::AtPrompt };
        self.status = Some(status.clone());
        Ok(())
    }
}
